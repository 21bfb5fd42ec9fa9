/* Keeping tailored prologues where unwinders that read code look for them.

   Every copy of the insns that lower the stack pointer and save the return
   address is alike, so for a scan back from a call it is enough that one of
   each precedes the first call.  Kernels and bare-metal programs need the
   stricter order of analysis/scanning.h:

        bltz	$2,1f				bltz	$2,1f
        jr	$31				b	2f
   1:	addiu	$sp,$sp,-24	=>	   1:	addiu	$sp,$sp,-24
        sw	$31,20($sp)			sw	$31,20($sp)
        ...					...
                                           2:	jr	$31

   This runs on the final order of the blocks, and moves as few as it can.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "frame.h"
#include "tailor/analysis/scanning.h"
#include "tailor/driver/context.h"
#include "tailor/rtl/changes.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

using insn_list = std::vector<rtx_insn *>;

void
move_to_end (basic_block bb)
{
  place_after (bb, EXIT_BLOCK_PTR_FOR_FN (cfun)->prev_bb);
}

/* The blocks that call before the frame's insns have been seen.  */
std::vector<basic_block>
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
        allocated |= opens_frame (insn);
        saved |= saves_link_register (insn);
        if (allocated && saved)
          return early;
      }
  return {};
}

/* From the set-up at OPEN until the save of the return address, a scan would
   pass that set-up and find an earlier save.  Leave no room for one to start
   there.  */
void
save_link_first (insn_list::iterator open, insn_list::iterator end)
{
  auto save = std::find_if (open, end, saves_link_register);
  if (save == end || std::count_if (open, save, opens_frame) != 1)
    return;
  move_after (*save, *open);
  emit_insn_after (memory_barrier (), *save);
}

/* Give the accesses that have no frame blocks of their own.  Return the block
   with the first set-up, which may keep those that precede it.  */
basic_block
separate_frameless_code ()
{
  basic_block first = nullptr;
  solution<bool> framed = find_frames ();
  for (basic_block bb : all_blocks ())
    {
      insn_list insns = nondebug_insns_of (bb);
      bool has_frame = framed.in[bb], accesses = false;
      /* The end of a frame, if no access has followed it yet.  */
      rtx_insn *close = nullptr;
      for (auto insn = insns.begin (); insn != insns.end (); ++insn)
        if (opens_frame (*insn) && !std::exchange (has_frame, true))
          {
            if (first && accesses)
              bb = split_block (bb, insn[-1])->dest;
            if (first)
              save_link_first (insn, insns.end ());
            first = first ? first : bb;
          }
        else if (closes_frame (*insn)
                 && std::none_of (
                     insn + 1, std::find_if (insn, insns.end (), opens_frame),
                     closes_frame))
          {
            has_frame = accesses = false;
            close = *insn;
          }
        else if (!has_frame && may_start_scan (*insn))
          {
            accesses = true;
            if (close)
              bb = split_block (bb, std::exchange (close, nullptr))->dest;
          }
    }
  return first;
}

void
place_frameless_code ()
{
  basic_block first = separate_frameless_code ();
  if (!first)
    return;
  solution<bool> framed = find_frames ();
  /* Code joins the first part where that breaks no fall-through.  */
  basic_block gap = nullptr;
  bool is_late = false;
  for (basic_block bb : all_blocks ())
    {
      insn_list insns = nondebug_insns_of (bb);
      is_late |= bb == first;
      if (framed.in[bb] || any_of (insns, opens_frame))
        {
          if (!is_late)
            move_to_end (bb);
          continue;
        }
      bool returns = returnjump_p (BB_END (bb));
      if (none_of (insns, may_start_scan)
          && (is_late || (returns && bb->prev_bb->index != ENTRY_BLOCK)))
        {
          if (!is_late)
            move_to_end (bb);
          continue;
        }
      if (is_late)
        place_after (bb, gap ? gap : first->prev_bb);
      if (returns)
        move_to_end (split_block (bb, PREV_INSN (BB_END (bb)))->dest);
      if (returns || is_late)
        gap = bb;
    }
}

void
order_for_scans ()
{
  /* On leaving layout mode, GCC 14 would copy a bare return back to where it
     came from, rather than jump to it.  */
  insn_list padding;
  {
    layout_scope layout;
    place_frameless_code ();
    for (basic_block bb : all_blocks ())
      if (returnjump_p (BB_END (bb)))
        padding.push_back (
            emit_insn_before (gen_rtx_ASM_INPUT (VOIDmode, ""), BB_END (bb)));
  }
  for (rtx_insn *insn : padding)
    if (!insn->deleted ())
      delete_insn (insn);
}

} // namespace

/* The order costs bytes.  Where those count, it is better to have no need of
   it.  */
void
keep_prologue_whole ()
{
  if (context ().changed && traits ().unwinders_scan_code
      && optimize_function_for_size_p (cfun))
    steer_gcc_pass (flag_shrink_wrap, false);
}

void
order_prologues ()
{
  if (!context ().changed)
    return;
  if (keeps_scan_order ())
    return order_for_scans ();
  std::vector<basic_block> early;
  if (crtl->shrink_wrapped_separate)
    early = early_calls ();
  if (early.empty ())
    return;
  layout_scope layout;
  for (basic_block bb : early)
    move_to_end (bb);
}

} // namespace tailor
