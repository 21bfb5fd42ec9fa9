/* Dividing by a constant with a multiplication, after Granlund and Montgomery,
   "Division by Invariant Integers using Multiplication", PLDI 1994.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include <cstdint>

namespace tailor
{

/* For a dividend N of some width, let X be N >> PRE_SHIFT, and H the high half
   of X * MULTIPLIER.  The quotient is H >> POST_SHIFT; or, if ADDS, it is
   (H + (X - H) / 2) >> POST_SHIFT.  */
struct reciprocal
{
  uint64_t multiplier;
  unsigned pre_shift, post_shift;
  bool adds;
};

/* The one for DIVISOR, which is no power of two, and for dividends up to MOST
   that have WIDTH bits, which is at most 64.  */
reciprocal reciprocal_of (uint64_t divisor, uint64_t most, unsigned width);

} // namespace tailor
