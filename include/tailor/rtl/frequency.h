/* How often code runs, by GCC's counts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* How often BB or E runs for each call of the function.  */
double frequency (const_basic_block bb);
double frequency (const_edge e);

/* The chance that E is taken when its source runs.  */
double probability (const_edge e);

/* A guess within this of 0 or 1 rests on more than the looks of a test.  */
constexpr double sure_chance = 0.105;

/* How often LOOP is entered for each call of the function.  */
double entries_of (const class loop *loop);

} // namespace tailor
