/* Filling delay slots by what the result costs.

        lw	$2,0($4)			lw	$2,0($4)
        beqz	$2,1f		not		addiu	$4,$4,4
        addiu	$4,$4,4				beqz	$2,1f
                                                <first insn of a successor>

   This takes the place of GCC's filler, which takes the first insn that fits
   even if it was hiding a stall, and seldom knows that a load is safe.  For
   each slot it times the paths through the branch with each possible filler,
   and with a nop.  The target's handling of hazards and errata still follows.

   The filler is one of these:

     1. an insn from before the branch that nothing after it depends on;
     2. an insn from the start of a successor, which is moved if there is no
        other way in, and otherwise is copied, the branch going just past it.
        It must be unable to fault, with a result that is dead in the other
        successor; or that successor starts with the same insn; or the branch
        annuls the slot when it is not taken.  A branch that is seldom taken
        may be inverted for that, to hop over a new jump to its target;
     3. for a call, an insn from after it that touches nothing but registers
        which every callee preserves.

   The liveness that is computed at the start stays a superset of the truth for
   every branch that has no filler yet, since such a branch still enters its
   successors at their tops, and only the last way in may take an insn away.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/references.h"
#include "tailor/analysis/scanning.h"
#include "tailor/analysis/memory/faults.h"
#include "tailor/cost/timing.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/renaming.h"
#include "tailor/rtl/sequences.h"

namespace tailor
{

namespace
{

/* How many insns on each side of a branch are candidates, and are timed.  */
constexpr size_t window = 8;

struct code_block
{
  /* The operations that are not in a slot, as the top sees them.  */
  operation_list ops;
  HARD_REG_SET live_in;
  /* How many ways lead to the top.  */
  int entries = 0;
  /* The label past the first operation, once a branch has copied that.  */
  rtx_code_label *inner_label = nullptr;
  bool first_is_gone = false;
};

struct filling
{
  const operation *op = nullptr;
  /* Where it comes from; null for none.  */
  const operation *before = nullptr, *at_target = nullptr, *at_next = nullptr,
                  *after = nullptr;
  bool annuls = false, hops = false;
  double cycles = 0;
};

operation_list
without (operation_list ops, const operation *op)
{
  boost::remove_erase (ops, op);
  return ops;
}

/* The cycles that GCC's filler would save, given CHOICES.  It takes the
   nearest insn from before the branch.  Failing that it looks ahead, where it
   is taken to choose well among the insns that it can tell are safe.  */
double
stock_saving (const std::vector<filling> &choices)
{
  if (choices[0].before)
    return choices[0].cycles;
  double most = 0;
  for (const filling &f : choices)
    if (!f.after && !f.hops && (f.annuls || !f.op->does.may_trap))
      most = std::max (most, f.cycles);
  return most;
}

/* Whether OP, from a successor, may follow the branch OWNER.  A target that
   has branches without slots may yet move it back before the branch.  */
bool
may_follow (const operation &op, const operation &owner)
{
  return !targetm.no_speculation_in_delay_slots_p ()
         || !op.does.defs.overlaps (owner.does.uses);
}

class slot_filler
{
public:
  slot_filler ();
  void run ();

private:
  struct slot
  {
    tailor::place
    where () const
    {
      return tailor::place (owner->insn).running (frequency);
    }

    const operation *owner;
    /* Null for a jump that a branch hops over.  */
    basic_block bb;
    /* The block that it ends or follows in the text.  */
    basic_block place;
    /* For a jump to a label, and for a branch that can fall through.  */
    basic_block target = nullptr, next = nullptr;
    double frequency, taken = 1;
    /* What is in it, or null.  */
    rtx_insn *filler = nullptr;
  };

