/* Following saved registers through the final code.

   A store to an unknown address is taken to miss the slots of saved registers,
   since no correct program can point at them.  So is a store of plain data
   through a pointer, whose value may come from a path that is never taken.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/conventions.h"
#include "flow.h"
#include "frame-state.h"
#include "unwind.h"

namespace tailor::verify
{

namespace
{

/* No register is wider.  */
constexpr int widest_slot = 64;

content
plus (content c, HOST_WIDE_INT offset)
{
  if (c.kind != content::number && c.kind != content::incoming)
    return offset ? content () : c;
  c.offset = trunc_int_for_mode (uint64_t (c.offset) + offset, Pmode);
  return c;
}

content
common (const content &a, const content &b)
{
  auto kept = [] (const content &c) {
    return c.kind == content::table || c.kind == content::table_or_incoming;
  };
  if (a.kind == content::keeper && b.kind == content::keeper && !(a == b))
    return { content::keeper };
  return a == b                 ? a
         : kept (a) && kept (b) ? content{ content::table_or_incoming }
                                : content ();
}

/* The bytes that a copy of C must have.  */
int
width_of (const content &c)
{
  if (c.kind == content::number)
    return 0;
  return c.kind == content::incoming && c.regno != STACK_POINTER_REGNUM
             ? columns_of (c.regno) * column_size (c.regno)
             : size_of (Pmode);
}

/* The hard registers of REG, in the order that they have in memory.  */
std::vector<unsigned>
registers_of (rtx reg)
{
  std::vector<unsigned> list (REG_NREGS (reg));
  std::iota (list.begin (), list.end (), REGNO (reg));
  if (list.size () > 1
      && TEST_HARD_REG_BIT (reg_class_contents[conventions ().stored_reversed],
                            REGNO (reg)))
    boost::reverse (list);
  return list;
}

} // namespace

std::optional<HOST_WIDE_INT>
content::stack_offset () const
{
  if (kind == incoming && regno == STACK_POINTER_REGNUM)
    return offset;
  return std::nullopt;
}

frame_state::frame_state ()
{
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    if (!fixed_regs[regno]
        && TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno))
      set_reg (regno, { content::incoming, regno });
  for (unsigned regno : preserved_registers ())
    set_reg (regno, { content::incoming, regno });
  set_reg (STACK_POINTER_REGNUM, { content::incoming, STACK_POINTER_REGNUM });
  if (unsigned table = conventions ().table_pointer; table != INVALID_REGNUM)
    set_reg (table, { conventions ().has_table_on_entry
                          ? content::table
                          : content::table_or_incoming });
}

content
frame_state::reg (unsigned regno) const
{
  auto found = m_registers.find (regno);
  return found == m_registers.end () ? content () : found->second;
}

void
frame_state::set_reg (unsigned regno, content c)
{
  if (c.kind == content::unknown)
    m_registers.erase (regno);
  else
    m_registers[regno] = c;
}

content
frame_state::slot (HOST_WIDE_INT offset) const
{
  auto found = m_slots.find (offset);
  return found == m_slots.end () ? content () : found->second.held;
}

content
frame_state::address (rtx mem) const
{
  rtx x = XEXP (mem, 0);
  if (GET_RTX_CLASS (GET_CODE (x)) != RTX_AUTOINC)
    return evaluate (x);
  auto step = address_step (x, size_of (GET_MODE (mem)));
  return step ? plus (evaluate (XEXP (x, 0)), steps_first (x) ? *step : 0)
              : content ();
}

content
frame_state::evaluate (rtx x) const
{
  if (REG_P (x))
    return reg (REGNO (x));
  if (CONST_INT_P (x))
    return { content::number, 0, INTVAL (x) };
  if (MEM_P (x))
    return pieces (x, x)[0];
  if (!ARITHMETIC_P (x) || !SCALAR_INT_MODE_P (GET_MODE (x)))
    return {};
  content a = evaluate (XEXP (x, 0)), b = evaluate (XEXP (x, 1));
  if (GET_CODE (x) == PLUS && a.kind == content::number)
    return plus (b, a.offset);
  if (b.kind != content::number)
    return {};
  if (GET_CODE (x) == PLUS || GET_CODE (x) == MINUS)
    return plus (a, GET_CODE (x) == PLUS ? b.offset : -uint64_t (b.offset));
  rtx folded
      = a.kind == content::number ? simplify_const_binary_operation (
            GET_CODE (x), GET_MODE (x), GEN_INT (a.offset), GEN_INT (b.offset))
                                  : NULL_RTX;
  return folded && CONST_INT_P (folded) ? evaluate (folded) : content ();
}

