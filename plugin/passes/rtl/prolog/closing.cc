/* Keeping a frame open until its last use, through GCC's own late passes.

   tailor's passes know that memory below the stack pointer is not ours.  GCC's
   scheduler and its filler of delay slots do not: they would lift the closing
   of a frame above an access that reaches it through a pointer, and a signal
   could then overwrite the data.  A blockage stops them.  It stops tailor's
   passes too, so it is added only where one of GCC's is about to run.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "frame.h"
#include "tailor/driver/context.h"
#include "tailor/rtl/cfg.h"

namespace tailor
{

void
hold_frames_open ()
{
  if (!context ().has_placed_frame || gcc_pass_is_skipped ())
    return;
  for (rtx_insn *insn : all_insns ())
    if (only_frees_stack (insn))
      emit_insn_before (gen_blockage (), insn);
}

/* The pass that pairs accesses is a scheduler too, on the targets that have
   it.  */
void
hold_frames_for_fusion ()
{
  if (targetm.sched.fusion_priority)
    hold_frames_open ();
}

} // namespace tailor
