/* Reading GCC's prologues and epilogues.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "frame.h"
#include "tailor/analysis/scanning.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

namespace
{

/* The sets of INSN, if it has nothing else but uses and clobbers.  */
std::vector<rtx>
sets_of (const rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  if (GET_CODE (body) == SET)
    return { body };
  std::vector<rtx> sets;
  for (int i = 0; GET_CODE (body) == PARALLEL && i < XVECLEN (body, 0); ++i)
    if (rtx part = XVECEXP (body, 0, i); GET_CODE (part) == SET)
      sets.push_back (part);
    else if (GET_CODE (part) != USE && GET_CODE (part) != CLOBBER)
      return {};
  return sets;
}

/* How far X is above the stack pointer, if that is a constant.  */
std::optional<HOST_WIDE_INT>
stack_offset (rtx x)
{
  poly_int64 offset;
  HOST_WIDE_INT bytes;
  if (strip_offset (x, &offset) != stack_pointer_rtx
      || !offset.is_constant (&bytes))
    return std::nullopt;
  return bytes;
}

/* How SET changes the stack pointer, if that is what it does.  */
std::optional<HOST_WIDE_INT>
stack_step (rtx set)
{
  return SET_DEST (set) == stack_pointer_rtx ? stack_offset (SET_SRC (set))
                                             : std::nullopt;
}

/* Whether REG is a frame pointer that no function's body uses.  */
bool
only_chains_frames (const_rtx reg)
{
  return REG_P (reg) && REGNO (reg) == HARD_FRAME_POINTER_REGNUM
         && fixed_regs[REGNO (reg)] && !global_regs[REGNO (reg)];
}

bool
moves_stack (const rtx_insn *insn)
{
  return CALL_P (insn) ? set_of (stack_pointer_rtx, PATTERN (insn)) != NULL_RTX
                       : effects (insn).defs.contains (STACK_POINTER_REGNUM);
}

/* The pieces of a register that GCC's notes on INSN name, which stores it in
   SLOT, with their offsets there.  */
std::vector<std::pair<rtx, poly_int64>>
unwind_pieces (const rtx_insn *insn, rtx slot, rtx reg)
{
  rtx note = find_reg_note (insn, REG_FRAME_RELATED_EXPR, NULL_RTX);
  if (!note || GET_CODE (XEXP (note, 0)) != PARALLEL)
    return { { reg, 0 } };
  std::vector<std::pair<rtx, poly_int64>> pieces;
  poly_int64 start, offset;
  strip_offset (XEXP (slot, 0), &start);
  for (int i = 0; i < XVECLEN (XEXP (note, 0), 0); ++i)
    if (rtx set = XVECEXP (XEXP (note, 0), 0, i);
        GET_CODE (set) == SET && MEM_P (SET_DEST (set)))
      {
        strip_offset (XEXP (SET_DEST (set), 0), &offset);
        pieces.emplace_back (SET_SRC (set), offset - start);
      }
  return pieces;
}

class frame_reader
{
public:
  bool read_prologue (rtx_insn *insn);
  bool read_epilogue (rtx_insn *insn) const;
  bool read_fixed_frame ();
  bool find_record ();
  void place_slots ();

  frame_code code;

private:
  bool read_save (const rtx_insn *insn, rtx set, HOST_WIDE_INT size);
  bool mentions_saved (const_rtx x) const;
  bool is_restore (const rtx_insn *insn) const;
  bool take_saves_and_restores ();

  /* Each slot's distance below the incoming stack pointer.  */
  std::vector<HOST_WIDE_INT> m_depths;
  /* That of the place to which the frame pointer is set.  */
  std::optional<HOST_WIDE_INT> m_record_depth;
};

/* Read SET, of INSN, before which the frame has SIZE.  */
bool
frame_reader::read_save (const rtx_insn *insn, rtx set, HOST_WIDE_INT size)
{
  rtx slot = SET_DEST (set), reg = SET_SRC (set);
  if (!RTX_FRAME_RELATED_P (insn) || !MEM_P (slot) || !REG_P (reg)
      || !GET_MODE_SIZE (GET_MODE (slot)).is_constant ()
      || !(is_callee_saved (REGNO (reg)) || only_chains_frames (reg)
           || machine ().is_link_register (REGNO (reg))))
    return false;

  rtx address = XEXP (slot, 0);
  bool is_push = GET_CODE (address) == PRE_DEC;
  bool steps = is_push || GET_CODE (address) == PRE_MODIFY;
  auto offset = stack_offset (
      is_push ? plus_constant (Pmode, XEXP (address, 0),
                               -GET_MODE_SIZE (GET_MODE (slot)))
      : steps ? XEXP (address, 1)
              : address);
  if (!offset)
    return false;
  if (steps)
    {
      code.size -= *offset;
      code.style = is_push ? save_style::pushes : save_style::pairs;
    }

  /* GCC may save one register on several paths.  */
  for (size_t i = 0; i < m_depths.size (); ++i)
    if (reg_overlap_mentioned_p (reg, code.saves[i].reg))
      return crtl->shrink_wrapped_separate && m_depths[i] == size - *offset
             && rtx_equal_p (reg, code.saves[i].reg);
  code.saves.push_back ({ reg, slot, unwind_pieces (insn, slot, reg) });
  m_depths.push_back (size - *offset);
  return true;
}

