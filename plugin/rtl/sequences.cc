/* Editing code that has no control-flow graph any more.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/sequences.h"
#include "tailor/rtl/changes.h"

namespace tailor
{

void
retarget (rtx_insn *jump, rtx_code_label *label)
{
  int redirected = redirect_jump (as_a<rtx_jump_insn *> (jump), label, 0);
  gcc_assert (redirected);
}

bool
can_invert (rtx_insn *jump)
{
  change_group trial;
  return invert_jump_1 (as_a<rtx_jump_insn *> (jump), JUMP_LABEL (jump))
         && trial.valid ();
}

rtx_insn *
hop_over_jump (rtx_insn *jump)
{
  rtx target = JUMP_LABEL (jump);
  rtx_insn *onward = emit_jump_insn_after_setloc (
      gen_rtx_SET (pc_rtx, gen_rtx_LABEL_REF (VOIDmode, target)), jump,
      INSN_LOCATION (jump));
  JUMP_LABEL (onward) = target;
  ++LABEL_NUSES (target);
  rtx_insn *past
      = emit_label_after (gen_label_rtx (), emit_barrier_after (onward));
  int inverted = invert_jump (as_a<rtx_jump_insn *> (jump), past, 0);
  gcc_assert (inverted);
  return onward;
}

void
put_in_delay_slot (rtx_insn *owner, rtx_insn *filler, bool annuls)
{
  remove_insn (filler);
  rtx_insn *pair = make_insn_raw (
      gen_rtx_SEQUENCE (VOIDmode, gen_rtvec (2, owner, filler)));
  INSN_LOCATION (pair) = INSN_LOCATION (owner);
  rtx_insn *before = PREV_INSN (owner);
  remove_insn (owner);

  /* The two stay chained to each other, and to the pair's neighbours.  */
  SET_NEXT_INSN (owner) = filler;
  SET_PREV_INSN (filler) = owner;
  add_insn_after (pair, before, nullptr);

  if (JUMP_P (owner))
    INSN_ANNULLED_BRANCH_P (owner) = annuls;
  INSN_FROM_TARGET_P (filler) = annuls;
}

} // namespace tailor
