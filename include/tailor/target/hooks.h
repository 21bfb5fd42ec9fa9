/* Every override of GCC's target hooks.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_TARGET_HOOKS_H
#define TAILOR_TARGET_HOOKS_H

#include "tailor/gcc.h"

namespace tailor
{

void install_target_hooks ();

} // namespace tailor

#endif