bool
frame_reader::read_prologue (rtx_insn *insn)
{
  const std::vector<rtx> sets = sets_of (insn);
  const HOST_WIDE_INT size = code.size;
  if (sets.size () == 1 && only_chains_frames (SET_DEST (sets[0])))
    {
      auto offset = stack_offset (SET_SRC (sets[0]));
      return offset && !std::exchange (m_record_depth, size - *offset);
    }
  int stores = 0;
  for (rtx set : sets)
    if (auto step = stack_step (set); step && *step < 0)
      code.size -= *step;
    else if (!read_save (insn, set, size))
      return false;
    else if (++stores == 2)
      code.style = save_style::pairs;
  return !sets.empty () && stores <= 2;
}

bool
frame_reader::read_epilogue (rtx_insn *insn) const
{
  auto is_saved = [&] (rtx reg) {
    return any_of (code.saves, [&] (const saved_register &save) {
      return rtx_equal_p (save.reg, reg);
    });
  };
  /* The exit block keeps the return address alive without this.  */
  if (rtx body = PATTERN (insn); GET_CODE (body) == USE)
    return code.style == save_style::pairs && is_saved (XEXP (body, 0));
  const std::vector<rtx> sets = sets_of (insn);
  return !sets.empty () && all_of (sets, [&] (rtx set) {
    return stack_step (set)
           || (MEM_P (SET_SRC (set)) && is_saved (SET_DEST (set)));
  });
}

/* Mark the two halves of any record.  Return whether the frame pointer is
   either left alone or pointed at its old value and the return address.  */
bool
frame_reader::find_record ()
{
  int halves = 0;
  for (size_t i = 0; i < m_depths.size (); ++i)
    {
      saved_register &save = code.saves[i];
      bool is_first = only_chains_frames (save.reg);
      save.is_in_record
          = is_first ? m_record_depth == m_depths[i]
                     : m_record_depth == m_depths[i] + UNITS_PER_WORD
                           && machine ().is_link_register (REGNO (save.reg));
      if (is_first && !save.is_in_record)
        return false;
      halves += save.is_in_record;
    }
  if (!m_record_depth)
    return !code.record_keeper;
  return halves == 2 && code.record_keeper && code.style == save_style::pairs;
}

bool
frame_reader::mentions_saved (const_rtx x) const
{
  return any_of (code.saves, [&] (const saved_register &save) {
    return any_of (parts_of (x), [&] (const_rtx part) {
      return REG_P (part) && reg_overlap_mentioned_p (save.reg, part);
    });
  });
}

/* Whether INSN only loads a saved register from its slot.  */
bool
frame_reader::is_restore (const rtx_insn *insn) const
{
  rtx set = PATTERN (insn);
  return epilogue_contains (insn) && GET_CODE (set) == SET
         && any_of (code.saves, [&] (const saved_register &save) {
              return rtx_equal_p (SET_DEST (set), save.reg)
                     && rtx_equal_p (SET_SRC (set), save.slot);
            });
}

/* List the plain saves and restores of a fixed frame.  Return whether the rest
   of its code, and of the unwind notes, has nothing to do with them.  */
bool
frame_reader::take_saves_and_restores ()
{
  const solution<bool> is_open = find_frames ();
  insn_set taken;
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (is_open.in[bb] && prologue_contains (insn)
          && GET_CODE (PATTERN (insn)) == SET
          && REG_P (SET_SRC (PATTERN (insn)))
          && !fixed_regs[REGNO (SET_SRC (PATTERN (insn)))]
          && read_save (insn, PATTERN (insn), code.size))
        taken.insert (insn);
  place_slots ();

  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        if (is_open.out[bb] && is_restore (insn))
          taken.insert (insn);
        if (closes_frame (insn) || !NONJUMP_INSN_P (insn))
          continue;
        if (!taken.count (insn) && prologue_epilogue_contains (insn)
            && mentions_saved (PATTERN (insn)))
          return false;
        for (rtx note = REG_NOTES (insn); note; note = XEXP (note, 1))
          if (REG_NOTE_KIND (note) == REG_CFA_RESTORE
              && mentions_saved (XEXP (note, 0)) != bool (taken.count (insn)))
            return false;
      }
  code.insns.assign (taken.begin (), taken.end ());
  return true;
}

