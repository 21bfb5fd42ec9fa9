/* Distance vectors against a comparison of every pair of iterations.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <gtest/gtest.h>

#include "seeded.h"
#include "tailor/core/distance.h"

using namespace tailor;

namespace
{

const polynomial columns = polynomial::unknown (0);
const std::vector<level_extent> matrix{ {}, { columns, {} } };

/* Element [I + ROW][J + COLUMN] of a matrix of words.  */
affine_access
element (int row, int column)
{
  return { columns * polynomial (4L * row) + polynomial (4L * column),
           { columns * 4, 4 },
           4 };
}

long
address (const affine_access &access, int width, int i, int j)
{
  polynomial sum = access.base + access.strides[0] * i + access.strides[1] * j;
  return static_cast<long> (
      sum.substitute ([&] (int) { return polynomial (width); }).constant ());
}

} // namespace

TEST (find_distances, rows_of_unknown_length_are_apart)
{
  affine_access here = element (0, 0);
  EXPECT_TRUE (find_distances (&here, &here, matrix, 2, false).empty ());

  affine_access above = element (-1, 0);
  auto found = find_distances (&here, &above, matrix, 2, false);
  ASSERT_EQ (found.size (), 1U);
  EXPECT_EQ (found[0].outer, 1);
  EXPECT_EQ (found[0].inner_level, 0);
}

TEST (find_distances, takes_the_unknown_at_its_worst)
{
  auto found = find_distances (nullptr, nullptr, matrix, 2, true);
  ASSERT_EQ (found.size (), 3U);
  EXPECT_EQ (found[0].outer, 0);
  EXPECT_TRUE (found[2].negative);
}

TEST (find_distances, misses_no_overlap)
{
  seeded pick (1);
  auto term = [&] (int most) {
    return columns * (pick (0, 1) * pick (-most, most)) + pick (-most, most);
  };
  for (int test = 0; test < 1000; test++)
    {
      affine_access from{ term (9), { term (4), term (4) }, pick (1, 4) };
      affine_access to{ term (9), from.strides, pick (1, 4) };
      if (pick (0, 2) == 0)
        to.strides[pick (0, 1)] = term (4);
      auto found = find_distances (&from, &to, matrix, 2, true);

      constexpr int rows = 10;
      int width = pick (1, 3);
      std::vector<long> sources;
      for (int b = 0; b < rows * width; b++)
        {
          sources.push_back (address (from, width, b / width, b % width));
          long target = address (to, width, b / width, b % width);
          for (int a = 0; a <= b; a++)
            {
              int inner = b % width - a % width;
              auto covers = [&] (distance_class distance) {
                return distance.outer <= b / width - a / width
                       && (distance.inner_level == 0) == (inner == 0)
                       && distance.negative == (inner < 0);
              };
              if (target < sources[a] + from.size
                  && sources[a] < target + to.size)
                {
                  ASSERT_TRUE (
                      std::any_of (found.begin (), found.end (), covers))
                      << "pair " << test;
                }
            }
        }
    }
}
