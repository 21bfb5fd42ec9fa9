/* Orders of code against all the orders that there are.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <algorithm>
#include <numeric>

#include <gtest/gtest.h>

#include "seeded.h"
#include "tailor/core/code-order.h"

namespace tailor
{

TEST (code_order, keeps_a_caller_and_its_callee_apart)
{
  /* Only the first line of each piece runs, and the cache has four.  */
  code_problem problem = {
    { { 4, { { 0, 100 } } }, { 4, { { 0, 100 } } }, { 1, { { 0, 1 } } } },
    { { { 0, 1 }, 100 } },
    4,
    1
  };
  miss_estimate misses (problem);
  EXPECT_EQ (misses ({ 0, 1, 2 }), 200);
  EXPECT_EQ (misses (order_code (problem)), 0);
}

TEST (code_order, is_nearly_the_best_of_all)
{
  seeded draw (1);
  double found = 0, best = 0;
  for (int trial = 0; trial < 20; trial++)
    {
      code_problem problem = { {}, {}, 8, unsigned (draw (1, 2)) };
      std::vector<size_t> order (5);
      std::iota (order.begin (), order.end (), 0);
      for (size_t piece : order)
        {
          problem.pieces.push_back ({ unsigned (draw (1, 9)), {} });
          for (int i = 0; i < 3; i++)
            problem.pieces[piece]
                .runs[draw (0, int (problem.pieces[piece].size) - 1)]
                = float (draw (1, 100));
          if (piece)
            problem.calls[{ draw (0, int (piece) - 1), piece }]
                = float (draw (1, 100));
        }
      std::vector<size_t> chosen = order_code (problem);
      ASSERT_TRUE (std::is_permutation (chosen.begin (), chosen.end (),
                                        order.begin (), order.end ()));
      miss_estimate misses (problem);
      double least = misses (order);
      while (std::next_permutation (order.begin (), order.end ()))
        least = std::min (least, misses (order));
      found += misses (chosen);
      best += least;
    }
  EXPECT_GT (best, 0);
  EXPECT_LE (found, 1.1 * best);
}

} // namespace tailor
