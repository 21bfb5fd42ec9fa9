/* Unspeculation: sink work into the paths that need it.

        lw	$3,4($4)			beqz	$5,1f
        beqz	$5,1f		=>		lw	$3,4($4)
        addu	$2,$3,$5			addu	$2,$3,$5

   After Ebcioglu, Groves, Kim, Silberman and Ziv, PLDI 1994.  GCC sinks
   statements on trees, but not what expansion, combining and allocation add:
   addresses, extensions, and the copies of arguments.  This runs before
   allocation and again after it.  Blocks are visited in order and their insns
   last first, so a dependent group follows its last member, an insn goes on
   sinking from its new block, and one that only the exit needs leaves a loop.

   An insn moves from a block onto some of the block's edges if:

     1. it does nothing but set one register, and is not volatile;
     2. nothing after it in the block uses or sets that register, sets one of
        its operands, or may store to what it loads;
     3. the register is dead on every other edge, and live on none that cannot
        take code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/references.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

/* Whether E, which cannot be split, is or can be made the only way to the
   top of its destination.  That is so of a computed goto to a label that
   plain jumps reach too.  */
bool
can_isolate (const_edge e)
{
  if (e->dest->index == EXIT_BLOCK
      || (e->flags & (EDGE_EH | EDGE_ABNORMAL_CALL)))
    return false;
  for (edge other : e->dest->preds)
    if (other != e
        && (!is_plain (other) || other->src == e->dest
            || current_ir_type () != IR_RTL_CFGLAYOUT))
      return false;
  return e->dest != e->src;
}

/* Send all other ways past the top of E's destination.  */
void
isolate (edge e)
{
  basic_block top = e->dest, rest = split_block_after_labels (top)->dest;
  copy_liveness (rest, DF_LR_IN (top), DF_LR_OUT (top));
  while (!single_pred_p (top))
    {
      edge other = EDGE_PRED (top, EDGE_PRED (top, 0) == e);
      top->count -= other->count ();
      redirect_edge_and_branch_force (other, rest);
    }
}

class sinker
{
public:
  explicit sinker (basic_block bb) : m_bb (bb) {}
  bool run ();

private:
  bool is_movable (rtx_insn *insn, const effects &e) const;
  bool lengthens_lives (const effects &e,
                        const std::vector<edge> &needs) const;
  bool try_sink (rtx_insn *insn, const effects &e);
  void sink (rtx_insn *insn, const effects &e, const std::vector<edge> &needs);

  basic_block m_bb;
  /* What stays in the block after the insn in hand.  */
  effects m_rest;
  /* Its debug insns, and those of its insns that have notes of values.  */
  std::vector<rtx_insn *> m_observers;
};

bool
sinker::is_movable (rtx_insn *insn, const effects &e) const
{
  rtx dest = single_dest (insn);
  if (!dest || !e.pure () || !can_duplicate (insn)
      || RTX_FRAME_RELATED_P (insn))
    return false;
  /* A fixed register has uses that cannot be seen, and before allocation a
     hard register must not live longer than it does.  */
  bool plain = true;
  e.defs.for_each ([&] (unsigned regno) {
    plain &= !HARD_REGISTER_NUM_P (regno) || !refers_to_regno_p (regno, dest)
             || (reload_completed && !fixed_regs[regno]);
  });
  e.uses.for_each ([&] (unsigned regno) {
    plain &= reload_completed || !HARD_REGISTER_NUM_P (regno)
             || fixed_regs[regno];
  });
  return plain && !conflicts (e, m_rest);
}

/* Whether sinking would keep more pseudos alive than it frees.  Where
   registers are short, even an exchange of one for another may cause a spill.
 */
bool
sinker::lengthens_lives (const effects &e,
                         const std::vector<edge> &needs) const
{
  int revived = 0;
  e.uses.for_each ([&] (unsigned regno) {
    revived += !HARD_REGISTER_NUM_P (regno) && !e.defs.contains (regno)
               && any_of (needs, [&] (edge to) {
                    return !bitmap_bit_p (DF_LR_IN (to->dest), regno);
                  });
  });
  return revived > 1
         || (revived
             && bitmap_count_bits (DF_LR_OUT (m_bb)) > target_avail_regs);
}

