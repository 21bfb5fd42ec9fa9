/* Orders of straight-line code against trying every order.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/block-order.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace
{

/* Loads, additions and a few multiplications, ending in a branch.  */
tailor::order_problem
random_block (std::mt19937 &random)
{
  tailor::order_problem p{};
  p.nodes = static_cast<int> (3 + random () % 6);
  p.has_slot = true;
  p.fillers = (1U << (p.nodes - 1)) - 1;
  p.empty_slot_cost = 0.6;
  std::vector<int8_t> latency;
  for (int b = 0; b < p.nodes; ++b)
    {
      p.size[b] = 1;
      latency.push_back (
          std::array<int8_t, 6>{ 1, 1, 1, 2, 3, 5 }[random () % 6]);
      for (int a = 0; a < b; ++a)
        if (random () % 4 == 0)
          {
            p.before[b] |= 1U << a;
            p.gap[b][a] = latency[a];
            p.fillers &= ~(1U << a);
          }
    }
  p.before[p.nodes - 1] = (1U << (p.nodes - 1)) - 1;
  return p;
}

bool
is_legal (const tailor::order_problem &p, const std::vector<int> &order)
{
  uint64_t done = 0;
  for (int node : order)
    {
      if (p.before[node] & ~done)
        return false;
      done |= 1U << node;
    }
  return done + 1 == 1U << p.nodes;
}

} // namespace

TEST (block_order, hides_a_load_and_fills_the_slot)
{
  /* A load, the branch that reads it, and two other insns.  */
  tailor::order_problem p{};
  p.nodes = 4;
  p.size = { 1, 1, 1, 1 };
  p.before[3] = 7;
  p.gap[3][2] = 2;
  p.has_slot = true;
  p.fillers = 3;
  EXPECT_EQ (given_order (p).cost, 6);
  EXPECT_EQ (best_order (p).cost, 4);
}

TEST (block_order, is_legal_and_nearly_always_optimal)
{
  constexpr int trials = 2000;
  std::mt19937 random (1);
  int optimal = 0;
  for (int trial = 0; trial < trials; ++trial)
    {
      tailor::order_problem p = random_block (random);
      tailor::timed_order given = given_order (p), found = best_order (p);
      ASSERT_TRUE (is_legal (p, found.order));
      ASSERT_LE (found.cost, given.cost);
      double least = given.cost;
      for (std::vector<int> order = given.order;
           std::next_permutation (order.begin (), order.end () - 1);)
        if (is_legal (p, order))
          least = std::min (least, time_order (p, order).cost);
      ASSERT_GE (found.cost, least);
      optimal += found.cost == least;
    }
  printf ("optimal in %d of %d blocks\n", optimal, trials);
  EXPECT_GE (optimal, trials * 97 / 100);
}
