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

} // namespace tailor
