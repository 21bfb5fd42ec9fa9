/* The entry points of the passes.  Each works on the current function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_PASSES_PASSES_H
#define TAILOR_PASSES_PASSES_H

#include "tailor/gcc.h"

namespace tailor
{

} // namespace tailor

#endif
