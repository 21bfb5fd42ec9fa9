/* Finding reciprocals.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/reciprocal.h"

#include <gmpxx.h>

namespace tailor
{

reciprocal
reciprocal_of (uint64_t divisor, uint64_t most, unsigned width)
{
  auto exact = [] (uint64_t n) -> mpz_class {
    return (mpz_class (unsigned (n >> 32)) << 32) + unsigned (n);
  };
  /* The power over the divisor, rounded up, will do if its excess cannot carry
     any product to the next whole number.  */
  unsigned shift = 0;
  mpz_class power = mpz_class (1) << width, multiplier;
  for (;; ++shift, power *= 2)
    {
      multiplier = power / exact (divisor) + 1;
      if ((multiplier * exact (divisor) - power) * exact (most) < power)
        break;
    }
  bool adds = (multiplier >> width) != 0;
  if (adds && divisor % 2 == 0)
    {
      /* A smaller dividend needs a shorter multiplier.  */
      unsigned zeros = __builtin_ctzll (divisor);
      reciprocal odd = reciprocal_of (divisor >> zeros, most >> zeros, width);
      odd.pre_shift = zeros;
      return odd;
    }
  multiplier %= mpz_class (1) << width;
  uint64_t bits = 0;
  mpz_export (&bits, nullptr, 1, sizeof bits, 0, 0, multiplier.get_mpz_t ());
  return { bits, 0, shift - adds, adds };
}

} // namespace tailor
