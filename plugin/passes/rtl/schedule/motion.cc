/* Moving insns between segments.

     1. An insn passes only insns that it does not conflict with.
     2. One that is lifted goes into every predecessor of its segment.  Where
        that has other successors, the insn cannot fault and its result is dead
        in them, unless they all start with the same insn.
     3. One that is lowered goes into every successor that needs it, and those
        have no other predecessor.
     4. A new destination is a register that is dead throughout the segment.  A
        copy gives the old one its value, if anything else may read that.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "motion.h"
#include "tailor/analysis/memory/references.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/renaming.h"

namespace tailor
{

namespace
{

constexpr size_t max_neighbours = 3;
constexpr size_t max_size_for_motion = 24;
/* A renamed insn should be free to pass this many others.  */
constexpr size_t least_reach = 3;

/* Whether the links of S are all that control can follow, and are plain.  */
bool
links_are_plain (const segment &s, const std::vector<segment::link> &links,
                 const vec<edge, va_gc> *edges)
{
  return !links.empty () && links.size () <= max_neighbours
         && (!links[0].along || links.size () == vec_safe_length (edges))
         && all_of (links,
                    [&] (const segment::link &l) {
                      return !l.along || is_plain (l.along);
                    })
         && !s.is_fixed;
}

bool
is_mobile (const operation &op)
{
  return op.size > 0 && NONJUMP_INSN_P (op.insn) && !op.does.is_barrier
         && !op.does.is_volatile && can_duplicate (op.insn)
         && !op.does.defs.contains (STACK_POINTER_REGNUM);
}

/* Whether OP could be the first of S.  */
bool
can_lead (const segment &s, const operation &op)
{
  return is_mobile (op)
         && std::none_of (s.ops.begin (), boost::find (s.ops, &op),
                          [&] (const operation *o) {
                            return conflicts (o->does, op.does);
                          });
}

/* Whether it could follow all the others.  */
bool
can_trail (const segment &s, const operation &op)
{
  return is_mobile (op)
         && std::none_of (boost::find (s.ops, &op) + 1, s.ops.end (),
                          [&] (const operation *o) {
                            return conflicts (op.does, o->does);
                          });
}

const operation &
operation_of (const segment &s, const rtx_insn *insn)
{
  return **boost::find_if (
      s.ops, [&] (const operation *op) { return op->insn == insn; });
}

/* The operation of S that is like OP and could be its first, or null.  */
const operation *
twin_in (const segment &s, const operation &op)
{
  for (const operation *other : s.ops)
    if (same_insn (other->insn, op.insn) && can_lead (s, *other))
      return other;
  return nullptr;
}

/* Whether nothing but its destination keeps OP from rising out of S.  */
bool
is_held_by_result (const segment &s, const operation &op)
{
  effects rest = op.does;
  rest.defs = {};
  auto passes
      = [&] (const operation *o) { return !o || !conflicts (o->does, rest); };
  return std::all_of (s.ops.begin (), boost::find (s.ops, &op), passes)
         && all_of (s.preds, [&] (const segment::link &in) {
              const segment &to = *in.other;
              return can_take (to) && has_plain_succs (to)
                     && passes (to.last ())
                     && (!to.last () || !to.last ()->does.is_call)
                     && (to.succs.size () == 1 || to.may_speculate (op));
            });
}

/* The registers that a value which rises out of S should keep clear of, if it
   is to pass the last REACH operations before S.  */
HARD_REG_SET
taken_around (const segment &s, size_t reach)
{
  HARD_REG_SET taken = {};
  auto add = [&] (const segment &near, size_t count) {
    for (auto op = near.ops.rbegin (); op != near.ops.rend () && count-- > 0;
         ++op)
      {
        const effects &does = (*op)->does;
        taken |= does.is_call ? does.uses.hard ()
                              : does.uses.hard () | does.defs.hard ();
      }
  };
  add (s, s.ops.size ());
  taken |= s.live_in;
  for (const segment::link &in : s.preds)
    {
      add (*in.other, reach);
      for (const segment::link &out : in.other->succs)
        taken |= out.other->live_in;
    }
  return taken;
}

bool
is_live_after (const segment &s, unsigned regno)
{
  return !has_plain_succs (s)
         || any_of (s.succs, [&] (const segment::link &l) {
              return TEST_HARD_REG_BIT (l.other->live_in, regno);
            });
}

/* Make the first of INSNS set TO for FROM, and the others read it.  */
bool
rename_value (const std::vector<rtx_insn *> &insns, unsigned from, unsigned to)
{
  change_group changes;
  for (rtx_insn *insn : insns)
    rename (changes, insn, from, to,
            insn == insns[0] ? operand_role::written : operand_role::read);
  if (!changes.valid ())
    return false;
  changes.commit ();
  return true;
}

/* The insn after which one that joins the start or the end of S goes.  */
rtx_insn *
insertion_point (const segment &s, bool at_end)
{
  if (at_end && !s.ops.empty ())
    return s.last () ? PREV_INSN (s.last ()->insn) : s.ops.back ()->insn;
  if (!s.ops.empty ())
    return PREV_INSN (s.ops[0]->insn);
  return s.preds.empty () || s.preds[0].along ? bb_note (s.bb) : BB_END (s.bb);
}