/* Read a frame of which only the saves can move.  It must be opened by one
   insn, and closed by one at each exit.  */
bool
frame_reader::read_fixed_frame ()
{
  std::vector<std::pair<rtx_insn *, HOST_WIDE_INT>> steps;
  for (basic_block bb : reverse_postorder ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (moves_stack (insn))
        {
          steps.emplace_back (insn, 0);
          for (rtx set : sets_of (insn))
            steps.back ().second += stack_step (set).value_or (0);
        }
  if (steps.empty ())
    return true;
  code.size = -steps[0].second;
  if (code.size <= 0 || !opens_frame (steps[0].first)
      || !std::all_of (steps.begin () + 1, steps.end (), [&] (auto step) {
           return closes_frame (step.first) && step.second == code.size;
         }))
    return false;
  code.is_fixed = take_saves_and_restores ();
  code.size = 0;
  return code.is_fixed;
}

void
frame_reader::place_slots ()
{
  for (size_t i = 0; i < m_depths.size (); ++i)
    code.saves[i].slot = gen_frame_mem (
        GET_MODE (code.saves[i].reg),
        plus_constant (Pmode, stack_pointer_rtx, code.size - m_depths[i]));
}

} // namespace

HOST_WIDE_INT
saved_register::offset () const { return *stack_offset (XEXP (slot, 0)); }

bool
only_frees_stack (const rtx_insn *insn)
{
  rtx set = NONJUMP_INSN_P (insn) ? single_set (insn) : NULL_RTX;
  return set && RTX_FRAME_RELATED_P (insn)
         && stack_step (set).value_or (0) > 0;
}

rtx
memory_barrier ()
{
  return gen_rtx_CLOBBER (VOIDmode,
                          gen_frame_mem (BLKmode, gen_rtx_SCRATCH (Pmode)));
}

bool
is_memory_barrier (const rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  return (GET_CODE (body) == CLOBBER || GET_CODE (body) == SET)
         && MEM_P (XEXP (body, 0)) && GET_MODE (XEXP (body, 0)) == BLKmode;
}

const char *
why_frame_is_pinned ()
{
  if (!flag_shrink_wrap || !flag_shrink_wrap_separate)
    return "shrink-wrapping is turned off";
  if (crtl->profile || flag_split_stack || crtl->patch_area_size
      || flag_stack_clash_protection || flag_stack_check)
    return "the function's entry is instrumented";
  return nullptr;
}

void
split_at_fixed_frame ()
{
  if (!traits ().has_fixed_frame)
    return;
  for (rtx_insn *insn : all_insns ())
    if (opens_frame (insn) || closes_frame (insn))
      split_block (BLOCK_FOR_INSN (insn),
                   opens_frame (insn) ? insn : PREV_INSN (insn));
}

frame_code
read_frame_code (const insn_set &others)
{
  frame_reader reader;
  frame_code &code = reader.code;
  auto refuse = [&] (const char *reason) {
    code.refusal = reason;
    return code;
  };
  if (frame_pointer_needed)
    return refuse ("the function has a frame pointer");
  if (traits ().has_fixed_frame)
    return reader.read_fixed_frame () && can_emit (code)
               ? code
               : refuse ("the frame is set up in an unusual way");

  basic_block prologue = nullptr;
  for (basic_block bb : reverse_postorder ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        if (others.count (insn))
          continue;
        bool opens = prologue_contains (insn),
             closes = !opens && epilogue_contains (insn);
        const HOST_WIDE_INT size = code.size;
        if ((opens || closes) && find_reg_note (insn, REG_ARGS_SIZE, NULL_RTX))
          return refuse ("the frame is set up along with a call's arguments");
        if ((opens || closes) && is_memory_barrier (insn))
          {
            code.insns.push_back (insn);
            if (any_of (parts_of (PATTERN (insn)), only_chains_frames))
              code.record_keeper = PATTERN (insn);
          }
        else if ((opens && reader.read_prologue (insn))
                 || (closes && reader.read_epilogue (insn)))
          {
            code.insns.push_back (insn);
            /* GCC places single saves only where the whole frame is open.  */
            if (opens && prologue && prologue != bb
                && (!crtl->shrink_wrapped_separate || code.size != size))
              return refuse ("the prologue is in several parts");
            prologue = opens && !prologue ? bb : prologue;
          }
        else if (RTX_FRAME_RELATED_P (insn) || moves_stack (insn)
                 || ((opens || closes) && NONJUMP_INSN_P (insn)
                     && is_real (insn) && !machine ().is_plain_setup (insn)))
          return refuse ("the frame is set up in an unusual way");
      }
  if (!reader.find_record ())
    return refuse ("the frame is set up in an unusual way");
  reader.place_slots ();
  return can_emit (code) ? code : refuse ("the frame is too large");
}

} // namespace tailor
