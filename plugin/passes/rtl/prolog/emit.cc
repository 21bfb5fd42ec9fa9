/* Writing the parts of a prologue or an epilogue anew, in the target's style.

        push	%rbx		stp	x29,x30,[sp,-48]!
        push	%rbp		stp	x19,x20,[sp,16]
        sub	$24,%rsp	mov	x29,sp

   Saves that share an edge with the opening of the frame do some or all of the
   opening, if their slots allow it.  Every insn gets notes that say what it
   does, as GCC's own reading of a push holds only in a first prologue.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "frame.h"
#include "tailor/rtl/changes.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

/* One insn of an entry.  An exit has its inverse.  */
struct frame_step
{
  save_list saves;
  /* How far it lowers the stack pointer.  A first save is then at the top.  */
  HOST_WIDE_INT size = 0;
  bool is_push = false;
};

rtx
stack_plus (HOST_WIDE_INT offset)
{
  return plus_constant (Pmode, stack_pointer_rtx, offset);
}

/* Where STEP puts SAVE, from the stack pointer that the step leaves.  */
HOST_WIDE_INT
place_of (const frame_step &step, const saved_register *save)
{
  return save->offset () - (step.size ? step.saves[0]->offset () : 0);
}

/* The pattern that does STEP, or that UNDOES it.  */
rtx
pattern_of (const frame_step &step, bool undoes)
{
  const HOST_WIDE_INT change = undoes ? step.size : -step.size;
  if (step.saves.empty ())
    return machine ().stack_step (change);
  rtx sp = stack_pointer_rtx;
  std::vector<rtx> sets;
  if (step.size && step.saves.size () > 1)
    sets.push_back (gen_rtx_SET (sp, stack_plus (change)));
  for (const saved_register *save : step.saves)
    {
      rtx address = stack_plus (place_of (step, save) + (undoes ? 0 : change));
      if (step.is_push)
        address = gen_rtx_fmt_e (undoes ? POST_INC : PRE_DEC, Pmode, sp);
      else if (step.size && step.saves.size () == 1)
        address = gen_rtx_fmt_ee (undoes ? POST_MODIFY : PRE_MODIFY, Pmode, sp,
                                  stack_plus (change));
      rtx slot = gen_frame_mem (GET_MODE (save->reg), address);
      sets.push_back (undoes ? gen_rtx_SET (save->reg, slot)
                             : gen_rtx_SET (slot, save->reg));
    }
  return sets.size () == 1
             ? sets[0]
             : gen_rtx_PARALLEL (VOIDmode,
                                 gen_rtvec_v (sets.size (), sets.data ()));
}

bool
is_possible (const frame_step &step)
{
  return make_insn (pattern_of (step, false))
         && make_insn (pattern_of (step, true));
}

bool
can_pair (const saved_register *low, const saved_register *high)
{
  machine_mode mode = GET_MODE (low->reg);
  return mode == GET_MODE (high->reg)
         && low->is_in_record == high->is_in_record
         && known_eq (high->offset () - low->offset (), GET_MODE_SIZE (mode))
         && is_possible ({ { low, high } });
}

/* The steps of an entry.  Those that lower the stack pointer come first.  */
std::vector<frame_step>
plan (const frame_code &code, bool opens, save_list saves)
{
  std::vector<frame_step> steps;
  HOST_WIDE_INT left = opens ? code.size : 0;
  if (code.style != save_style::stores)
    boost::sort (
        saves, [] (auto *a, auto *b) { return a->offset () < b->offset (); });
  for (; code.style == save_style::pushes && left && !saves.empty ();
       saves.pop_back (), left -= UNITS_PER_WORD)
    {
      frame_step push = { { saves.back () }, UNITS_PER_WORD, true };
      if (saves.back ()->offset () != left - UNITS_PER_WORD
          || GET_MODE (saves.back ()->reg) != word_mode || !is_possible (push))
        break;
      steps.push_back (push);
    }

  std::vector<frame_step> stores;
  for (const saved_register *save : saves)
    if (code.style == save_style::pairs && !stores.empty ()
        && stores.back ().saves.size () == 1
        && can_pair (stores.back ().saves[0], save))
      stores.back ().saves.push_back (save);
    else
      stores.push_back ({ { save } });

  if (left && code.style == save_style::pairs && !saves.empty ()
      && saves[0]->offset () == 0 && is_possible ({ stores[0].saves, left }))
    stores[0].size = left;
  else if (left)
    steps.push_back ({ {}, left });
  boost::copy (stores, std::back_inserter (steps));
  return steps;
}