/* Reset the debug insns that would see a difference if OP moved past them,
   from INSN to the next real insn that is not in S, going UP or down.  */
void
reset_passed (const operation &op, rtx_insn *insn, basic_block bb, bool up)
{
  constexpr int max_distance = 2 * order_problem::max_nodes;
  for (int seen = 0;
       seen < max_distance && insn != (up ? BB_HEAD (bb) : BB_END (bb));)
    {
      insn = up ? PREV_INSN (insn) : NEXT_INSN (insn);
      seen += NONDEBUG_INSN_P (insn);
      if (DEBUG_BIND_INSN_P (insn) && disturbs (op.does, effects (insn)))
        reset_debug (insn);
      else if (NONDEBUG_INSN_P (insn)
               && effects (insn).defs.overlaps (op.does.defs))
        break;
    }
}

} // namespace

bool
can_take (const segment &s)
{
  return !s.is_fixed && s.ops.size () < max_size_for_motion;
}

bool
has_plain_preds (const segment &s)
{
  return links_are_plain (s, s.preds, s.bb->preds);
}

bool
has_plain_succs (const segment &s)
{
  return links_are_plain (s, s.succs, s.bb->succs);
}

void
trial::remember (segment &s)
{
  if (boost::count (m_group, &s))
    return;
  m_group.push_back (&s);
  m_before.push_back (s);
}

void
trial::swap_states ()
{
  for (size_t i = 0; i < m_group.size (); ++i)
    std::swap (*m_group[i], m_before[i]);
}

trial::~trial ()
{
  swap_states ();
  for (auto done = m_renamed.rbegin (); done != m_renamed.rend (); ++done)
    {
      bool undone = rename_value (done->insns, done->to, done->from);
      gcc_assert (undone);
    }
}

void
trial::perform (const motion &plan, bool for_real)
{
  const operation &op = *plan.sources[0].second;
  bool has_debug = for_real && MAY_HAVE_DEBUG_BIND_INSNS;
  if (for_real)
    drop_value_notes (op.insn);
  for (auto [from, twin] : plan.sources)
    {
      if (has_debug)
        reset_passed (op, twin->insn, from->bb, plan.lifts);
      if (for_real && twin != &op)
        delete_insn (twin->insn);
      from->ops.erase (boost::find (from->ops, twin));
      if (plan.lifts)
        {
          from->live_in |= op.does.defs.hard ();
          from->mapped_in.step (op.insn, op.does);
        }
    }
  for (segment *to : plan.targets)
    {
      const operation *moved = &op;
      if (for_real && to == plan.targets[0])
        move_after (op.insn, insertion_point (*to, plan.lifts));
      else if (for_real)
        moved = m_graph.adopt (
            copy_after (op.insn, insertion_point (*to, plan.lifts)));
      if (has_debug)
        reset_passed (op, moved->insn, to->bb, !plan.lifts);
      to->ops.insert (plan.lifts ? to->ops.end () - to->is_closed
                                 : to->ops.begin (),
                      moved);
      if (!plan.lifts)
        {
          to->live_in |= op.does.uses.hard ();
          to->mapped_in.forget (op.does.defs);
        }
    }
}

bool
trial::move (const motion &plan)
{
  const operation &op = *plan.sources[0].second;
  if (!all_of (plan.targets, [&] (segment *to) {
        return m_scans.admits (op.insn, to->bb, plan.lifts);
      }))
    return false;
  for (segment *to : plan.targets)
    remember (*to);
  for (auto [from, twin] : plan.sources)
    remember (*from);
  m_growth
      += op.size * (int (plan.targets.size ()) - int (plan.sources.size ()));
  m_steps.emplace_back (
      [this, plan] (bool for_real) { perform (plan, for_real); }) (false);
  return true;
}

std::optional<trial::motion>
trial::plan_lift (segment &from, const operation &op)
{
  if (!can_lead (from, op))
    return std::nullopt;
  motion plan{ true, { { &from, &op } }, {} };
  for (const segment::link &in : from.preds)
    {
      segment &to = *in.other;
      if (!can_take (to) || !has_plain_succs (to)
          || (to.last () && conflicts (to.last ()->does, op.does)))
        return std::nullopt;
      for (const segment::link &out : to.succs)
        {
          segment &other = *out.other;
          if (&other == &from)
            continue;
          bool is_private
              = other.preds.size () == 1 && has_plain_preds (other);
          if (const operation *twin
              = is_private ? twin_in (other, op) : nullptr)
            plan.sources.emplace_back (&other, twin);
          else if (hard_reg_set_intersect_p (op.does.defs.hard (),
                                             other.live_in)
                   || !to.may_speculate (op))
            return std::nullopt;
        }
      plan.targets.push_back (&to);
    }
  return plan;
}

