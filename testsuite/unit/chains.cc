/* Orders of blocks against all the orders that there are.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>

#include "seeded.h"
#include "tailor/core/chains.h"

namespace tailor
{

TEST (chains, puts_the_test_of_a_loop_last)
{
  /* The entry, the test, the body and the exit.  */
  EXPECT_EQ (
      chain_blocks ({ { { 1 }, 1 }, { { 2, 3 }, 1 }, { { 1 }, 9 }, {} }),
      (std::vector{ 0, 2, 1, 3 }));
}

TEST (chains, are_nearly_the_best_of_all)
{
  seeded draw (1);
  double found = 0, best = 0;
  for (int trial = 0; trial < 300; trial++)
    {
      constexpr int size = 7;
      std::vector<chain_block> blocks (size);
      for (chain_block &block : blocks)
        {
          for (int ways = draw (0, 2); ways > 0; ways--)
            block.followers.push_back (draw (0, size - 1));
          block.weight = draw (1, 50);
        }
      std::vector<int> order (size), chosen = chain_blocks (blocks);
      std::iota (order.begin (), order.end (), 0);
      ASSERT_EQ (chosen[0], 0);
      ASSERT_TRUE (std::is_permutation (chosen.begin (), chosen.end (),
                                        order.begin (), order.end ()));
      ASSERT_LE (jumps_in (blocks, chosen).places,
                 jumps_in (blocks, order).places);
      double least = jumps_in (blocks, order).runs;
      while (std::next_permutation (order.begin () + 1, order.end ()))
        least = std::min (least, jumps_in (blocks, order).runs);
      found += jumps_in (blocks, chosen).runs;
      best += least;
    }
  EXPECT_LE (found, 1.03 * best);
}

} // namespace tailor
