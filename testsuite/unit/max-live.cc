/* MaxLive and cycle totals against a count over the whole schedule.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <gtest/gtest.h>

#include "../../tools/report/live-count.h"
#include "seeded.h"

using namespace tailor;

namespace
{

void
expect_cover (const kernel_shape &shape,
              const std::vector<kernel_variable> &variables, int olp, int iles)
{
  fat_cover cover = compute_fat_cover (shape, variables);
  EXPECT_EQ (cover.olp, olp);
  EXPECT_EQ (cover.iles, iles);
  EXPECT_EQ (cover.max_live (), count_max_live (shape, variables));
}

kernel_shape
random_shape (seeded &pick, int depth)
{
  kernel_shape shape{ pick (1, 4), std::vector<kernel_level> (depth) };
  int stage = 0;
  for (int k = 1; k < depth; k++)
    shape.levels[k] = { stage += pick (0, 2), 0, pick (1, depth < 5 ? 5 : 4) };
  shape.levels.back ().last_stage = stage += pick (0, 3);
  for (int k = depth - 2; k >= 0; k--)
    shape.levels[k].last_stage = stage += pick (0, 2);
  shape.levels[0].trips = steady_trips (shape);
  return shape;
}

/* A variable whose every use follows its definition.  */
kernel_variable
random_variable (seeded &pick, const kernel_shape &shape, const nest_run &run)
{
  int last = shape.levels[0].stages () * shape.interval - 1;
  kernel_variable variable;
  for (int n = pick (1, 3); n > 0; n--)
    variable.defs.push_back (pick (0, last));
  auto [first_def, last_def]
      = std::minmax_element (variable.defs.begin (), variable.defs.end ());

  bool cross = pick (0, 1) == 1;
  for (int n = pick (1, 3); n > 0; n--)
    {
      kernel_use use{ pick (0, last), cross ? pick (0, 3) : 0 };
      bool legal = use.omega > 0 || use.time > *first_def;
      for (size_t i = use.omega; use.omega && legal && i < run.starts.size ();
           i++)
        legal = cycles_of (run, shape.interval, i, use.time).front ()
                > cycles_of (run, shape.interval, i - use.omega, *last_def)
                      .back ();
      if (legal)
        variable.uses.push_back (use);
    }
  return variable;
}

} // namespace

TEST (max_live, single_loop)
{
  expect_cover ({ 2, { { 0, 2, 12 } } },
                { { { 0 }, { { 3, 0 } } },
                  { { 1 }, { { 5, 0 } } },
                  { { 2 }, { { 2, 1 } } } },
                5, 0);
}

TEST (max_live, outer_value_read_in_inner_loop)
{
  expect_cover ({ 2, { { 0, 2, 12 }, { 1, 2, 3 } } },
                { { { 0 }, { { 2, 0 } } }, { { 0 }, { { 1, 1 } } } }, 4, 3);
}

TEST (max_live, accumulator)
{
  expect_cover ({ 2, { { 0, 3, 12 }, { 1, 2, 4 } } },
                { { { 0 }, { { 2, 0 } } },
                  { { 1, 5 }, { { 4, 0 }, { 6, 0 } } },
                  { { 2 }, { { 4, 0 } } },
                  { { 0 }, { { 1, 2 } } },
                  { { 3 }, { { 7, 0 } } } },
                9, 9);
}

TEST (max_live, imperfect_nest)
{
  expect_cover ({ 2, { { 0, 5, 16 }, { 1, 4, 3 }, { 2, 3, 4 } } },
                { { { 0 }, { { 4, 0 } } },
                  { { 2 }, { { 5, 0 } } },
                  { { 3, 7 }, { { 6, 0 }, { 8, 0 } } },
                  { { 1, 9 }, { { 8, 0 }, { 10, 0 } } },
                  { { 4 }, { { 6, 0 } } },
                  { { 11 }, { { 11, 3 } } } },
                17, 17);
}

TEST (max_live, cross_value_read_in_inner_loop)
{
  expect_cover ({ 1, { { 0, 2, 12 }, { 1, 2, 3 } } },
                { { { 0 }, { { 1, 1 } } } }, 3, 3);
}

TEST (max_live, equals_the_count_on_random_kernels)
{
  seeded pick (1);
  for (int test = 0; test < 10000; test++)
    {
      kernel_shape shape = random_shape (pick, test % 5 + 1);
      nest_run run (shape);
      std::vector<kernel_variable> variables (pick (2, 14));
      for (kernel_variable &variable : variables)
        variable = random_variable (pick, shape, run);
      ASSERT_EQ (compute_fat_cover (shape, variables).max_live (),
                 count_max_live (shape, variables))
          << "kernel " << test;
    }
}

TEST (total_cycles, equals_the_length_of_the_run)
{
  seeded pick (2);
  for (int test = 0; test < 500; test++)
    {
      kernel_shape shape = random_shape (pick, test % 4 + 1);
      shape.levels[0].trips = pick (1, 12);
      int end = nest_run (shape).starts.back ().back () + shape.interval;
      ASSERT_EQ (total_cycles (shape, {}, 0).digits, std::to_string (end));
    }
}

TEST (total_cycles, is_exact_past_64_bits)
{
  uint64_t trips = 1000000000000;
  cycle_total total
      = total_cycles ({ 7, { { 0, 0, trips }, { 0, 0, {} } } }, { trips }, 10);
  EXPECT_EQ (total.digits, "7" + std::string (25, '0'));
  EXPECT_LT (cycle_total{ "99" }, total);
}
