/* What "diffenc" may do to each web, and what each choice costs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <boost/pending/disjoint_sets.hpp>

#include "parts.h"
#include "tailor/analysis/memory/references.h"
#include "tailor/cost/timing.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/target/fields.h"

namespace tailor
{

namespace
{

constexpr unsigned registers = difference_code::registers;
/* How far from a branch the filler of its slot is looked for.  */
constexpr size_t filler_reach = 4;
/* The out-of-range differences that one cycle in each call is worth.  */
constexpr double cycle_price = 30;
/* In cycles: the chance that a slot which loses its filler finds no other, and
   what a repair that never runs is taken to cost, for the room that it takes.
 */
constexpr double empty_slot_chance = 0.3, least_weight = 0.002;

uint32_t
general_part (const HARD_REG_SET &regs)
{
  uint32_t set = 0;
  for (unsigned regno = 0; regno < registers; ++regno)
    set |= uint32_t (TEST_HARD_REG_BIT (regs, regno)) << regno;
  return set;
}

std::vector<rtx_insn *>
real_insns_of (basic_block bb)
{
  std::vector<rtx_insn *> real;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    if (is_real (insn) && instruction_count (insn) > 0)
      real.push_back (insn);
  return real;
}

/* The constraints that INSN's operands now meet, or null.  This fills
   recog_data.  */
const operand_alternative *
constraints_of (rtx_insn *insn)
{
  if (recog_memoized (insn) < 0)
    return nullptr;
  extract_constrain_insn (insn);
  preprocess_constraints (insn);
  return recog_data.n_alternatives ? which_op_alt () : nullptr;
}

/* Whether INSN may depend on which of its operands share a register.  */
bool
is_rigid (rtx_insn *insn)
{
  if (CALL_P (insn) || !is_real (insn))
    return false;
  if (instruction_count (insn) > 1)
    return true;
  const operand_alternative *operands = constraints_of (insn);
  bool rigid = !operands || recog_data.n_dups > 0;
  for (int i = 0; operands && i < recog_data.n_operands; ++i)
    rigid |= operands[i].matches >= 0 || operands[i].earlyclobber
             || recog_data.operand_type[i] == OP_INOUT;
  return rigid;
}

} // namespace

function_numbering::function_numbering (const difference_code &code,
                                        numbering_goal goal)
    : m_code (code), m_goal (goal), m_mentions (get_max_uid ()),
      m_first_points (last_basic_block_for_fn (cfun))
{
  /* A block has a point at each end, and two for each insn.  */
  int points = 0;
  for (basic_block bb : all_blocks ())
    {
      m_first_points[bb->index] = points;
      points += 2 * int (nondebug_insns_of (bb).size ()) + 2;
    }
  m_closed.resize (points);
  m_live.resize (points);

  make_nodes ();
  keep_to_saved_registers ();
  for (rtx_insn *insn : all_insns ())
    add_operand_limits (insn);
  add_conflicts ();
  add_insns ();
}

void
function_numbering::make_nodes ()
{
  std::deque<web> &all = webs ();
  for (size_t i = 0; i < all.size (); ++i)
    m_nodes[&all[i]] = i;
  boost::disjoint_sets_with_storage<> ties (all.size ());
  for (web &w : all)
    for (auto [insn, role] : w.references)
      if (role == operand_role::written)
        if (web *read = m_webs.find (insn, w.regno, operand_role::read);
            read && is_rigid (insn))
          ties.union_set (node_of (w), node_of (*read));

  uint32_t usable = ~m_code.reserved ();
  uint32_t scratch = general_part (crtl->abi->full_reg_clobbers ());
  for (unsigned regno = 0; regno < registers; ++regno)
    {
      if (!df_regs_ever_live_p (regno) && !(scratch >> regno & 1))
        usable &= ~(1U << regno);
      m_fixed_nodes[regno] = int (problem.nodes.size ());
      problem.nodes.push_back ({ int (regno), 1U << regno });
    }

  std::vector<int> nodes (all.size (), -1);
  for (size_t i = 0; i < all.size (); ++i)
    {
      const web &w = all[i];
      int &node = nodes[ties.find_set (i)];
      if (w.regno >= registers)
        {
          m_nodes[&w] = -1;
          continue;
        }
      if (node < 0)
        {
          node = int (problem.nodes.size ());
          problem.nodes.push_back ({ int (w.regno), ~0U });
        }
      m_nodes[&w] = node;
      uint32_t allowed = 1U << w.regno;
      if (!w.pinned && !m_code.is_reserved (w.regno))
        for (unsigned to = 0; to < registers; ++to)
          if ((usable >> to & 1) && can_rename (w.regno, to, w.mode))
            allowed |= 1U << to;
      problem.nodes[node].allowed &= allowed;
      for (auto [insn, role] : w.references)
        m_mentions[INSN_UID (insn)].push_back (
            { node, role == operand_role::written });
      for (auto [first, last] : w.ranges)
        for (int point = first; point <= last; ++point)
          m_live[point].push_back (node);
    }
}

