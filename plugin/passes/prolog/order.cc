/* Keeping tailored prologues where a scanning unwinder looks for them.

   Some run-times make a backtrace by scanning back from a call for the insns
   that lower the stack pointer and save the return address.  Every copy of
   those in a function is alike, so it is enough that one of each precedes the
   first call.  This runs on the final order of the blocks, and moves any call
   that comes too early to the end.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/passes/passes.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

/* The blocks that call before the frame's insns have been seen.  */
static std::vector<basic_block>
early_calls ()
{
  std::vector<basic_block> early;
  bool allocated = false, saved = false;
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        if (CALL_P (insn) && !SIBLING_CALL_P (insn)
            && (early.empty () || early.back () != bb))
          early.push_back (bb);
        if (!RTX_FRAME_RELATED_P (insn) || !prologue_contains (insn))
          continue;
        allocated |= effects (insn).defs.contains (STACK_POINTER_REGNUM);
        saved |= saves_link_register (insn);
        if (allocated && saved)
          return early;
      }
  return {};
}

void
order_prologues ()
{
  std::vector<basic_block> early;
  if (crtl->shrink_wrapped_separate)
    early = early_calls ();
  if (early.empty ())
    return;
  layout_scope layout;
  for (basic_block bb : early)
    place_after (bb, EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb);
}

} // namespace tailor