  void add_block (basic_block bb);
  operation_list lead_up (const slot &s) const;
  operation_list leaders (basic_block bb, bool may_copy) const;
  operation_list follow_up (const slot &s) const;
  bool is_harmless (const slot &s, const operation &op,
                    basic_block other) const;
  double time (const slot &s, const filling &f) const;
  std::vector<filling> from_before (const slot &s) const;
  std::vector<filling> from_successors (const slot &s) const;
  std::vector<filling> from_after_call (const slot &s) const;
  rtx_insn *take_from_target (const slot &s, const operation *op);
  void hop (slot &s);
  void apply (slot &s, filling f);
  void fill (slot &s, bool look_ahead);
  void skip_jump (slot &s, const slot &onward);

  std::deque<operation> m_operations;
  block_map<code_block> m_blocks;
  /* What is readable at the end of each block.  */
  block_map<mapped_memory> m_mapped;
  std::deque<slot> m_slots;
  std::optional<scan_order> m_scans;
};

void
slot_filler::add_block (basic_block bb)
{
  code_block &block = m_blocks[bb];
  block.live_in = hard_live_in (bb);
  block.entries = int (EDGE_COUNT (bb->preds));
  if (LABEL_P (BB_HEAD (bb))
      && (LABEL_PRESERVE_P (BB_HEAD (bb)) || bb_has_abnormal_pred (bb)))
    ++block.entries;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      const operation &op = m_operations.emplace_back (insn);
      m_mapped[bb].step (insn, op.does);
      if (!op.size && !op.does.is_barrier)
        continue;
      block.ops.push_back (&op);
      if (!has_delay_slot (op))
        continue;
      slot s{ &op, bb, bb, nullptr, nullptr, frequency (bb) };
      if (simplejump_p (insn) && is_plain (single_succ_edge (bb)))
        s.target = single_succ (bb);
      else if (JUMP_P (insn) && any_condjump_p (insn) && onlyjump_p (insn)
               && EDGE_COUNT (bb->succs) == 2 && is_plain (BRANCH_EDGE (bb))
               && is_plain (FALLTHRU_EDGE (bb)))
        {
          s.target = BRANCH_EDGE (bb)->dest;
          s.next = FALLTHRU_EDGE (bb)->dest;
          s.taken = probability (BRANCH_EDGE (bb));
        }
      m_slots.push_back (s);
    }
}

slot_filler::slot_filler ()
{
  int old_insns = get_max_uid ();
  split_all_insns_noflow ();
  compute_bb_for_insn ();
  if (get_max_uid () != old_insns)
    df_insn_rescan_all ();
  df_analyze ();
  m_mapped = find_mapped_memory ();
  m_scans.emplace ();
  for (basic_block bb : all_blocks ())
    add_block (bb);
  free_bb_for_insn ();
}

/* The operations just before the owner of S, back to any call.  */
operation_list
slot_filler::lead_up (const slot &s) const
{
  if (!s.bb)
    return {};
  const operation_list &ops = m_blocks[s.bb].ops;
  auto end = std::find (ops.rbegin (), ops.rend (), s.owner).base () - 1,
       start = end;
  while (start != ops.begin () && size_t (end - start) < window
         && !start[-1]->does.is_call)
    --start;
  return { start, end };
}

/* The operations just after the owner of S in its block, up to any call.  */
operation_list
slot_filler::follow_up (const slot &s) const
{
  if (!s.bb)
    return {};
  const operation_list &ops = m_blocks[s.bb].ops;
  auto start = std::find (ops.rbegin (), ops.rend (), s.owner).base (),
       end = start;
  while (end != ops.end () && size_t (end - start) < window
         && !(*end)->does.is_call)
    ++end;
  return { start, end };
}