/* Close each callee-saved register wherever it may not be in its slot.  It
   looks dead on a path that never returns, but an unwinder wants it.  */
void
function_numbering::keep_to_saved_registers ()
{
  auto step = [&] (rtx_insn *insn, uint32_t saved) {
    for (rtx note = REG_NOTES (insn); note; note = XEXP (note, 1))
      if (REG_NOTE_KIND (note) == REG_CFA_RESTORE)
        {
          rtx reg = XEXP (note, 0);
          if (!reg || !REG_P (reg))
            saved = 0;
          else if (REGNO (reg) < registers)
            saved &= ~(1U << REGNO (reg));
        }
    rtx set = PATTERN (insn);
    if (GET_CODE (set) != SET)
      return saved;
    rtx dest = SET_DEST (set), source = SET_SRC (set);
    if (RTX_FRAME_RELATED_P (insn) && MEM_P (dest) && REG_P (source)
        && REGNO (source) < registers)
      return saved | 1U << REGNO (source);
    if (MEM_P (source) && REG_P (dest) && REGNO (dest) < registers)
      if (web *w = m_webs.find (insn, REGNO (dest), operand_role::written);
          w && w->pinned)
        return saved & ~(1U << REGNO (dest));
    return saved;
  };

  uint32_t scratch = general_part (crtl->abi->full_reg_clobbers ());
  std::vector<uint32_t> at_end (last_basic_block_for_fn (cfun), ~0U);
  at_end[ENTRY_BLOCK] = 0;
  std::vector<basic_block> order = reverse_postorder ();
  for (bool changed = true; std::exchange (changed, false);)
    for (basic_block bb : order)
      {
        uint32_t saved = ~0U;
        for (edge e : bb->preds)
          saved &= at_end[e->src->index];
        int point = m_first_points[bb->index];
        m_closed[point++] = ~(saved | scratch);
        for (rtx_insn *insn : nondebug_insns_of (bb))
          {
            m_closed[point++] = ~(saved | scratch);
            saved = step (insn, saved);
            m_closed[point++] = ~(saved | scratch);
          }
        m_closed[point] = ~(saved | scratch);
        changed |= std::exchange (at_end[bb->index], saved) != saved;
      }
}

/* Nodes A and B have different registers, and must go on so.  */
void
function_numbering::separate (int a, int b)
{
  for (auto [one, other] : { std::pair (a, b), std::pair (b, a) })
    {
      const numbering_problem::node &rival = problem.nodes[other];
      numbering_problem::node &node = problem.nodes[one];
      if (rival.allowed == 1U << rival.reg)
        node.allowed &= ~rival.allowed;
      else if (node.allowed != 1U << node.reg)
        node.conflicts.push_back (other);
    }
}

