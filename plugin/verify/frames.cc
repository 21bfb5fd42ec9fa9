/* The checker of frames.

   A forward dataflow problem over the final insns finds what each register and
   stack slot holds on every path.  Then:

     1. at each return and tail call, the stack pointer, the return address and
        the callee-saved registers hold what they did on entry;
     2. at each call the stack pointer is aligned;
     3. the table pointer ($gp) is valid wherever it is read.  It survives a
        call only if this checker has seen that the callee keeps it;
     4. at each insn, the unwind table gives the right frame address, and each
        callee-saved register is where the table says;
     5. once the frame is closed, nothing is read or written through a pointer
        that may point into it.

   An insn and its delay slot share one row of the table.  For a call that row
   must describe the state after the slot, since that is what the callee's
   unwinder finds; for a jump or a tail call, the state before it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/conventions.h"
#include "frame-state.h"
#include "checkers.h"
#include "unwind.h"

namespace tailor::verify
{

namespace
{

/* The names of the functions written so far that return with a
   valid table pointer if they are called with one.  */
std::set<std::string, std::less<>> keepers;

/* What is known of the function whose address X is made from, if any.  */
content
function_in (rtx x)
{
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (part, array, x, ALL)
    if (*part && SYMBOL_REF_P (*part) && keepers.count (XSTR (*part, 0)))
      return { content::keeper };
  return {};
}

class frame_checker
{
public:
  frame_checker ();

  std::optional<fault> found;
  bool keeps_table = true;
  tableless_calls calls;

private:
  void follow (rtx_insn *insn, frame_state state);
  void reach (destination to, const rtx_insn *from, const frame_state &state);
  void execute (rtx_insn *insn, frame_state &state);
  void call (const bundle &b, const rtx_insn *whole, frame_state &state);
  void check_exit (const rtx_insn *insn, const frame_state &state);
  void check_row (const rtx_insn *insn, const frame_state &state);
  void need_table (const rtx_insn *insn, const frame_state &state);
  void fail (const rtx_insn *insn, const std::string &what);

  const unsigned m_table = conventions ().table_pointer;
  const std::vector<unsigned> m_preserved = preserved_registers ();
  const decltype (read_unwind_table ()) m_rows = read_unwind_table ();
  /* The insns that follow a label, each with its place in the function.  */
  std::unordered_map<const rtx_insn *, int> m_joins;
  std::map<int, std::pair<rtx_insn *, frame_state>> m_states;
  std::set<int> m_pending;
};

/* States only ever lose knowledge, so a check that fails on the way to the
   fixed point fails there too.  */
frame_checker::frame_checker ()
{
  bool labelled = true;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (LABEL_P (insn))
      labelled = true;
    else if (NONDEBUG_INSN_P (insn) && std::exchange (labelled, false))
      m_joins.emplace (insn, m_joins.size ());

  reach (function_entry (), nullptr, frame_state ());
  for (int next = 0; !m_pending.empty () && !found;)
    {
      auto first = m_pending.lower_bound (next);
      next = first == m_pending.end () ? *m_pending.begin () : *first;
      m_pending.erase (next);
      auto &[insn, state] = m_states.at (next++);
      follow (insn, state);
    }
}

void
frame_checker::fail (const rtx_insn *insn, const std::string &what)
{
  if (!found)
    found = { insn, what };
}

void
frame_checker::reach (destination to, const rtx_insn *from,
                      const frame_state &state)
{
  if (to.returns)
    check_exit (from, state);
  if (!to.insn)
    return;
  int index = m_joins.at (to.insn);
  auto [entry, is_new] = m_states.try_emplace (index, to.insn, state);
  if (is_new || entry->second.second.meet (state))
    m_pending.insert (index);
}

void
frame_checker::need_table (const rtx_insn *insn, const frame_state &state)
{
  if (state.reg (m_table).kind != content::table)
    fail (insn, name_of (m_table) + " may not point at the table of globals");
}

