/* Keeping sums of products in the multiplier's own pair of registers.

     1:	mtlo	$2				mtlo	$2
        mthi	$3				mthi	$3
        madd	$8,$9		=>	     1:	madd	$8,$9
        mflo	$2				bne	$4,$5,1b
        mfhi	$3				mflo	$2
        bne	$4,$5,1b			mfhi	$3

   A step is an insn that makes a double word with the multiplier, and a chain
   is a run of steps each of which adds to the one before.  The allocator gives
   a sum general registers throughout if it needs them anywhere, or if another
   chain overlaps it, and then copies it in and out at each step.  This runs
   between the first scheduler and the allocator.  It gives a loop's sum a
   pseudo of its own, brings the steps of each chain together, and takes a
   finished sum out as two words, which need no pair of registers.

     1. A step moves only down its block, and past nothing that changes its
        operands or names its result.
     2. Nothing reads a sum within a chain but the addition of the next step.
     3. The accumulator itself is named only in adjacent insns, so the
   allocator is still free to use it anywhere else.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops/loops.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/changes.h"
#include "tailor/rtl/effects.h"
#include "tailor/target/inline-asm.h"

namespace tailor
{

namespace
{

/* The insns that copy a sum in and out again.  */
constexpr int round_trip = 4;
/* How many more operands may be live at once because steps have moved, and
   how far one may move.  */
constexpr int max_waiting = 12, max_distance = 200;

bool
is_sum (const_rtx x)
{
  return x && REG_P (x) && !HARD_REGISTER_P (x) && GET_MODE (x) == DImode;
}

bool
is_step (rtx_insn *insn)
{
  return NONJUMP_INSN_P (insn) && GET_CODE (PATTERN (insn)) == SET
         && is_sum (SET_DEST (PATTERN (insn))) && !is_opaque_asm (insn)
         && machine ().uses_accumulator (insn);
}

rtx &
result_of (rtx_insn *step)
{
  return SET_DEST (PATTERN (step));
}

/* Where STEP names the sum that it adds to, or null.  */
rtx *
addend_of (rtx_insn *step)
{
  rtx value = SET_SRC (PATTERN (step));
  for (int i = 0; i < 2 && BINARY_P (value); ++i)
    if (is_sum (XEXP (value, i)))
      return &XEXP (value, i);
  return nullptr;
}

/* The sum that LOOP carries and that only its steps read, if they are all that
   needs the accumulator there.  */
rtx
lone_sum (const loop_scope &loops, class loop *loop)
{
  std::vector<rtx_insn *> steps, others;
  for (basic_block bb : loops.blocks (loop))
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (is_step (insn) && addend_of (insn))
        steps.push_back (insn);
      else if (machine ().uses_accumulator (insn))
        return NULL_RTX;
      else
        others.push_back (insn);
  rtx sum = NULL_RTX;
  for (rtx_insn *step : steps)
    if (rtx addend = *addend_of (step);
        bitmap_bit_p (DF_LR_IN (loop->header), REGNO (addend)))
      {
        if (sum && sum != addend)
          return NULL_RTX;
        sum = addend;
      }
  auto is_other_use = [&] (rtx_insn *insn) {
    rtx set = single_set (insn);
    return reg_mentioned_p (sum, PATTERN (insn))
           && !(set && is_sum (SET_DEST (set)) && is_sum (SET_SRC (set)));
  };
  auto sets_sum = [&] (rtx_insn *insn) { return reg_set_p (sum, insn); };
  return sum && (any_of (steps, sets_sum) || any_of (others, sets_sum))
                 && none_of (others, is_other_use)
             ? sum
             : NULL_RTX;
}