void
sinker::sink (rtx_insn *insn, const effects &e, const std::vector<edge> &needs)
{
  rtx dest = single_dest (insn);
  /* What a note says of constants holds anywhere, but a register that is set
     twice has no one equivalent.  */
  if (rtx note = find_reg_equal_equiv_note (insn);
      note && (!CONSTANT_P (XEXP (note, 0)) || needs.size () > 1))
    drop_value_notes (insn);
  for (edge to : needs)
    {
      basic_block target = to->dest;
      if (!single_pred_p (target) && is_plain (to))
        target = split_edge_with_liveness (to);
      else if (!single_pred_p (target))
        isolate (to);
      copy_after (insn, bb_note (target));
      bitmap_clear_range (DF_LR_IN (target), REGNO (dest), REG_NREGS (dest));
      e.uses.for_each (
          [&] (unsigned regno) { bitmap_set_bit (DF_LR_IN (target), regno); });
    }
  for (rtx_insn *later : m_observers)
    if (DEBUG_INSN_P (later))
      e.defs.for_each (
          [&] (unsigned regno) { reset_debug_use (later, regno); });
    else if (rtx note = find_reg_equal_equiv_note (later);
             note && reg_overlap_mentioned_p (dest, XEXP (note, 0)))
      drop_value_notes (later);
  delete_insn (insn);
}

bool
sinker::try_sink (rtx_insn *insn, const effects &e)
{
  if (!is_movable (insn, e))
    return false;
  rtx dest = single_dest (insn);
  reg_set result, clobbers;
  result.add (dest);
  e.defs.for_each ([&] (unsigned regno) {
    if (!result.contains (regno))
      clobbers.add (regno);
  });

  std::vector<edge> needs;
  int count = instruction_count (insn), growth = -count;
  double gain = 0;
  for (edge to : m_bb->succs)
    {
      if (clobbers.overlaps (DF_LR_IN (to->dest)))
        return false;
      if (!result.overlaps (DF_LR_IN (to->dest)))
        {
          /* Even past an edge that is never taken, it may sink on.  */
          gain += count * std::max (frequency (to), 1e-3);
          continue;
        }
      if (!is_plain (to) && !can_isolate (to))
        return false;
      needs.push_back (to);
      growth += count;
      if (!single_pred_p (to->dest))
        {
          gain -= frequency (to) * jump_cost ();
          growth += 2;
        }
    }
  /* Where it is still needed it may cause a stall, and where it was it may
     have filled one.
   */
  double waits = (count * frequency (m_bb) - gain)
                 * (latency (insn) - tuned ().hidden_latency) / 2;
  /* One step on the way to a jump table's arms costs nothing.  */
  if (needs.size () == 1 && EDGE_COUNT (needs[0]->dest->succs) > 2)
    waits = 0;
  if (needs.empty () || gain <= 0 || !pays (gain - waits, growth, m_bb))
    return false;
  if (lengthens_lives (e, needs))
    {
      missed (insn, gain, "not sunk: its operands would need more registers");
      return false;
    }
  if (!approve (insn, gain, "sinks %s into %zu of %u successors",
                e.reads_memory                        ? "a load"
                : REG_P (SET_SRC (single_set (insn))) ? "a copy"
                                                      : "a computation",
                needs.size (), EDGE_COUNT (m_bb->succs)))
    return false;
  sink (insn, e, needs);
  return true;
}

bool
sinker::run ()
{
  constexpr unsigned max_successors = 256;
  if (EDGE_COUNT (m_bb->succs) < 2
      || EDGE_COUNT (m_bb->succs) > max_successors)
    return false;
  bool changed = false;
  std::vector<rtx_insn *> insns = insns_of (m_bb);
  for (auto insn = insns.rbegin ();
       insn != insns.rend () && !m_rest.is_barrier; ++insn)
    if (DEBUG_INSN_P (*insn))
      m_observers.push_back (*insn);
    else if (effects e (*insn); try_sink (*insn, e))
      changed = true;
    else
      {
        m_rest.merge (e);
        if (find_reg_equal_equiv_note (*insn))
          m_observers.push_back (*insn);
      }
  return changed;
}

} // namespace

void
sink_past_branches ()
{
  df_analyze ();
  bool changed = false;
  for (basic_block bb : reverse_postorder ())
    changed |= sinker (bb).run ();
  if (changed)
    forget_dead_values ();
}

} // namespace tailor
