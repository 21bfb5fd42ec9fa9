/* Having the register allocator mind how often small code runs.

   When it optimises for size, GCC's allocator counts each use of a value
   alike, and so may spill an inner loop's counter to keep a value that is used
   four times outside.  This runs just before the allocator, and has it weigh
   uses by the counts of their blocks, as it does at -O2.  No insn changes
   here, so no result can.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"

namespace tailor
{

void
weigh_spills ()
{
  if (optimize_size && profile_status_for_fn (cfun) != PROFILE_ABSENT
      && mark_dfs_back_edges ()
      && approve (
          {}, 0,
          "has the allocator keep the values of loops in registers first"))
    steer_gcc_pass (opts_for_fn (current_function_decl)->x_optimize_size, 0);
}

} // namespace tailor