void
give_loops_own_sums ()
{
  {
    loop_scope loops;
    for (class loop *loop : loops.innermost ())
      {
        rtx sum = lone_sum (loops, loop);
        std::vector<edge> ins = loops.entrances (loop),
                          outs = loops.exits (loop);
        if (!sum || !all_of (ins, is_plain) || !all_of (outs, is_plain)
            || !optimize_loop_for_speed_p (loop)
            || !approve (
                loops.where (loop),
                round_trip * (frequency (loop->header) - loops.entries (loop)),
                "keeps a sum in the accumulator throughout a loop"))
          continue;
        rtx own = gen_reg_rtx (DImode);
        for (basic_block bb : loops.blocks (loop))
          for (rtx_insn *insn : insns_of (bb))
            if (reg_mentioned_p (sum, PATTERN (insn))
                || reg_mentioned_p (sum, REG_NOTES (insn)))
              {
                PATTERN (insn) = replace_rtx (PATTERN (insn), sum, own);
                drop_value_notes (insn);
                df_insn_rescan (insn);
              }
        /* An edge out of one loop may lead into another.  */
        for (edge e : ins)
          insert_insn_on_edge (gen_move_insn (own, sum), e);
        for (edge e : outs)
          if (bitmap_bit_p (DF_LR_IN (e->dest), REGNO (sum)))
            {
              rtx_insn *later = std::exchange (e->insns.r, nullptr);
              insert_insn_on_edge (gen_move_insn (sum, own), e);
              if (later)
                insert_insn_on_edge (later, e);
            }
      }
  }
  commit_edge_insertions ();
}

/* Brings together the steps of the chains of one block.  */
class chain_gatherer
{
public:
  explicit chain_gatherer (basic_block bb) : m_bb (bb) {}
  void run ();

private:
  rtx_insn *adjoin_previous (rtx_insn *step);
  void isolate (const std::vector<rtx_insn *> &chain);

  basic_block m_bb;
  /* For each insn, the operands that wait across it for a step that moved.  */
  std::map<rtx_insn *, int, by_uid> m_waiting;
};

/* The step that STEP adds to, if it is the last to need the accumulator before
   STEP or can be made so.  */
rtx_insn *
chain_gatherer::adjoin_previous (rtx_insn *step)
{
  rtx *addend = addend_of (step);
  if (!addend || !dead_or_set_p (step, *addend)
      || count_occurrences (SET_SRC (PATTERN (step)), *addend, 0) != 1)
    return nullptr;
  std::vector<rtx_insn *> between;
  rtx_insn *previous = step;
  while (previous != BB_HEAD (m_bb) && between.size () < max_distance)
    if (previous = PREV_INSN (previous); NONDEBUG_INSN_P (previous))
      {
        if (reg_mentioned_p (*addend, PATTERN (previous)) || CALL_P (previous))
          break;
        between.push_back (previous);
      }
  if (!is_step (previous) || result_of (previous) != *addend)
    return nullptr;
  if (none_of (between, [] (rtx_insn *insn) {
        return machine ().uses_accumulator (insn);
      }))
    return previous;

  effects moved (previous);
  int operands = 0;
  for (rtx note = REG_NOTES (previous); note; note = XEXP (note, 1))
    operands += REG_NOTE_KIND (note) == REG_DEAD && !is_sum (XEXP (note, 0));
  for (rtx_insn *insn : between)
    if (effects other (insn); other.is_barrier
                              || registers_conflict (moved, other)
                              || m_waiting[insn] + operands > max_waiting)
      return nullptr;
  if (!approve (previous, round_trip * frequency (m_bb),
                "brings two steps of a sum of products together"))
    return nullptr;
  for (rtx_insn *insn : between)
    m_waiting[insn] += operands;
  for (rtx_insn *insn = previous; insn != step; insn = NEXT_INSN (insn))
    reset_debug_use (insn, REGNO (*addend));
  drop_value_notes (previous);
  move_after (previous, PREV_INSN (step));
  return previous;
}