/* Give OP, of S, a new destination.  */
bool
trial::rename_result (segment &s, const operation &op)
{
  /* What has gone round a loop of one segment is, until the trial is
     committed, one insn in two places.  */
  if (!m_steps.empty () && any_of (s.preds, [&] (const segment::link &in) {
        return in.other == &s;
      }))
    return false;
  rtx dest = single_dest (op.insn);
  /* The unwind table relies on the place of a restore, even one with no note.
   */
  if (!dest || prologue_epilogue_contains (op.insn)
      || GET_CODE (PATTERN (op.insn)) == COND_EXEC || fixed_regs[REGNO (dest)]
      || renameable_mode (op.insn, REGNO (dest)) == VOIDmode)
    return false;
  unsigned regno = REGNO (dest);
  machine_mode mode = GET_MODE (dest);
  std::vector<unsigned> free;
  for (size_t reach : { max_size_for_motion, least_reach })
    if (free.empty ())
      free = rename_targets (regno, mode, ~taken_around (s, reach), s.saved);
  if (free.empty ())
    return false;
  /* Callers can use the registers that this function leaves alone.  */
  boost::stable_partition (free, df_regs_ever_live_p);

  size_t index = boost::find (s.ops, &op) - s.ops.begin ();
  renaming done{ regno, free[0], { op.insn } };
  bool is_live = true, needs_copy = false;
  for (size_t i = index + 1; i < s.ops.size () && is_live; ++i)
    {
      const operation &later = *s.ops[i];
      is_live = !later.does.defs.contains (regno);
      if (!later.does.uses.contains (regno))
        continue;
      if (renameable_mode (later.insn, regno) == mode && !later.does.is_barrier
          && (is_live || TEST_HARD_REG_BIT (whole_writes (later.insn), regno)))
        done.insns.push_back (later.insn);
      else
        needs_copy = true;
    }
  needs_copy |= is_live && is_live_after (s, regno);
  rtx_insn *copy = make_insn (gen_rtx_SET (dest, gen_rtx_REG (mode, done.to)));
  if (!copy || instruction_count (copy) != 1
      || !rename_value (done.insns, regno, done.to))
    return false;

  remember (s);
  m_renamed.push_back (done);
  m_growth += needs_copy;
  operation_list ops = s.ops;
  for (const operation *&changed : ops)
    if (boost::count (done.insns, changed->insn))
      changed = m_graph.adopt (changed->insn);
  if (needs_copy)
    ops.insert (ops.begin () + long (index) + 1, m_graph.adopt (copy));
  m_steps.emplace_back ([=, &s] (bool for_real) {
    s.ops = ops;
    if (!for_real)
      return;
    df_set_regs_ever_live (done.to, true);
    for (rtx_insn *insn : done.insns)
      drop_value_notes (insn);
    INSN_LOCATION (copy) = INSN_LOCATION (done.insns[0]);
    if (needs_copy)
      return add_insn_after (copy, done.insns[0], s.bb);
    for (rtx_insn *insn = done.insns[0]; insn != done.insns.back ();
         insn = NEXT_INSN (insn))
      rename_debug_use (insn, regno, done.to);
  }) (false);
  return true;
}

bool
trial::lift (segment &from, rtx_insn *insn, bool renames)
{
  const operation &op = operation_of (from, insn);
  if (RTX_FRAME_RELATED_P (insn) || !is_mobile (op) || !has_plain_preds (from))
    return false;
  std::optional<motion> plan = plan_lift (from, op);
  if (!plan && renames && is_held_by_result (from, op)
      && rename_result (from, op))
    plan = plan_lift (from, operation_of (from, insn));
  return plan && move (*plan);
}

bool
trial::lower (segment &from, rtx_insn *insn, const segment &to)
{
  const operation &op = operation_of (from, insn);
  /* The return address is saved where a scan expects it.  */
  if (!has_plain_succs (from) || !can_trail (from, op)
      || (RTX_FRAME_RELATED_P (insn)
          && (!op.does.writes_memory || saves_link_register (insn))))
    return false;
  bool always
      = op.does.writes_memory
        || hard_reg_set_intersect_p (op.does.defs.hard (), fixed_reg_set);
  motion plan{ false, { { &from, &op } }, {} };
  for (const segment::link &out : from.succs)
    {
      segment &next = *out.other;
      if (!always
          && !hard_reg_set_intersect_p (op.does.defs.hard (), next.live_in))
        continue;
      if (&next == &from || !can_take (next) || next.preds.size () != 1
          || !has_plain_preds (next))
        return false;
      plan.targets.push_back (&next);
    }
  return boost::count (plan.targets, &to) && move (plan);
}

double
trial::gain ()
{
  for (segment *s : m_group)
    s->issue.resize (s->ops.size ());
  for (segment *s : m_group)
    m_graph.arrange (*s, best_order);
  double after = segment_graph::cost (m_group);
  swap_states ();
  double before = segment_graph::cost (m_group);
  swap_states ();
  return before - after;
}

void
trial::commit ()
{
  swap_states ();
  for (const auto &step : m_steps)
    step (true);
  gain ();
  for (segment *s : m_group)
    commit_order (*s);
  m_group.clear ();
  m_renamed.clear ();
}

} // namespace tailor
