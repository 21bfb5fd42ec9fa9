/* Standing in for a pass of GCC's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_RTL_GATES_H
#define TAILOR_RTL_GATES_H

#include "tailor/gcc.h"

namespace tailor
{

/* Do not run GCC's pass called NAME when it next comes up for the current
   function.  */
void skip_gcc_pass (const char *name);

/* Whether "bisect" allows no more changes, so that GCC's passes must run.  */
bool changes_are_over ();

/* For PLUGIN_OVERRIDE_GATE: whether to skip the current pass.  */
bool skips_current_pass ();

} // namespace tailor

#endif