/* The operations that a way into BB could do instead of it.  */
operation_list
slot_filler::leaders (basic_block bb, bool may_copy) const
{
  const code_block &block = m_blocks[bb];
  bool is_private = block.entries == 1;
  if ((!is_private && !may_copy) || block.first_is_gone)
    return {};
  operation_list found;
  effects passed;
  size_t limit = is_private && !block.inner_label ? window : 1;
  for (size_t i = 0; i < std::min (limit, block.ops.size ()); ++i)
    {
      const operation *op = block.ops[i];
      if (op->does.is_call || op->does.is_jump || op->does.is_barrier)
        break;
      if (op->size == 1 && recog_memoized (op->insn) >= 0
          && !conflicts (passed, op->does)
          && (is_private || can_duplicate (op->insn)))
        found.push_back (op);
      passed.merge (op->does);
    }
  return found;
}

/* Whether OP may run in the slot of S when that goes to OTHER, which has no
   use for it.  */
bool
slot_filler::is_harmless (const slot &s, const operation &op,
                          basic_block other) const
{
  return !hard_reg_set_intersect_p (op.does.defs.hard (),
                                    m_blocks[other].live_in)
         && m_mapped[s.bb].may_speculate (op.insn, op.does);
}

/* The expected cycles around S, with F.  */
double
slot_filler::time (const slot &s, const filling &f) const
{
  operation_list start = without (lead_up (s), f.before);
  start.push_back (s.owner);
  auto path = [&] (basic_block to, const operation *in_slot,
                   const operation *taken) {
    operation_list run = start;
    run.push_back (in_slot);
    const operation_list &ops = to ? m_blocks[to].ops : operation_list ();
    for (size_t i = 0; i < std::min (window, ops.size ())
                       && (i == 0 || !ops[i - 1]->does.is_call);
         ++i)
      if (ops[i] != taken)
        run.push_back (ops[i]);
    return cycles_of (run);
  };
  /* The new jump's own slot will most likely be filled.  */
  if (f.hops)
    return s.taken * (path (s.target, nullptr, nullptr) + jump_cost ())
           + (1 - s.taken) * path (s.next, f.op, f.at_next);
  double cycles = s.taken * path (s.target, f.op, f.at_target);
  if (f.after)
    cycles += cycles_of (without (follow_up (s), f.after))
              - cycles_of (follow_up (s));
  return s.next
             ? cycles
                   + (1 - s.taken)
                         * path (s.next, f.annuls ? nullptr : f.op, f.at_next)
             : cycles;
}

std::vector<filling>
slot_filler::from_before (const slot &s) const
{
  std::vector<filling> found;
  if (!s.bb)
    return found;
  const code_block &block = m_blocks[s.bb];
  operation_list ops = lead_up (s);
  effects passed;
  for (auto op = ops.rbegin (); op != ops.rend (); ++op)
    {
      /* Some branch goes just past this one, and has done it already.  */
      if (block.inner_label && !block.first_is_gone && *op == block.ops[0])
        break;
      if (!conflicts ((*op)->does, passed) && !m_scans->pins ((*op)->insn)
          && may_fill_slot (**op, *s.owner))
        found.push_back ({ *op, *op });
      passed.merge ((*op)->does);
    }
  return found;
}

std::vector<filling>
slot_filler::from_successors (const slot &s) const
{
  std::vector<filling> found;
  rtx_insn *jump = s.owner->insn;
  operation_list at_next
      = s.next ? leaders (s.next, false) : operation_list ();

  for (const operation *op : leaders (s.target, true))
    {
      auto twin = boost::find_if (at_next, [&] (const operation *o) {
        return same_insn (o->insn, op->insn);
      });
      if (eligible_for_delay (jump, 0, op->insn, 0)
          && (!s.next || twin != at_next.end ()
              || is_harmless (s, *op, s.next)))
        found.push_back (
            { op, nullptr, op, twin == at_next.end () ? nullptr : *twin });
      else if (s.next && eligible_for_annul_false (jump, 0, op->insn, 0))
        found.push_back ({ op, nullptr, op, nullptr, nullptr, true });
    }
  for (const operation *op : at_next)
    if (eligible_for_delay (jump, 0, op->insn, 0)
        && is_harmless (s, *op, s.target))
      found.push_back ({ op, nullptr, nullptr, op });
  if (s.next && s.taken < tuned ().max_taken_to_hop && can_invert (jump))
    for (const operation *op : leaders (s.next, true))
      if (eligible_for_annul_false (jump, 0, op->insn, 0))
        found.push_back ({ op, nullptr, nullptr, op, nullptr, true, true });
  return found;
}

