/* What an insn reads and writes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/effects.h"
#include "tailor/target/machine.h"

namespace tailor
{

void
reg_set::add (unsigned regno)
{
  if (HARD_REGISTER_NUM_P (regno))
    SET_HARD_REG_BIT (m_hard, regno);
  else if (!contains (regno))
    m_pseudos.push_back (regno);
}

void
reg_set::add (const_rtx reg)
{
  for (unsigned regno = REGNO (reg); regno < END_REGNO (reg); ++regno)
    add (regno);
}

void
reg_set::add (const reg_set &other)
{
  m_hard |= other.m_hard;
  for (unsigned regno : other.m_pseudos)
    add (regno);
}

bool
reg_set::contains (unsigned regno) const
{
  if (HARD_REGISTER_NUM_P (regno))
    return TEST_HARD_REG_BIT (m_hard, regno);
  return boost::find (m_pseudos, regno) != m_pseudos.end ();
}

bool
reg_set::overlaps (const_rtx reg) const
{
  for (unsigned regno = REGNO (reg); regno < END_REGNO (reg); ++regno)
    if (contains (regno))
      return true;
  return false;
}

bool
reg_set::overlaps (const_bitmap regs) const
{
  bool found = false;
  for_each (
      [&] (unsigned regno) { found = found || bitmap_bit_p (regs, regno); });
  return found;
}

bool
reg_set::overlaps (const reg_set &other) const
{
  return hard_reg_set_intersect_p (m_hard, other.m_hard)
         || any_of (m_pseudos,
                    [&] (unsigned regno) { return other.contains (regno); });
}

std::vector<rtx>
parts_of (const_rtx x)
{
  std::vector<rtx> parts;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, NONCONST)
    if (*part)
      parts.push_back (const_cast<rtx> (*part));
  return parts;
}

/* Record the evaluation of X.  */
void
effects::read (rtx x)
{
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (iter, array, x, NONCONST)
    {
      rtx part = *iter;
      if (!part)
        continue;
      switch (GET_CODE (part))
        {
        case REG:
          uses.add (part);
          break;
        case MEM:
          is_volatile |= MEM_VOLATILE_P (part);
          if (!MEM_READONLY_P (part))
            {
              reads_memory = true;
              accesses.push_back ({ part, false });
            }
          break;
        case CALL:
          /* The MEM only names the callee.  */
          read (MEM_P (XEXP (part, 0)) ? XEXP (XEXP (part, 0), 0)
                                       : XEXP (part, 0));
          /* A call for thread-local storage may name a register here.  */
          for (rtx x : parts_of (XEXP (part, 1)))
            if (REG_P (x))
              uses.add (x);
          iter.skip_subrtxes ();
          break;
        case PRE_INC:
        case PRE_DEC:
        case POST_INC:
        case POST_DEC:
        case PRE_MODIFY:
        case POST_MODIFY:
          defs.add (XEXP (part, 0));
          break;
        case UNSPEC_VOLATILE:
        case ASM_INPUT:
        case ASM_OPERANDS:
        case TRAP_IF:
          is_barrier = true;
          break;
        case PREFETCH:
          is_volatile = true;
          break;
        default:
          break;
        }
    }
}

/* Record a write to X, which may not happen if CONDITIONAL.  */
void
effects::write (rtx x, bool conditional)
{
  switch (GET_CODE (x))
    {
    case REG:
      defs.add (x);
      if (conditional)
        uses.add (x);
      break;
    case MEM:
      read (XEXP (x, 0));
      writes_memory = true;
      is_volatile |= MEM_VOLATILE_P (x);
      accesses.push_back ({ x, true });
      break;
    case SUBREG:
      write (SUBREG_REG (x), conditional || read_modify_subreg_p (x));
      break;
    case ZERO_EXTRACT:
      read (XEXP (x, 1));
      read (XEXP (x, 2));
      [[fallthrough]];
    case STRICT_LOW_PART:
      write (XEXP (x, 0), true);
      break;
    case PARALLEL:
      for (int i = 0; i < XVECLEN (x, 0); ++i)
        if (rtx piece = XEXP (XVECEXP (x, 0, i), 0))
          write (piece, conditional);
      break;
    default:
      break;
    }
}

/* Record X, a pattern or an element of one.  */
void
effects::scan (rtx x, bool conditional)
{
  switch (GET_CODE (x))
    {
    case SET:
      read (SET_SRC (x));
      [[fallthrough]];
    case CLOBBER:
      write (XEXP (x, 0), conditional);
      break;
    case COND_EXEC:
      read (COND_EXEC_TEST (x));
      scan (COND_EXEC_CODE (x), true);
      break;
    case PARALLEL:
      for (int i = 0; i < XVECLEN (x, 0); ++i)
        scan (XVECEXP (x, 0, i), conditional);
      break;
    default:
      read (x);
    }
}

