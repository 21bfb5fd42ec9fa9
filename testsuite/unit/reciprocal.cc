/* Reciprocals against division.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <random>

#include <gtest/gtest.h>

#include "tailor/core/reciprocal.h"

namespace tailor
{

static uint64_t
quotient (const reciprocal &r, uint64_t n, unsigned width)
{
  n >>= r.pre_shift;
  uint64_t high = __uint128_t (n) * r.multiplier >> width;
  return (r.adds ? high + (n - high) / 2 : high) >> r.post_shift;
}

TEST (reciprocal, divides_all_that_has_ten_bits)
{
  for (uint64_t most : { 512, 1023 })
    for (uint64_t divisor = 3; divisor <= most; divisor++)
      if (divisor & (divisor - 1))
        {
          reciprocal r = reciprocal_of (divisor, most, 10);
          ASSERT_LT (r.multiplier, 1024U);
          for (uint64_t n = 0; n <= most; n++)
            ASSERT_EQ (quotient (r, n, 10), n / divisor);
        }
}

TEST (reciprocal, divides_at_the_edges_of_64_bits)
{
  std::mt19937_64 random (1);
  for (int trial = 0; trial < 2000; trial++)
    if (uint64_t divisor = random () >> trial % 62; divisor & (divisor - 1))
      {
        reciprocal r = reciprocal_of (divisor, UINT64_MAX, 64);
        uint64_t last = UINT64_MAX - UINT64_MAX % divisor;
        for (uint64_t n : { divisor - 1, divisor, last - 1, last, UINT64_MAX })
          ASSERT_EQ (quotient (r, n, 64), n / divisor);
      }
}

} // namespace tailor
