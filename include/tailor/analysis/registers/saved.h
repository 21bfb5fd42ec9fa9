/* Where callee-saved registers are free for the function's own use.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/dataflow.h"

namespace tailor
{

/* The general registers whose callers' values are in the frame throughout each
   block.  The function must have its prologue.  */
block_map<HARD_REG_SET> find_saved_registers ();

} // namespace tailor
