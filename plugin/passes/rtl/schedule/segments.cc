/* Segments: finding them, timing them, and writing their order back.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "segments.h"
#include "tailor/analysis/memory/references.h"
#include "tailor/analysis/registers/saved.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/renaming.h"

namespace tailor
{

namespace
{

/* How many operations at the start of a segment are looked at for stalls
   that come from outside it.  */
constexpr size_t reach = 6;

/* Call VISIT with each pair of operations, in FROM and TO, whose result and
   use are a gap apart.  */
template <typename Visit>
void
for_each_crossing (const segment &from, const segment &to, bool from_is_timed,
                   bool to_is_timed, Visit visit)
{
  if (from.last () && from.last ()->does.is_call)
    return;
  for (size_t i = 0; i < from.ops.size (); ++i)
    {
      const operation &producer = *from.ops[i];
      if (from_is_timed && from.issue[i] + producer.longest <= from.length)
        continue;
      auto overwrites = [&] (const operation *op) {
        return op->does.defs.overlaps (producer.does.defs);
      };
      if (std::any_of (from.ops.begin () + long (i) + 1, from.ops.end (),
                       overwrites))
        continue;
      for (size_t j = 0; j < to.ops.size () && (!to_is_timed || j < reach);
           ++j)
        {
          if (int gap = result_gap (producer, *to.ops[j]))
            visit (i, j, gap);
          if (overwrites (to.ops[j]))
            break;
        }
    }
}

int
stall_between (const segment &from, const segment &to)
{
  int stall = 0;
  for_each_crossing (from, to, true, true, [&] (size_t i, size_t j, int gap) {
    stall = std::max (stall, from.issue[i] + gap - from.length - to.issue[j]);
  });
  return stall;
}

/* The cycles lost if nothing from before the end of S fills its slot: the
   successors may still supply something.  */
double
empty_slot_cost (const segment &s)
{
  rtx_insn *jump = s.last ()->insn;
  if (!JUMP_P (jump) || (!any_condjump_p (jump) && !simplejump_p (jump)))
    return 1;
  if (simplejump_p (jump))
    return 1 - tuned ().jump_fill;
  double taken = probability (BRANCH_EDGE (s.bb));
  return 1
         - std::max (tuned ().target_fill * taken,
                     tuned ().next_fill * (1 - taken));
}

} // namespace

bool
segment::may_speculate (const operation &op) const
{
  if (!contains_mem_rtx_p (PATTERN (op.insn)))
    return mapped_in.may_speculate (op.insn, op.does);
  mapped_memory mapped = mapped_in;
  for (const operation *earlier : ops)
    mapped.step (earlier->insn, earlier->does);
  return mapped.may_speculate (op.insn, op.does);
}

void
segment_graph::add_block (basic_block bb, mapped_memory mapped)
{
  segment *open = nullptr;
  auto start = [&] {
    segment *next = &m_segments.emplace_back ();
    next->bb = bb;
    next->mapped_in = mapped;
    next->frequency = frequency (bb);
    next->is_fixed = bb->flags & BB_DISABLE_SCHEDULE;
    if (open)
      {
        open->succs.push_back ({ next, next->frequency, nullptr });
        next->preds.push_back ({ open, next->frequency, nullptr });
      }
    open = next;
  };
  start ();
  size_t first = m_segments.size () - 1;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      /* Leave room for what may move in.  */
      if (open->is_closed || open->ops.size () >= order_problem::max_nodes - 8)
        start ();
      const operation *op = adopt (insn);
      open->ops.push_back (op);
      mapped.step (insn, op->does);
      open->is_closed
          = op->does.is_call || op->does.is_jump || op->does.is_barrier;
      open->is_fixed |= SCHED_GROUP_P (insn);
    }
  if (open->is_closed && !terminator (bb))
    start ();

  HARD_REG_SET live = hard_live_out (bb);
  for (size_t i = m_segments.size (); i-- > first;)
    {
      segment &s = m_segments[i];
      for (auto op = s.ops.rbegin (); op != s.ops.rend (); ++op)
        live = (live & ~(*op)->does.defs.hard ()) | (*op)->does.uses.hard ();
      s.live_in = live;
    }
}