/* Give CHAIN, whose last step comes first, a pseudo that lives no longer.  */
void
chain_gatherer::isolate (const std::vector<rtx_insn *> &chain)
{
  rtx_insn *first = chain.back (), *last = chain.front ();
  rtx own = gen_reg_rtx (DImode), result = result_of (last),
      start = addend_of (first) ? *addend_of (first) : NULL_RTX;
  std::vector<unsigned> old;
  change_group change;
  for (rtx_insn *step : chain)
    {
      old.push_back (REGNO (result_of (step)));
      change.replace (step, &result_of (step), own);
      if (rtx *addend = addend_of (step))
        change.replace (step, addend, own);
    }
  if (!change.valid ()
      || !approve (last, 0, "keeps a sum in the accumulator for %s",
                   counted (chain.size (), "step").c_str ()))
    return;
  change.commit ();
  for (rtx_insn *insn = first; insn != NEXT_INSN (last);
       insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      drop_value_notes (insn);
    else
      for (unsigned regno : old)
        reset_debug_use (insn, regno);
  if (start)
    emit_insn_before (gen_move_insn (own, start), first);
  emit_insn_after (gen_move_insn (result, own), last);
}

void
chain_gatherer::run ()
{
  std::vector<rtx_insn *> steps = nondebug_insns_of (m_bb);
  boost::remove_erase_if (steps, std::not_fn (is_step));
  std::vector<std::vector<rtx_insn *>> chains;
  insn_set taken;
  for (rtx_insn *last : boost::reverse (steps))
    if (!taken.count (last))
      {
        chains.emplace_back ();
        for (rtx_insn *step = last; step; step = adjoin_previous (step))
          {
            chains.back ().push_back (step);
            taken.insert (step);
          }
      }
  for (const std::vector<rtx_insn *> &chain : chains)
    if (chains.size () > 1 && chain.size () > 1)
      isolate (chain);
}

/* If the sum that INSN sets is only ever read a word at a time, give each word
   a pseudo.  */
void
split_result (rtx_insn *insn, rtx source)
{
  rtx sum = result_of (insn), words[2] = {};
  if (DF_REG_DEF_COUNT (REGNO (sum)) != 1)
    return;
  std::vector<df_ref> uses;
  insn_set described;
  for (df_ref use = DF_REG_USE_CHAIN (REGNO (sum)); use;
       use = DF_REF_NEXT_REG (use))
    if (rtx part = DF_REF_REG (use);
        SUBREG_P (part) && GET_MODE (part) == word_mode)
      uses.push_back (use);
    else if (DEBUG_INSN_P (DF_REF_INSN (use)))
      described.insert (DF_REF_INSN (use));
    else
      return;
  auto word_of = [&] (df_ref use) -> rtx & {
    return words[!subreg_lowpart_p (DF_REF_REG (use))];
  };
  for (df_ref use : uses)
    if (!word_of (use) && !DEBUG_INSN_P (DF_REF_INSN (use)))
      word_of (use) = gen_reg_rtx (word_mode);
  change_group change;
  for (df_ref use : uses)
    if (word_of (use))
      change.replace (DF_REF_INSN (use), DF_REF_LOC (use), word_of (use));
    else
      described.insert (DF_REF_INSN (use));
  if (!change.valid ()
      || !approve (insn, 0, "takes a product out as separate words"))
    return;
  change.commit ();
  boost::for_each (described, reset_debug);
  emit_insn_after (sequence_of ([&] {
                     machine ().emit_halves (source, words[0], words[1]);
                   }),
                   insn);
  if (source != sum)
    delete_insn (insn);
}

} // namespace

void
gather_products ()
{
  if (!traits ().has_one_accumulator || none_of (all_insns (), is_step))
    return;
  give_loops_own_sums ();
  df_note_add_problem ();
  df_analyze ();
  if (flag_schedule_insns)
    for (basic_block bb : all_blocks ())
      chain_gatherer (bb).run ();
  for (basic_block bb : all_blocks ())
    {
      rtx_insn *step = nullptr;
      for (rtx_insn *insn : nondebug_insns_of (bb))
        {
          rtx set = PATTERN (insn);
          if (step && GET_CODE (set) == SET && is_sum (SET_DEST (set))
              && SET_SRC (set) == result_of (step))
            split_result (insn, SET_SRC (set));
          step = !insn->deleted () && is_step (insn) ? insn : nullptr;
          if (step)
            split_result (step, result_of (step));
        }
    }
  forget_dead_values ();
}

} // namespace tailor