std::vector<filling>
slot_filler::from_after_call (const slot &s) const
{
  std::vector<filling> found;
  if (!s.owner->does.is_call || s.owner->does.is_barrier)
    return found;
  HARD_REG_SET unsafe
      = fixed_reg_set | s.owner->does.defs.hard () | s.owner->does.uses.hard ()
        | default_function_abi.full_and_partial_reg_clobbers ();
  effects passed;
  for (const operation *op : follow_up (s))
    {
      const effects &does = op->does;
      if (does.pure () && !does.reads_memory && !does.may_trap
          && !RTX_FRAME_RELATED_P (op->insn)
          && !hard_reg_set_intersect_p (does.uses.hard () | does.defs.hard (),
                                        unsafe)
          && !conflicts (passed, does) && may_fill_slot (*op, *s.owner))
        found.push_back ({ op, nullptr, nullptr, nullptr, op });
      passed.merge (does);
    }
  return found;
}

/* An insn for S's slot that does OP, which leads S's target.  */
rtx_insn *
slot_filler::take_from_target (const slot &s, const operation *op)
{
  code_block &block = m_blocks[s.target];
  if (block.entries == 1)
    {
      block.ops = without (block.ops, op);
      block.first_is_gone = block.inner_label;
      return op->insn;
    }
  --block.entries;
  if (!block.inner_label)
    {
      block.inner_label = gen_label_rtx ();
      emit_label_after (block.inner_label, op->insn);
    }
  retarget (s.owner->insn, block.inner_label);
  return copy_after (op->insn, PREV_INSN (s.owner->insn));
}

/* Invert the branch of S, so that what it fell into becomes its target.  */
void
slot_filler::hop (slot &s)
{
  const operation &jump
      = m_operations.emplace_back (hop_over_jump (s.owner->insn));
  if (has_delay_slot (jump))
    m_slots.push_back (
        { &jump, nullptr, s.place, s.target, nullptr, s.frequency * s.taken });
  s.target = s.next;
}

void
slot_filler::apply (slot &s, filling f)
{
  rtx_insn *insn = f.op->insn;
  if (f.hops)
    {
      hop (s);
      std::swap (f.at_target, f.at_next);
    }
  if (f.before || f.after)
    m_blocks[s.bb].ops = without (m_blocks[s.bb].ops, f.op);
  if (f.at_target)
    insn = take_from_target (s, f.op);
  if (f.at_next)
    {
      code_block &next = m_blocks[s.next];
      next.ops = without (next.ops, f.at_next);
      next.first_is_gone = next.inner_label;
      if (f.at_next != f.op)
        delete_insn (f.at_next->insn);
    }
  put_in_delay_slot (s.owner->insn, insn, f.annuls);
  s.filler = insn;
}

/* Fill S as well as can be.  Unless LOOK_AHEAD, do so only if an insn from
   before it saves a whole cycle.  */