void
frame_checker::execute (rtx_insn *insn, frame_state &state)
{
  rtx set = m_table == INVALID_REGNUM ? NULL_RTX : single_set (insn);
  rtx dest = set && REG_P (SET_DEST (set)) ? SET_DEST (set) : NULL_RTX;
  if (dest && REGNO (dest) == m_table)
    {
      /* A late set-up works from the function's own address.  */
      if (rtx source = SET_SRC (set); GET_CODE (source) == ASM_OPERANDS)
        for (int i = 0; i < ASM_OPERANDS_INPUT_LENGTH (source); ++i)
          if (rtx input = ASM_OPERANDS_INPUT (source, i);
              REG_P (input)
              && !(state.reg (REGNO (input))
                   == content{ content::incoming, REGNO (input) }))
            fail (insn, name_of (REGNO (input))
                            + " has lost the address of the function");
    }
  else if (m_table != INVALID_REGNUM && reads_table_pointer (insn))
    need_table (insn, state);
  if (state.reaches_closed_frame (insn))
    fail (insn, "the frame may be used after it is closed");
  state.execute (insn);
  if (content callee = dest ? function_in (SET_SRC (set)) : content ();
      callee.kind != content::unknown)
    state.set_reg (REGNO (dest), callee);
}

void
frame_checker::call (const bundle &b, const rtx_insn *whole,
                     frame_state &state)
{
  rtx_insn *insn = b.head;
  rtx call = get_call_rtx_from (insn);
  rtx target = call ? XEXP (XEXP (call, 0), 0) : const0_rtx;
  rtx note = find_reg_note (insn, REG_CALL_DECL, NULL_RTX);
  const char *entry = hidden_call_target (insn);
  content callee
      = REG_P (target) ? state.evaluate (target) : function_in (target);
  bool keeps
      = entry
            ? keepers.count (entry)
            : callee.kind == content::keeper
                  || (note
                      && function_in (XEXP (note, 0)).kind == content::keeper);
  if (SIBLING_CALL_P (insn))
    check_row (whole, state);
  for (rtx_insn *slot : b.slots)
    execute (slot, state);
  if (!SIBLING_CALL_P (insn))
    check_row (whole, state);

  if (m_table != INVALID_REGNUM && state.reg (m_table).kind != content::table)
    calls.insert (insn);
  /* A lazily bound call needs it.  The checker of calls knows the others.  */
  if (m_table != INVALID_REGNUM && !keeps && !entry
      && find_regno_fusage (insn, USE, m_table))
    need_table (insn, state);
  if (m_table != INVALID_REGNUM && !keeps)
    state.set_reg (m_table, {});
  if (SIBLING_CALL_P (insn))
    return check_exit (insn, state);
  if (auto top = state.reg (STACK_POINTER_REGNUM).stack_offset ();
      top
      && (*top - INCOMING_FRAME_SP_OFFSET) % (STACK_BOUNDARY / BITS_PER_UNIT)
             != 0)
    fail (insn, "the stack pointer is not aligned at the call");

  for (rtx link = CALL_INSN_FUNCTION_USAGE (insn); link; link = XEXP (link, 1))
    if (GET_CODE (XEXP (link, 0)) == USE)
      state.hand_out (XEXP (XEXP (link, 0), 0));
  function_abi abi = insn_callee_abi (insn);
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    if (regno != m_table && regno != conventions ().saved_fixed_register
        && abi.clobbers_full_reg_p (regno))
      state.set_reg (regno, {});
  state.execute (insn);
}

void
frame_checker::follow (rtx_insn *insn, frame_state state)
{
  for (;;)
    {
      bundle b (insn);
      if (CALL_P (b.head))
        call (b, insn, state);
      else
        {
          check_row (insn, state);
          execute (b.head, state);
        }

      if (!b.targets.empty ())
        {
          frame_state taken = state;
          if (JUMP_P (b.head))
            for (rtx_insn *slot : b.slots)
              if (b.runs (slot, true))
                execute (slot, taken);
          /* The unwinder drops pushed arguments, and knows no table.  */
          if (!JUMP_P (b.head))
            {
              taken.set_reg (m_table, {});
              if (rtx size = find_reg_note (b.head, REG_ARGS_SIZE, NULL_RTX))
                taken.set_reg (
                    STACK_POINTER_REGNUM,
                    state.evaluate (plus_constant (Pmode, stack_pointer_rtx,
                                                   get_args_size (size))));
            }
          for (destination to : b.targets)
            reach (to, b.head, taken);
        }
      if (!b.falls_through || found)
        return;
      if (JUMP_P (b.head))
        for (rtx_insn *slot : b.slots)
          if (b.runs (slot, false))
            execute (slot, state);

      destination next = after (insn);
      if (!next.insn || m_joins.count (next.insn))
        return reach (next, insn, state);
      insn = next.insn;
    }
}