segment_graph::segment_graph ()
{
  block_map<segment *> first, last;
  block_map<mapped_memory> mapped = find_mapped_memory ();
  for (basic_block bb : reverse_postorder ())
    {
      size_t start = m_segments.size ();
      add_block (bb, mapped[bb]);
      first[bb] = &m_segments[start];
      last[bb] = &m_segments.back ();
    }
  block_map<HARD_REG_SET> saved = find_saved_registers ();
  for (segment &s : m_segments)
    s.saved = saved[s.bb];
  for (basic_block bb : reverse_postorder ())
    for (edge e : bb->succs)
      if (segment *next = first[e->dest])
        {
          last[bb]->succs.push_back ({ next, frequency (e), e });
          next->preds.push_back ({ last[bb], frequency (e), e });
        }
  for (segment &s : m_segments)
    arrange (s, nullptr);
}

bool
segment_graph::must_precede (const operation &a, const operation &b)
{
  /* If a base register changes between two accesses, that change orders
     them, so the answer never depends on what lies between.  */
  if (!(a.does.writes_memory || b.does.writes_memory)
      || registers_conflict (a.does, b.does) || a.does.accesses.empty ()
      || b.does.accesses.empty ())
    return conflicts (a.does, b.does);
  auto [entry, is_new] = m_memory_order.try_emplace ({ &a, &b });
  if (is_new)
    entry->second = conflicts (a.does, b.does);
  return entry->second;
}

/* Make m_problem the dependence graph of S.  */
void
segment_graph::describe (const segment &s)
{
  order_problem &p = m_problem;
  int count = p.nodes = int (s.ops.size ());
  p.width = issue_width ();
  p.has_slot = s.last () && has_delay_slot (*s.last ());
  p.empty_slot_cost = p.has_slot ? empty_slot_cost (s) : 0;
  p.fillers = 0;
  uint64_t has_successor = 0;
  for (int b = 0; b < count; ++b)
    {
      const operation &second = *s.ops[b];
      bool ends = &second == s.last ();
      p.size[b]
          = int8_t (std::min (second.size + second.wait, int (INT8_MAX)));
      p.before[b] = 0;
      p.gap[b][b] = 0;
      reg_set overwritten;
      for (int a = b - 1; a >= 0; --a)
        {
          const operation &first = *s.ops[a];
          bool ordered = ends || must_precede (first, second);
          p.before[b] |= uint64_t (ordered) << a;
          has_successor |= uint64_t (ordered && !ends && second.size) << a;
          int gap
              = ordered
                        && (first.does.defs.hard () & second.does.uses.hard ()
                            & ~overwritten.hard ())
                               != HARD_REG_SET{}
                    ? result_gap (first, second)
                    : 0;
          p.gap[b][a] = int8_t (std::max (gap, unit_gap (first, second)));
          p.gap[a][b] = int8_t (unit_gap (second, first));
          overwritten.add (first.does.defs);
        }
    }
  for (int a = 0; p.has_slot && a < count - 1; ++a)
    if (!(has_successor >> a & 1) && may_fill_slot (*s.ops[a], *s.last ()))
      p.fillers |= uint64_t (1) << a;
  p.entries.clear ();
  p.exits.clear ();
}