/* GCC reads the note that is added last first.  */
void
add_unwind_note (rtx_insn *insn, reg_note kind, rtx what)
{
  RTX_FRAME_RELATED_P (insn) = 1;
  add_reg_note (insn, kind, what);
}

void
note_stack_change (rtx_insn *insn, HOST_WIDE_INT change)
{
  if (change)
    add_unwind_note (insn, REG_CFA_ADJUST_CFA,
                     gen_rtx_SET (stack_pointer_rtx, stack_plus (change)));
}

void
emit_step (const frame_step &step)
{
  rtx_insn *insn = emit_insn (pattern_of (step, false));
  for (const saved_register *save : step.saves)
    for (auto [piece, offset] : save->pieces)
      add_unwind_note (
          insn, REG_CFA_OFFSET,
          gen_rtx_SET (gen_frame_mem (GET_MODE (piece),
                                      stack_plus (place_of (step, save)
                                                  + offset.to_constant ())),
                       piece));
  note_stack_change (insn, -step.size);
}

/* The two halves of the record of CODE, in order, if it has one.  */
save_list
record_of (const frame_code &code)
{
  save_list record;
  for (const saved_register &save : code.saves)
    if (save.is_in_record)
      record.push_back (&save);
  if (!record.empty () && record[0]->offset () > record[1]->offset ())
    boost::reverse (record);
  return record;
}

rtx
chaining (const save_list &record)
{
  return gen_rtx_SET (record[0]->reg, stack_plus (record[0]->offset ()));
}

} // namespace

bool
can_emit (const frame_code &code)
{
  /* Alone, the restore of a frame pointer that nothing reads is deleted.  */
  save_list record = record_of (code);
  return all_of (code.saves,
                 [] (auto &save) { return is_possible ({ { &save } }); })
         && (code.size == 0 || is_possible ({ {}, code.size }))
         && (record.empty ()
             || (can_pair (record[0], record[1])
                 && make_insn (chaining (record))));
}

void
arrange_slots (frame_code &code, const std::vector<size_t> &order)
{
  if (code.style == save_style::stores)
    return;
  for (auto first = order.begin (); first != order.end (); ++first)
    for (auto later = first + 1; later != order.end (); ++later)
      if (saved_register &a = code.saves[*first], &b = code.saves[*later];
          !a.is_in_record && !b.is_in_record
          && GET_MODE (a.reg) == GET_MODE (b.reg)
          && (b.offset () > a.offset ()) == (code.style == save_style::pushes))
        std::swap (a.slot, b.slot);
}

void
emit_entry (const frame_code &code, bool opens, const save_list &saves)
{
  const std::vector<frame_step> steps = plan (code, opens, saves);
  for (size_t i = 0; i < steps.size (); ++i)
    {
      emit_step (steps[i]);
      if (steps[i].size && (i + 1 == steps.size () || !steps[i + 1].size))
        emit_insn (memory_barrier ());
    }
  if (opens && code.record_keeper)
    {
      emit_insn (chaining (record_of (code)));
      emit_insn (copy_rtx (code.record_keeper));
    }
}

void
emit_exit (const frame_code &code, bool closes, const save_list &saves)
{
  std::vector<frame_step> steps = plan (code, closes, saves);
  auto stores = boost::find_if (steps, [] (auto &s) { return !s.size; });
  const bool moves = stores != steps.begin ();
  /* While its slot lasts, the unwinder may go on finding a register there.  */
  save_list unnoted;
  auto undo = [&] (const frame_step &step) {
    rtx_insn *insn = emit_insn (pattern_of (step, true));
    note_stack_change (insn, step.size);
    boost::copy (step.saves, std::back_inserter (unnoted));
    if (step.size || !moves)
      for (const saved_register *save : std::exchange (unnoted, {}))
        for (auto [piece, offset] : save->pieces)
          add_unwind_note (insn, REG_CFA_RESTORE, piece);
  };
  std::for_each (stores, steps.end (), undo);
  if (moves)
    emit_insn (memory_barrier ());
  std::for_each (std::make_reverse_iterator (stores), steps.rend (), undo);
}

} // namespace tailor
