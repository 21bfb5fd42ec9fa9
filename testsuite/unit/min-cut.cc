/* Minimum cuts against trying every choice.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/min-cut.h"

#include <gtest/gtest.h>
#include <climits>
#include <random>

TEST (min_cut, is_the_least_of_the_cheapest_choices)
{
  std::mt19937 random (1);
  for (int trial = 0; trial < 2000; ++trial)
    {
      unsigned nodes = 1 + random () % 7;
      tailor::cut_problem problem (static_cast<int> (nodes));
      std::vector<std::array<int, 3>> arcs (random () % 20);
      for (auto &[from, to, cost] : arcs)
        {
          from = static_cast<int> (random () % (nodes + 2));
          to = static_cast<int> (random () % (nodes + 2));
          cost = static_cast<int> (random () % 5);
          problem.charge (from, to, cost);
        }
      int best = INT_MAX;
      unsigned common = 0;
      for (unsigned choice = 1U << nodes; choice < 2U << nodes; ++choice)
        {
          int total = 0;
          for (auto [from, to, cost] : arcs)
            total += (choice >> from & 1) && !(choice >> to & 1) ? cost : 0;
          common = total < best    ? choice
                   : total == best ? common & choice
                                   : common;
          best = std::min (best, total);
        }
      auto found = problem.solve ();
      ASSERT_EQ (found.cost, best);
      for (unsigned node = 0; node < nodes; ++node)
        ASSERT_EQ (found.is_inside[node], common >> node & 1);
    }
}