void
function_numbering::add_operand_limits (rtx_insn *insn)
{
  const std::vector<mention> &here = m_mentions[INSN_UID (insn)];
  if (here.empty () || CALL_P (insn))
    return;
  if (is_rigid (insn))
    for (const mention &a : here)
      for (const mention &b : here)
        if (a.is_written
            && problem.nodes[a.node].reg != problem.nodes[b.node].reg)
          separate (a.node, b.node);

  const operand_alternative *operands = constraints_of (insn);
  for (int i = 0; operands && i < recog_data.n_operands; ++i)
    if (rtx reg = recog_data.operand[i];
        REG_P (reg) && operands[i].cl != NO_REGS)
      for (const mention &m : here)
        if (numbering_problem::node &node = problem.nodes[m.node];
            node.reg == int (REGNO (reg)))
          node.allowed &= general_part (reg_class_contents[operands[i].cl])
                          | 1U << node.reg;
}

void
function_numbering::add_conflicts ()
{
  web probe;
  for (size_t point = 0; point < m_live.size (); ++point)
    {
      /* What is busy with no web in it is fixed, or clobbered by a call.  */
      probe.ranges = { { int (point), int (point) } };
      uint32_t busy = general_part (m_webs.occupied (probe));
      for (int node : m_live[point])
        busy &= ~(1U << problem.nodes[node].reg);
      for (int node : m_live[point])
        {
          numbering_problem::node &n = problem.nodes[node];
          n.allowed &= ~(busy | m_closed[point]) | 1U << n.reg;
          /* Two nodes first meet where one of them starts.  */
          if (point == 0
              || !std::count (m_live[point - 1].begin (),
                              m_live[point - 1].end (), node))
            for (int other : m_live[point])
              if (other != node)
                separate (node, other);
        }
    }
  for (numbering_problem::node &n : problem.nodes)
    {
      boost::sort (n.conflicts);
      n.conflicts.erase (
          std::unique (n.conflicts.begin (), n.conflicts.end ()),
          n.conflicts.end ());
    }
}

float
function_numbering::weight_of (double frequency) const
{
  switch (m_goal)
    {
    case numbering_goal::differences:
      return 1;
    case numbering_goal::differences_run:
      return float (frequency);
    default:
      return float (frequency + least_weight);
    }
}

/* A slot that runs with FREQUENCY may stay empty if A and B come to share a
   register.  */
void
function_numbering::avoid (int a, int b, double frequency)
{
  const numbering_problem::node &x = problem.nodes[a], &y = problem.nodes[b];
  double price
      = m_goal == numbering_goal::cycles ? empty_slot_chance : cycle_price;
  if (x.reg != y.reg && (x.allowed & y.allowed))
    problem.aversions.push_back ({ a, b, float (price * frequency) });
}

/* The insn of RUN that is likely to fill the slot of the one AT, or null.  */
rtx_insn *
function_numbering::filler_from_before (const std::vector<rtx_insn *> &run,
                                        size_t at)
{
  operation owner (run[at]);
  effects passed;
  for (size_t i = at; i-- > 0 && at - i <= filler_reach && !CALL_P (run[i]);)
    {
      operation candidate (run[i]);
      if (!may_fill_slot (candidate, owner)
          || (i + 1 < at && conflicts (candidate.does, passed)))
        {
          passed.merge (candidate.does);
          continue;
        }
      for (size_t later = i + 1; later <= at; ++later)
        for (const mention &a : m_mentions[INSN_UID (run[i])])
          for (const mention &b : m_mentions[INSN_UID (run[later])])
            if ((a.is_written || b.is_written)
                && !(b.is_written && CALL_P (run[later])))
              avoid (a.node, b.node, frequency (BLOCK_FOR_INSN (run[at])));
      return run[i];
    }
  return nullptr;
}

/* Keep the first results of each successor of BB dead in the other.  */
void
function_numbering::keep_successors_liftable (basic_block bb)
{
  if (EDGE_COUNT (bb->succs) != 2)
    return;
  for (int side : { 0, 1 })
    {
      edge e = EDGE_SUCC (bb, side);
      basic_block other = EDGE_SUCC (bb, 1 - side)->dest;
      if (e->dest->index == EXIT_BLOCK || other->index == EXIT_BLOCK)
        return;
      std::vector<rtx_insn *> run = real_insns_of (e->dest);

      const std::vector<int> &live = m_live[m_first_points[other->index]];
      for (size_t i = 0; i < std::min (run.size (), filler_reach - 1)
                         && NONJUMP_INSN_P (run[i]);
           ++i)
        for (const mention &m : m_mentions[INSN_UID (run[i])])
          if (m.is_written
              && !REGNO_REG_SET_P (DF_LR_IN (other),
                                   problem.nodes[m.node].reg))
            for (int node : live)
              avoid (m.node, node, frequency (e));
    }
}

