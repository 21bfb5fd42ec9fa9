/* Every override of GCC's target hooks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_TARGET_HOOKS_H
#define TAILOR_TARGET_HOOKS_H

#include "tailor/gcc.h"

namespace tailor
{

/* APPROVE_COPY is asked whether to expand a short block copy without the
   target's loop.  */
void install_target_hooks (bool (*approve_copy) (unsigned long bytes));

} // namespace tailor

#endif
