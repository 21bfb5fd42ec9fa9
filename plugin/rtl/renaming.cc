/* Giving values other hard registers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/renaming.h"
#include "tailor/rtl/cfg.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

HARD_REG_SET
to_hard (const_bitmap regs)
{
  HARD_REG_SET set;
  REG_SET_TO_HARD_REG_SET (set, regs);
  return set;
}

rtx
renamed (rtx reg, unsigned to)
{
  rtx result = gen_raw_REG (GET_MODE (reg), to);
  if (!HARD_REGISTER_NUM_P (ORIGINAL_REGNO (reg)))
    ORIGINAL_REGNO (result) = ORIGINAL_REGNO (reg);
  REG_ATTRS (result) = REG_ATTRS (reg);
  REG_POINTER (result) = REG_POINTER (reg);
  return result;
}

bool
covers (const_rtx x, unsigned regno)
{
  return x && REG_P (x) && REGNO (x) <= regno && regno < END_REGNO (x);
}

} // namespace

HARD_REG_SET
hard_live_in (basic_block bb) { return to_hard (DF_LR_IN (bb)); }

HARD_REG_SET
hard_live_out (basic_block bb) { return to_hard (DF_LR_OUT (bb)); }

std::optional<std::pair<unsigned, unsigned>>
hard_copy (const rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  if (!NONJUMP_INSN_P (insn) || GET_CODE (body) != SET)
    return std::nullopt;
  for (rtx operand : { SET_DEST (body), SET_SRC (body) })
    if (!REG_P (operand) || !HARD_REGISTER_P (operand)
        || REG_NREGS (operand) != 1)
      return std::nullopt;
  return std::pair (REGNO (SET_DEST (body)), REGNO (SET_SRC (body)));
}

machine_mode
renameable_mode (rtx_insn *insn, unsigned regno)
{
  rtx body = PATTERN (insn);
  if (RTX_FRAME_RELATED_P (insn) || recog_memoized (insn) < 0 || CALL_P (insn)
      || returnjump_p (insn))
    return VOIDmode;
  machine_mode widest = VOIDmode;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, body, NONCONST)
    {
      const_rtx x = *iter;
      if (x && GET_RTX_CLASS (GET_CODE (x)) == RTX_AUTOINC
          && covers (XEXP (x, 0), regno))
        return VOIDmode;
      if (!covers (x, regno))
        continue;
      if (REG_NREGS (x) != 1)
        return VOIDmode;
      if (widest == VOIDmode || partial_subreg_p (widest, GET_MODE (x)))
        widest = GET_MODE (x);
    }
  return widest;
}

HARD_REG_SET
whole_writes (const rtx_insn *insn)
{
  HARD_REG_SET written = {};
  rtx body = PATTERN (insn);
  bool is_list = GET_CODE (body) == PARALLEL;
  for (int i = 0; i < (is_list ? XVECLEN (body, 0) : 1); ++i)
    if (rtx x = is_list ? XVECEXP (body, 0, i) : body;
        (GET_CODE (x) == SET || GET_CODE (x) == CLOBBER)
        && REG_P (XEXP (x, 0)))
      add_to_hard_reg_set (&written, GET_MODE (XEXP (x, 0)),
                           REGNO (XEXP (x, 0)));
  return CALL_P (insn) ? written | insn_callee_abi (insn).full_reg_clobbers ()
                       : written;
}

void
drop_register_notes ()
{
  for (rtx_insn *insn : all_insns ())
    if (rtx note = find_reg_equal_equiv_note (insn);
        note && !CONSTANT_P (XEXP (note, 0)))
      drop_value_notes (insn);
}

bool
can_rename (unsigned from, unsigned to, machine_mode mode)
{
#ifdef HARD_REGNO_RENAME_OK
  if (!HARD_REGNO_RENAME_OK (from, to))
    return false;
#endif
  const HARD_REG_SET &general = reg_class_contents[GENERAL_REGS];
  bool alike = TEST_HARD_REG_BIT (general, from)
                   ? TEST_HARD_REG_BIT (general, to)
                   : REGNO_REG_CLASS (from) == REGNO_REG_CLASS (to);
  return from != to && alike && !fixed_regs[to] && !global_regs[to]
         && targetm.hard_regno_mode_ok (to, mode)
         && hard_regno_nregs (to, mode) == 1
         && !machine ().is_link_register (to)
         && to != traits ().reserved_register
         && from != traits ().reserved_register
         && !(frame_pointer_needed && to == HARD_FRAME_POINTER_REGNUM);
}

bool
clears_registers ()
{
  return (flag_zero_call_used_regs & zero_regs_flags::ENABLED)
         || lookup_attribute ("zero_call_used_regs",
                              DECL_ATTRIBUTES (cfun->decl));
}

std::vector<unsigned>
rename_targets (unsigned regno, machine_mode mode, const HARD_REG_SET &free,
                const HARD_REG_SET &saved)
{
  HARD_REG_SET scratch
      = free & (crtl->abi->full_reg_clobbers () | saved) & ~fixed_reg_set;
  if (epilogue_completed && clears_registers ())
    scratch &= crtl->must_be_zero_on_return | saved;
  std::vector<unsigned> targets;
  for (int i = 0; i < FIRST_PSEUDO_REGISTER; ++i)
    {
#ifdef REG_ALLOC_ORDER
      unsigned other = reg_alloc_order[i];
#else
      unsigned other = i;
#endif
      if (TEST_HARD_REG_BIT (scratch, other)
          && can_rename (regno, other, mode))
        targets.push_back (other);
    }
  return targets;
}

void
rename (change_group &changes, rtx_insn *insn, unsigned from, unsigned to,
        operand_role role)
{
  std::vector<rtx *> written;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, &PATTERN (insn), NONCONST)
    {
      rtx x = **iter;
      if (x && (GET_CODE (x) == SET || GET_CODE (x) == CLOBBER))
        written.push_back (&XEXP (x, 0));
      if (!covers (x, from))
        continue;
      bool is_written = boost::count (written, *iter);
      if (role == operand_role::any
          || is_written == (role == operand_role::written))
        {
          changes.require (targetm.hard_regno_mode_ok (to, GET_MODE (x))
                           && hard_regno_nregs (to, GET_MODE (x)) == 1);
          changes.replace (insn, *iter, renamed (x, to));
        }
    }
}

void
rename_debug_use (rtx_insn *insn, unsigned from, unsigned to)
{
  if (!DEBUG_BIND_INSN_P (insn)
      || !refers_to_regno_p (from, INSN_VAR_LOCATION_LOC (insn)))
    return;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, &INSN_VAR_LOCATION_LOC (insn), NONCONST)
    if (covers (**iter, from) && REG_NREGS (**iter) == 1)
      **iter = renamed (**iter, to);
  df_insn_rescan (insn);
  reset_debug_use (insn, from);
}

void
rename_debug_uses (basic_block bb, unsigned from, unsigned to)
{
  /* Where a register is dead, the other may have overwritten it; and the
     renamed insns say which of the two is meant only while it is live.  */
  bool live = bitmap_bit_p (DF_LR_OUT (bb), from);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (DEBUG_INSN_P (insn) && live)
      rename_debug_use (insn, from, to);
    else if (DEBUG_INSN_P (insn))
      reset_debug_use (insn, from);
    else if (INSN_P (insn))
      {
        rtx reg = regno_reg_rtx[to];
        live = reg_referenced_p (reg, PATTERN (insn))
               || (live && !reg_set_p (reg, insn));
        if (rtx note = find_reg_equal_equiv_note (insn))
          if (refers_to_regno_p (from, XEXP (note, 0))
              || refers_to_regno_p (to, XEXP (note, 0)))
            drop_value_notes (insn);
      }
}

} // namespace tailor
