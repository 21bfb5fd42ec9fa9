/* Letting GCC reuse a value that only some later paths need.

   At -O2 GCC removes a repeated load or computation only if every path from a
   join would have made it.  At -O3 it also does so where just some would, as
   in a loop that tests a field under a condition.  That adds little code, and
   an in-order core pays for each load.  This runs just before that pass of
   GCC's, and turns the option on.  No statement changes here, so no result
   can.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/arguments.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"

namespace tailor
{

void
allow_partial_redundancy ()
{
  if (flag_tree_pre && !flag_tree_partial_pre && number_of_loops (cfun) > 1
      && optimize_function_for_speed_p (cfun)
      && !user_chose (&gcc_options::x_flag_tree_partial_pre)
      && approve ({}, 0, "lets GCC reuse values that only some paths need"))
    steer_gcc_pass (flag_tree_partial_pre, true);
}

} // namespace tailor