effects::effects (const rtx_insn *insn)
{
  rtx pattern = PATTERN (insn);
  scan (pattern, false);
  if (DEBUG_INSN_P (insn))
    return;

  is_jump = JUMP_P (insn);
  is_call = CALL_P (insn);
  may_trap = is_call || (!is_jump && may_trap_or_fault_p (pattern));
  is_barrier |= can_throw_internal (insn)
                || (!is_call && cfun->can_throw_non_call_exceptions
                    && insn_could_throw_p (insn));
  if (!is_call)
    return;

  for (rtx link = CALL_INSN_FUNCTION_USAGE (insn); link; link = XEXP (link, 1))
    if (GET_CODE (XEXP (link, 0)) != SET)
      scan (XEXP (link, 0), false);
  function_abi abi = insn_callee_abi (insn);
  defs.add (abi.full_and_partial_reg_clobbers ());
  uses.add (abi.full_and_partial_reg_clobbers () & ~abi.full_reg_clobbers ());
  uses.add (STACK_POINTER_REGNUM);
  /* A non-local goto does not restore a fixed PIC register, and relies on its
     having had its final value at the call.  */
  if (unsigned pic = PIC_OFFSET_TABLE_REGNUM;
      pic != INVALID_REGNUM && fixed_regs[pic] && !defs.contains (pic)
      && !PIC_OFFSET_TABLE_REG_CALL_CLOBBERED)
    uses.add (pic);
  uses.add (global_reg_set);
  defs.add (global_reg_set);
  /* Even a const function may overwrite its stack arguments.  */
  reads_memory = writes_memory = wild_memory = true;
  is_barrier |= find_reg_note (insn, REG_SETJMP, NULL_RTX) != NULL_RTX;
}

effects
effects::of_pattern (const rtx_insn *insn)
{
  effects e;
  e.scan (PATTERN (insn), false);
  return e;
}

void
effects::merge (const effects &other)
{
  /* Past this many accesses, assume the worst rather than compare them.  */
  constexpr size_t max_accesses = 24;

  uses.add (other.uses);
  defs.add (other.defs);
  if (accesses.size () + other.accesses.size () > max_accesses)
    wild_memory = true;
  else
    accesses.insert (accesses.end (), other.accesses.begin (),
                     other.accesses.end ());
  reads_memory |= other.reads_memory;
  writes_memory |= other.writes_memory;
  wild_memory |= other.wild_memory;
  is_call |= other.is_call;
  is_jump |= other.is_jump;
  is_volatile |= other.is_volatile;
  is_barrier |= other.is_barrier;
  may_trap |= other.may_trap;
}

bool
registers_conflict (const effects &a, const effects &b)
{
  return a.defs.overlaps (b.uses) || a.defs.overlaps (b.defs)
         || a.uses.overlaps (b.defs);
}

bool
disturbs (const effects &insn, const effects &reads)
{
  return insn.defs.overlaps (reads.uses)
         || (insn.writes_memory && reads.reads_memory);
}

bool
same_insn (const rtx_insn *a, const rtx_insn *b)
{
  if (RTX_FRAME_RELATED_P (a) || RTX_FRAME_RELATED_P (b)
      || !rtx_equal_p (PATTERN (a), PATTERN (b)))
    return false;
  /* Either must be able to stand for both in alias queries.  */
  auto attributes = [] (const rtx_insn *insn) {
    std::vector<const mem_attrs *> found;
    for (rtx x : parts_of (PATTERN (insn)))
      if (MEM_P (x))
        found.push_back (get_mem_attrs (x));
    return found;
  };
  std::vector<const mem_attrs *> of_a = attributes (a), of_b = attributes (b);
  return std::equal (of_a.begin (), of_a.end (), of_b.begin (), of_b.end (),
                     mem_attrs_eq_p);
}

bool
saves_link_register (const rtx_insn *insn)
{
  rtx set = RTX_FRAME_RELATED_P (insn) ? single_set (insn) : NULL_RTX;
  return set && MEM_P (SET_DEST (set)) && REG_P (SET_SRC (set))
         && machine ().is_link_register (REGNO (SET_SRC (set)));
}

bool
leaks_address (const_rtx reg, const_rtx pattern)
{
  /* An asm may take the address of an operand.  */
  bool is_asm = asm_noperands (pattern) >= 0;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (iter, array, pattern, NONCONST)
    if (*iter == reg)
      return true;
    else if (*iter && MEM_P (*iter) && GET_MODE (*iter) != BLKmode && !is_asm)
      iter.skip_subrtxes ();
  return false;
}

bool
is_real (const rtx_insn *insn)
{
  return NONDEBUG_INSN_P (insn) && GET_CODE (PATTERN (insn)) != USE
         && GET_CODE (PATTERN (insn)) != CLOBBER;
}

bool
can_duplicate (rtx_insn *insn)
{
  if (!NONDEBUG_INSN_P (insn))
    return !JUMP_TABLE_DATA_P (insn);
  return asm_noperands (PATTERN (insn)) < 0
         && GET_CODE (PATTERN (insn)) != ASM_INPUT
         && !(targetm.cannot_copy_insn_p && targetm.cannot_copy_insn_p (insn))
         && !tablejump_p (insn, nullptr, nullptr) && !computed_jump_p (insn)
         && !can_throw_internal (insn)
         && !find_reg_note (insn, REG_SETJMP, NULL_RTX);
}

rtx
single_dest (const rtx_insn *insn)
{
  if (!NONJUMP_INSN_P (insn) || multiple_sets (insn))
    return NULL_RTX;
  rtx set = single_set (insn);
  return set && REG_P (SET_DEST (set)) ? SET_DEST (set) : NULL_RTX;
}

} // namespace tailor