/* The contents of X, one for each hard register of X or of OTHER, which it is
   copied to.  */
std::vector<content>
frame_state::pieces (rtx x, rtx other) const
{
  std::vector<content> list;
  if (REG_P (x))
    {
      /* A narrow copy saves nothing.  */
      int size = size_of (GET_MODE (x)) / REG_NREGS (x);
      for (unsigned regno : registers_of (x))
        list.push_back (size >= width_of (reg (regno)) ? reg (regno)
                                                       : content ());
    }
  else if (MEM_P (x))
    {
      list.resize (REG_P (other) ? REG_NREGS (other) : 1);
      int size = size_of (GET_MODE (x)) / list.size ();
      if (auto start = address (x).stack_offset ())
        for (size_t i = 0; i < list.size (); ++i)
          if (auto found = m_slots.find (*start + i * size);
              found != m_slots.end () && found->second.size == size)
            list[i] = found->second.held;
    }
  else
    list.push_back (evaluate (x));
  return list;
}

/* Give DEST, which if it is memory is at WHERE, the contents PIECES.  */
void
frame_state::write (rtx dest, content where,
                    const std::vector<content> &pieces)
{
  if (REG_P (dest))
    {
      std::vector<unsigned> list = registers_of (dest);
      for (size_t i = 0; i < list.size (); ++i)
        set_reg (list[i],
                 list.size () == pieces.size () ? pieces[i] : content ());
    }
  else if (auto start = where.stack_offset ())
    {
      int size = size_of (GET_MODE (dest));
      for (auto i = m_slots.lower_bound (*start - widest_slot);
           size && i != m_slots.end () && i->first < *start + size;)
        i = i->first + i->second.size > *start ? m_slots.erase (i)
                                               : std::next (i);
      int each = pieces.empty () ? 0 : size / pieces.size ();
      for (size_t i = 0; each && i < pieces.size (); ++i)
        if (pieces[i].kind != content::unknown
            && pieces[i].kind != content::number)
          m_slots[*start + i * each] = { pieces[i], each };
    }
  else if (GET_CODE (dest) == PARALLEL)
    for_each_part (dest, [&] (rtx part) {
      if (XEXP (part, 0))
        write (XEXP (part, 0), {}, {});
    });
  else if (SUBREG_P (dest) || GET_CODE (dest) == STRICT_LOW_PART
           || GET_CODE (dest) == ZERO_EXTRACT)
    write (XEXP (dest, 0), {}, {});
}

void
frame_state::hand_out (rtx x)
{
  m_has_escaped |= x != stack_pointer_rtx && maybe_ne (get_frame_size (), 0)
                   && evaluate (x).stack_offset ().value_or (0)
                          < -conventions ().red_zone;
}

bool
frame_state::reaches_closed_frame (const rtx_insn *insn) const
{
  if (reg (STACK_POINTER_REGNUM).stack_offset () != 0
      || GET_CODE (PATTERN (insn)) == USE
      || GET_CODE (PATTERN (insn)) == CLOBBER || prologue_contains (insn))
    return false;
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (part, array, PATTERN (insn), NONCONST)
    if (rtx x = *part; x && MEM_P (x) && GET_MODE (x) != BLKmode
                       && !MEM_READONLY_P (x)
                       && !reg_mentioned_p (stack_pointer_rtx, x))
      {
        content where = address (x);
        tree object = MEM_EXPR (x) ? get_base_address (MEM_EXPR (x)) : nullptr;
        bool is_static = object && DECL_P (object) && is_global_var (object);
        if (where.stack_offset ().value_or (0) < -conventions ().red_zone
            || (m_has_escaped && where.kind == content::unknown && !is_static))
          return true;
      }
  return false;
}

