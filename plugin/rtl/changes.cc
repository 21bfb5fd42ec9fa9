/* Tentative changes to insns, on top of GCC's change groups.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/changes.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

/* The insns that the open group has changed.  GCC allows only one group.  */
static std::vector<rtx_insn *> changed;

/* Whether PATTERN steps an address register that it also uses otherwise. GCC's
   recogniser takes that, but what AArch64 does with it is unpredictable.  */
static bool
steps_own_operand (rtx pattern)
{
  if (!AUTO_INC_DEC)
    return false;
  const std::vector<rtx> parts = parts_of (pattern);
  return any_of (parts, [&] (rtx step) {
    auto is_stepped = [&] (rtx x) {
      return REG_P (x) && reg_overlap_mentioned_p (x, XEXP (step, 0));
    };
    return GET_RTX_CLASS (GET_CODE (step)) == RTX_AUTOINC
           && XEXP (step, 0) != stack_pointer_rtx
           && boost::count_if (parts, is_stepped)
                  > boost::count_if (parts_of (step), is_stepped);
  });
}

change_group::change_group ()
{
  gcc_assert (num_validated_changes () == 0);
  changed.clear ();
}

/* GCC caches the operands of the last insn whose attributes were read.  */
static void
forget_operands ()
{
  recog_data.insn = nullptr;
}

change_group::~change_group ()
{
  cancel_changes (0);
  forget_operands ();
}

void
change_group::replace (rtx_insn *insn, rtx *where, rtx value)
{
  changed.push_back (insn);
  validate_change (insn, where, copy_rtx (value), true);
}

bool
change_group::substitute (rtx_insn *insn, rtx reg, rtx value)
{
  changed.push_back (insn);
  insn_propagation propagation (insn, reg, value);
  return propagation.apply_to_pattern (&PATTERN (insn))
         && propagation.num_replacements > 0;
}

bool
change_group::valid ()
{
  forget_operands ();
  return m_possible && verify_changes (0)
         && none_of (changed, [] (rtx_insn *insn) {
              return steps_own_operand (PATTERN (insn));
            });
}

void
change_group::commit ()
{
  confirm_change_group ();
}

rtx_insn *
make_insn (rtx pattern)
{
  start_sequence ();
  rtx_insn *insn = emit_insn (pattern);
  end_sequence ();
  return insn_invalid_p (insn, false) || steps_own_operand (pattern) ? nullptr
                                                                     : insn;
}

rtx_insn *
copy_after (rtx_insn *insn, rtx_insn *after)
{
  rtx_insn *copy = emit_copy_of_insn_after (insn, after);
  maybe_copy_prologue_epilogue_insn (insn, copy);
  return copy;
}

void
move_after (rtx_insn *insn, rtx_insn *after)
{
  if (insn != after && PREV_INSN (insn) != after)
    reorder_insns (insn, insn, after);
}

void
drop_value_notes (rtx_insn *insn)
{
  if (remove_reg_equal_equiv_notes (insn))
    df_notes_rescan (insn);
}

void
forget_dead_values ()
{
  df_note_add_problem ();
  df_analyze ();
}

void
reset_debug (rtx_insn *insn)
{
  if (!DEBUG_BIND_INSN_P (insn)
      || VAR_LOC_UNKNOWN_P (INSN_VAR_LOCATION_LOC (insn)))
    return;
  INSN_VAR_LOCATION_LOC (insn) = gen_rtx_UNKNOWN_VAR_LOC ();
  df_insn_rescan_debug_internal (insn);
}

void
reset_debug_use (rtx_insn *insn, unsigned regno)
{
  if (DEBUG_BIND_INSN_P (insn)
      && refers_to_regno_p (regno, INSN_VAR_LOCATION_LOC (insn)))
    reset_debug (insn);
}

} // namespace tailor