void
frame_checker::check_exit (const rtx_insn *insn, const frame_state &state)
{
  if (state.reg (STACK_POINTER_REGNUM).stack_offset () != 0)
    fail (insn, "the stack pointer is not restored at the exit");
  for (unsigned regno : m_preserved)
    if (!(state.reg (regno) == content{ content::incoming, regno }))
      fail (insn, name_of (regno) + " is not restored at the exit");
  content::kind_type table = state.reg (m_table).kind;
  keeps_table
      &= table == content::table || table == content::table_or_incoming;
}

void
frame_checker::check_row (const rtx_insn *insn, const frame_state &state)
{
  auto entry = m_rows.find (insn);
  if (entry == m_rows.end () || entry->second->cfa_register == INVALID_REGNUM
      || get_attr_min_length (const_cast<rtx_insn *> (insn)) == 0)
    return;
  const unwind_row &row = *entry->second;
  HOST_WIDE_INT cfa = INCOMING_FRAME_SP_OFFSET;
  if (state.reg (row.cfa_register).stack_offset () != cfa - row.cfa_offset)
    fail (insn, "the unwind table has the wrong frame address");
  for (unsigned regno : m_preserved)
    for (int part = 0, parts = columns_of (regno); part < parts; ++part)
      {
        unwind_rule rule = row.rule_for (regno, part);
        int offset = column_size (regno)
                     * (WORDS_BIG_ENDIAN ? parts - 1 - part : part);
        content held = rule.kind == unwind_rule::in_frame
                           ? state.slot (cfa + rule.where - offset)
                           : state.reg (rule.where);
        if (!(held == content{ content::incoming, regno }))
          fail (insn, std::string ("the unwind table has ")
                          + (parts == 1 ? ""
                             : part     ? "the high word of "
                                        : "the low word of ")
                          + name_of (regno) + " in the wrong place");
      }
}

/* Whether JUMP returns through a library routine, which pops the frame
   although the RTL does not say so.  */
bool
returns_out_of_line (const rtx_insn *jump)
{
  bool names_routine = false;
  if (returnjump_p (jump))
    for_each_part (PATTERN (jump), [&] (rtx part) {
      names_routine |= GET_CODE (part) == USE && SYMBOL_REF_P (XEXP (part, 0));
    });
  return names_routine;
}

/* Whether the current function's frame follows rules that are not modelled
   here.  */
bool
has_special_frame ()
{
  tree decl = current_function_decl;
  for (const char *name :
       { "naked", "interrupt", "no_caller_saved_registers" })
    if (lookup_attribute (name, DECL_ATTRIBUTES (decl))
        || lookup_attribute (name, TYPE_ATTRIBUTES (TREE_TYPE (decl))))
      return true;
  for (rtx_insn *insn : all_insns ())
    if (find_reg_note (bundle (insn).head, REG_NON_LOCAL_GOTO, NULL_RTX)
        || returns_out_of_line (bundle (insn).head))
      return true;
  return !conventions ().frame_is_explicit || crtl->calls_eh_return
         || crtl->has_nonlocal_goto || crtl->stack_realign_needed
         || flag_stack_check || flag_stack_clash_protection
         || flag_split_stack;
}

} // namespace

std::optional<fault>
check_frames (tableless_calls &calls)
{
  if (has_special_frame ())
    return std::nullopt;
  std::vector<const char *> names;
  if (decl_binds_to_current_def_p (current_function_decl))
    names.push_back (XSTR (XEXP (DECL_RTL (current_function_decl), 0), 0));

  /* For the sake of recursion, first suppose that it keeps the pointer.  */
  keepers.insert (names.begin (), names.end ());
  auto checker = std::make_unique<frame_checker> ();
  if (!checker->found && !checker->keeps_table)
    {
      for (const char *name : names)
        keepers.erase (name);
      if (conventions ().table_pointer != INVALID_REGNUM)
        checker = std::make_unique<frame_checker> ();
    }
  calls = std::move (checker->calls);
  return checker->found;
}

} // namespace tailor::verify