void
frame_state::execute (const rtx_insn *insn)
{
  calling_conventions abi = conventions ();
  std::vector<std::tuple<rtx, content, std::vector<content>>> writes;
  subrtx_var_iterator::array_type array;
  FOR_EACH_SUBRTX_VAR (part, array, PATTERN (insn), NONCONST)
    if (rtx x = *part;
        x && MEM_P (x)
        && GET_RTX_CLASS (GET_CODE (XEXP (x, 0))) == RTX_AUTOINC)
      {
        rtx base = XEXP (XEXP (x, 0), 0);
        auto step = address_step (XEXP (x, 0), size_of (GET_MODE (x)));
        writes.push_back (
            { base,
              {},
              { step ? plus (evaluate (base), *step) : content () } });
      }

  for_each_part (PATTERN (insn), [&] (rtx part) {
    if (GET_CODE (part) != SET && GET_CODE (part) != CLOBBER)
      return;
    rtx dest = XEXP (part, 0);
    bool to_table = REG_P (dest) && REGNO (dest) == abi.table_pointer;
    std::vector<content> held;
    if (GET_CODE (part) == CLOBBER)
      {
        /* These only tell GCC's passes to keep their distance.  */
        if (to_table || dest == stack_pointer_rtx || MEM_P (dest))
          return;
      }
    else if (rtx source = SET_SRC (part);
             GET_CODE (source) == UNSPEC && MEM_P (dest)
             && abi.table_pointer != INVALID_REGNUM
             && refers_to_regno_p (abi.table_pointer, source))
      held = { reg (abi.table_pointer) };
    else if (GET_CODE (dest) == ZERO_EXTRACT && REG_P (XEXP (dest, 0))
             && !BITS_BIG_ENDIAN && CONST_INT_P (source)
             && CONST_INT_P (XEXP (dest, 1)) && CONST_INT_P (XEXP (dest, 2))
             && evaluate (XEXP (dest, 0)).kind == content::number)
      {
        uint64_t field = zext_hwi (-1, INTVAL (XEXP (dest, 1)))
                         << INTVAL (XEXP (dest, 2));
        held = { evaluate (XEXP (dest, 0)) };
        held[0].offset
            = (held[0].offset & ~field)
              | (UINTVAL (source) << INTVAL (XEXP (dest, 2)) & field);
        dest = XEXP (dest, 0);
      }
    /* The register may first hold the address of its own distant slot.  */
    else if (to_table && !MEM_P (source) && !REG_P (source)
             && evaluate (source).kind != content::number
             && !evaluate (source).stack_offset ())
      held = { { content::table } };
    else
      held = pieces (source, dest);
    if (GET_CODE (part) == SET && MEM_P (dest))
      hand_out (SET_SRC (part));
    if (MEM_P (dest) && !reg_mentioned_p (stack_pointer_rtx, dest)
        && !(frame_pointer_needed
             && reg_mentioned_p (hard_frame_pointer_rtx, dest))
        && all_of (held, [] (const content &c) {
             return c.kind == content::unknown || c.kind == content::number;
           }))
      return;
    writes.push_back (
        { dest, MEM_P (dest) ? address (dest) : content (), held });
  });
  for (auto &[dest, where, held] : writes)
    write (dest, where, held);

  /* A signal may come at any time.  */
  if (auto top = reg (STACK_POINTER_REGNUM).stack_offset ())
    m_slots.erase (m_slots.begin (),
                   m_slots.lower_bound (*top - abi.red_zone));
}

bool
frame_state::meet (const frame_state &other)
{
  bool changed = other.m_has_escaped && !m_has_escaped;
  m_has_escaped |= changed;
  auto narrow = [&] (auto &map, auto held_in, auto theirs) {
    for (auto i = map.begin (); i != map.end ();)
      {
        content &held = held_in (i->second);
        content both = common (held, theirs (i->first));
        changed |= !(both == held);
        held = both;
        i = both.kind == content::unknown ? map.erase (i) : std::next (i);
      }
  };
  narrow (
      m_registers, [] (content &c) -> content & { return c; },
      [&] (unsigned regno) { return other.reg (regno); });
  narrow (
      m_slots, [] (slot_content &s) -> content & { return s.held; },
      [&] (HOST_WIDE_INT offset) { return other.slot (offset); });
  return changed;
}

} // namespace tailor::verify