void
slot_filler::fill (slot &s, bool look_ahead)
{
  std::vector<filling> choices = from_before (s);
  if (look_ahead)
    for (const filling &f :
         s.target ? from_successors (s) : from_after_call (s))
      if (f.after
          || (may_follow (*f.op, *s.owner)
              && m_scans->admits (f.op->insn, s.place, true)))
        choices.push_back (f);
  if (choices.empty ())
    return;

  /* Moving an insn into the slot also saves the space of a nop.  */
  constexpr double prohibitive = 10, tie_break = 0.1;
  /* A hop adds a jump, and a slot that is filled half of the time.  */
  constexpr double hop_growth = 1.5;
  double empty = time (s, {}), best_score = -1e-6;
  const filling *best = nullptr;
  for (filling &f : choices)
    {
      f.cycles = empty - time (s, f);
      int shrinks = (f.before || f.after) + (f.at_next != nullptr)
                    + (f.at_target && m_blocks[s.target].entries == 1);
      double price = growth_price () / std::max (s.frequency, 1e-6);
      bool is_cold = s.bb && !may_grow (s.bb);
      double score = f.hops
                         ? f.cycles - tuned ().hop_cost
                               - (is_cold ? prohibitive : hop_growth * price)
                         : f.cycles
                               + shrinks
                                     * std::min (price, is_cold ? prohibitive
                                                                : tie_break);
      if (score > best_score)
        {
          best = &f;
          best_score = score;
        }
    }
  if (best && (look_ahead || best_score >= 1)
      && approve (s.where (),
                  std::max (0., best->cycles - stock_saving (choices))
                      * s.frequency,
                  "fills a delay slot from %s%s",
                  best->before                       ? "before the branch"
                  : best->after                      ? "after the call"
                  : best->at_target && best->at_next ? "both successors"
                  : best->at_target                  ? "the target"
                                                     : "the fall-through",
                  best->annuls ? ", annulled" : ""))
    apply (s, *best);
}

/* The target of S, whose slot is empty, is nothing but the jump ONWARD and its
   slot.  Go where that goes, and do what that does.  */
void
slot_filler::skip_jump (slot &s, const slot &onward)
{
  rtx_insn *jump = s.owner->insn, *filler = onward.filler;
  bool annuls
      = filler && s.next && !is_harmless (s, operation (filler), s.next);
  if (filler
      && (!can_duplicate (filler) || !may_follow (operation (filler), *s.owner)
          || !m_scans->admits (filler, s.place, true)
          || !(annuls ? eligible_for_annul_false (jump, 0, filler, 0)
                      : eligible_for_delay (jump, 0, filler, 0))))
    return;
  if (!approve (s.where (), 2 * s.frequency * s.taken,
                "skips a jump to a jump"))
    return;
  retarget (jump, as_a<rtx_code_label *> (JUMP_LABEL (onward.owner->insn)));
  s.target = nullptr;
  if (filler)
    {
      s.filler = copy_after (filler, PREV_INSN (jump));
      put_in_delay_slot (jump, s.filler, annuls);
      delete_if_unreachable (onward.owner->insn);
    }
}

void
slot_filler::run ()
{
  boost::stable_sort (m_slots, [] (const slot &a, const slot &b) {
    return a.frequency > b.frequency;
  });
  /* A branch that goes past a block's first insn may leave that to the last
     way in, so look ahead twice.  */
  for (bool look_ahead : { false, true, true })
    for (size_t i = 0; i < m_slots.size (); ++i)
      if (!m_slots[i].filler)
        fill (m_slots[i], look_ahead);

  block_map<const slot *> bare_jumps;
  for (const slot &s : m_slots)
    if (s.bb && s.target && !s.next && m_blocks[s.bb].ops.size () == 1)
      bare_jumps[s.bb] = &s;
  for (slot &s : m_slots)
    if (!s.filler && s.target && s.target != s.bb && bare_jumps[s.target])
      skip_jump (s, *bare_jumps[s.target]);

  for (const slot &s : m_slots)
    if (!s.filler && s.frequency >= 1)
      missed (s.where (), s.frequency,
              "a delay slot stays empty: no instruction is both safe and "
              "useful there");
}

} // namespace

void
fill_delay_slots ()
{
  if (!DELAY_SLOTS || !flag_delayed_branch)
    return;
  slot_filler ().run ();
  crtl->dbr_scheduled_p = true;
  skip_gcc_pass ();
}

} // namespace tailor