void
function_numbering::add_insn (rtx_insn *insn, basic_block bb,
                              bool is_duplicate)
{
  numbering_problem::insn entry;
  std::vector<register_field> fields = register_fields (insn);
  for (auto [regno, is_written] : fields)
    if (!m_code.is_reserved (regno))
      {
        web *w = m_webs.find (insn, regno,
                              is_written ? operand_role::written
                                         : operand_role::read);
        entry.fields.push_back (w ? node_of (*w) : m_fixed_nodes[regno]);
      }
  if (entry.fields.empty ())
    return;
  entry.weight = weight_of (frequency (bb));
  if (entry.fields.size () == fields.size () && fields.size () >= 2)
    {
      entry.commutes = !is_duplicate && commutative_operation (insn);
      entry.is_copy = hard_copy (insn) && !RTX_FRAME_RELATED_P (insn);
    }
  problem.insns.push_back (std::move (entry));
  insns.push_back (insn);
}

void
function_numbering::end_segment ()
{
  int first = problem.segments.empty () ? 0 : problem.segments.back ().end;
  problem.segments.push_back ({ first, int (problem.insns.size ()) });
}

/* FIRSTS and LASTS give the segments at the ends of each block.  A jump
   through a register loses last_reg, as a call does.  */
void
function_numbering::add_flows (const std::vector<int> &firsts,
                               const std::vector<int> &lasts)
{
  for (basic_block bb : all_blocks ())
    if (!tablejump_p (BB_END (bb), nullptr, nullptr))
      for (edge e : bb->succs)
        if (e->dest->index != EXIT_BLOCK && !(e->flags & EDGE_COMPLEX))
          problem.flows.push_back ({ lasts[bb->index], firsts[e->dest->index],
                                     weight_of (frequency (e)) });
}

/* List the insns in the order that they are likely to have when the delay
   slots are full.  */
void
function_numbering::add_insns ()
{
  insn_set lifted, ends_of_calls;
  std::vector<int> firsts (m_first_points.size ()), lasts = firsts;
  for (basic_block bb : all_blocks ())
    {
      std::vector<rtx_insn *> run = real_insns_of (bb), order;
      rtx_insn *duplicate = nullptr;
      for (size_t i = 0; i < run.size (); ++i)
        {
          if (!lifted.count (run[i]))
            order.push_back (run[i]);
          if (NONJUMP_INSN_P (run[i]) || !has_delay_slot (operation (run[i])))
            continue;
          rtx_insn *filler = filler_from_before (run, i);
          if (auto at = boost::find (order, filler); at != order.end ())
            std::rotate (at, at + 1, order.end ());
          if (!JUMP_P (run[i]))
            {
              ends_of_calls.insert (order.back ());
              continue;
            }
          keep_successors_liftable (bb);
          if (filler)
            continue;
          edge e = EDGE_COUNT (bb->succs) <= 2 ? likeliest_successor (bb)
                                               : nullptr;
          if (!e || (e->flags & EDGE_FALLTHRU) || e->dest->index == EXIT_BLOCK)
            continue;
          std::vector<rtx_insn *> target = real_insns_of (e->dest);
          if (target.empty () || !NONJUMP_INSN_P (target[0]))
            continue;
          duplicate = target[0];
          if (single_pred_p (e->dest))
            lifted.insert (duplicate);
        }
      firsts[bb->index] = int (problem.segments.size ());
      for (rtx_insn *insn : order)
        {
          add_insn (insn, bb, false);
          if (ends_of_calls.count (insn))
            end_segment ();
        }
      if (duplicate)
        add_insn (duplicate, bb, true);
      lasts[bb->index] = int (problem.segments.size ());
      end_segment ();
    }
  add_flows (firsts, lasts);
}

} // namespace tailor
