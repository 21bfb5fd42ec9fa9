/* Editing code that has no control-flow graph any more.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/sequences.h"

namespace tailor
{

void
retarget (rtx_insn *jump, rtx_code_label *label)
{
  int redirected = redirect_jump (as_a<rtx_jump_insn *> (jump), label, 0);
  gcc_assert (redirected);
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