void
segment_graph::arrange (segment &s,
                        timed_order (*choose) (const order_problem &))
{
  describe (s);
  order_problem &p = m_problem;
  bool search = choose && !s.is_fixed;
  constexpr double least_share = 0.05;
  auto raise = [] (int8_t &delay, int to) {
    delay = int8_t (std::max<int> (delay, to));
  };
  for (const segment::link &in : s.preds)
    if (search && in.other != &s && in.frequency > least_share * s.frequency)
      {
        order_problem::boundary &entry = p.entries.emplace_back (
            order_problem::boundary{ in.frequency / s.frequency, {} });
        for_each_crossing (*in.other, s, true, false,
                           [&] (size_t i, size_t j, int gap) {
                             raise (entry.delay[j], in.other->issue[i] + gap
                                                        - in.other->length);
                           });
      }
  for (const segment::link &out : s.succs)
    if (search && out.frequency > least_share * s.frequency
        && out.other->issue.size () == out.other->ops.size ())
      {
        order_problem::boundary &exit = p.exits.emplace_back (
            order_problem::boundary{ out.frequency / s.frequency, {} });
        for_each_crossing (s, *out.other, false, true,
                           [&] (size_t i, size_t j, int gap) {
                             raise (exit.delay[i], gap - out.other->issue[j]);
                           });
      }

  timed_order timing = search ? choose (p) : given_order (p);
  operation_list given = s.ops;
  s.issue.resize (given.size ());
  for (size_t i = 0; i < given.size (); ++i)
    {
      s.ops[i] = given[timing.order[i]];
      s.issue[i] = timing.issue[timing.order[i]];
    }
  s.length = timing.length;
  s.cycles = timing.inner_cost;
}

double
segment_graph::cost (const std::vector<segment *> &group)
{
  double total = 0;
  for (const segment *s : group)
    {
      total += s->frequency * s->cycles;
      for (const segment::link &out : s->succs)
        total += out.frequency * stall_between (*s, *out.other);
      for (const segment::link &in : s->preds)
        if (!boost::count (group, in.other))
          total += in.frequency * stall_between (*in.other, *s);
    }
  return total;
}

void
commit_order (const segment &s)
{
  if (s.ops.size () < 2)
    return;
  auto position = [&] (rtx_insn *insn) {
    return int (
        boost::find_if (s.ops,
                        [&] (const operation *op) { return op->insn == insn; })
        - s.ops.begin ());
  };
  int count = int (s.ops.size ());
  rtx_insn *start = s.ops[0]->insn;
  for (rtx_insn *insn = start;
       insn != BB_HEAD (s.bb)
       && (!NONDEBUG_INSN_P (insn) || position (insn) < count);
       insn = PREV_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      start = insn;

  /* The new positions of the insns in their old order, and each debug insn
     with the number of insns before it.  */
  std::vector<int> moved_to;
  std::vector<std::pair<rtx_insn *, int>> debug_insns;
  for (rtx_insn *insn = start; int (moved_to.size ()) < count;
       insn = NEXT_INSN (insn))
    if (DEBUG_INSN_P (insn))
      debug_insns.emplace_back (insn, moved_to.size ());
    else if (INSN_P (insn))
      moved_to.push_back (position (insn));
  if (std::is_sorted (moved_to.begin (), moved_to.end ()))
    return;

  /* A debug insn keeps its place as far as what it reads allows.  */
  int floor = 0;
  for (auto &[debug, place] : debug_insns)
    {
      effects reads (debug);
      int ceiling = count - 1;
      for (int i = 0; i < count; ++i)
        if (disturbs (s.ops[moved_to[i]]->does, reads))
          {
            if (i < place)
              floor = std::max (floor, moved_to[i] + 1);
            else
              ceiling = std::min (ceiling, moved_to[i]);
          }
      if (floor > ceiling)
        reset_debug (debug);
      floor = place = std::max (floor, std::min (place, ceiling));
    }

  rtx_insn *after = PREV_INSN (start);
  auto append = [&] (rtx_insn *insn) {
    move_after (insn, std::exchange (after, insn));
  };
  auto debug = debug_insns.begin ();
  for (int i = 0; i <= count; ++i)
    {
      for (; debug != debug_insns.end () && debug->second <= i; ++debug)
        append (debug->first);
      /* Notes stay before a jump.  */
      if (i < count && s.ops[i] != s.last ())
        append (s.ops[i]->insn);
    }
}

} // namespace tailor
