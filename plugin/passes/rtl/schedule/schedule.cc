/* Scheduling across blocks.

        lw	$2,0($4)			lw	$2,0($4)
        beqz	$2,1f		=>		sll	$3,$5,2
        nop					beqz	$2,1f
        sll	$3,$5,2				addu	$3,$6,$3
        addu	$3,$6,$3

   After allocation GCC schedules each block alone, knows nothing of delay
   slots, and is bound by the reuse of a few registers.  This runs next, or on
   a single-issue core instead.  It
   orders each segment with its neighbours' latencies and its own slot in view.
   Then, wherever cycles are still lost, it tries lifting an insn from a
   successor or lowering one from a predecessor, and keeps the move if all the
   segments concerned then cost less.  That is the test that "unspeculate"
   applies too, so an insn is lifted only into a cycle that was idle.

   Where no single move helps, it lifts an insn with those that feed it, or
   from two segments on, and renames the results that are in the way.  Lifting
   from the head of a loop moves work across the back edge.  motion.cc has the
   rules.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "motion.h"
#include "tailor/driver/context.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

/* Segments that run less often than this are only ordered.  */
constexpr double least_frequency = 0.04;
/* And these get only single moves.  */
constexpr double least_bold_frequency = 0.2;
/* How many insns of a neighbour are candidates, and how many are tried.  */
constexpr size_t window = 10;
constexpr int max_trials = 3;
/* How many insns may be lifted together.  */
constexpr size_t max_chain = 3;

/* The insn at INDEX of S, after those of S whose results lead to it.  */
std::vector<rtx_insn *>
chain_to (const segment &s, size_t index)
{
  std::vector<rtx_insn *> chain = { s.ops[index]->insn };
  HARD_REG_SET wanted = s.ops[index]->does.uses.hard ();
  while (index-- > 0)
    if (const effects &does = s.ops[index]->does;
        hard_reg_set_intersect_p (does.defs.hard (), wanted))
      {
        chain.insert (chain.begin (), s.ops[index]->insn);
        wanted = (wanted & ~does.defs.hard ()) | does.uses.hard ();
      }
  return chain;
}

/* The successors of S that get SHARE of its runs or more, likeliest first.  */
std::vector<segment *>
likely_after (const segment &s, double share)
{
  if (!has_plain_succs (s))
    return {};
  std::vector<segment::link> links = s.succs;
  boost::stable_sort (
      links, [] (auto &a, auto &b) { return a.frequency > b.frequency; });
  std::vector<segment *> found;
  for (const segment::link &out : links)
    if (out.frequency >= share * s.frequency)
      found.push_back (out.other);
  return found;
}

class scheduler
{
public:
  void run ();

private:
  double gain_over_gcc (segment &s, double cost);
  void order (segment &s);
  bool settle (trial &moves, const segment &from, rtx_insn *insn,
               const char *what);
  bool lift_from (const std::vector<segment *> &trace, bool boldly);
  bool lower_into (segment &s);
  bool fill_idle_cycle (segment &s);

  segment_graph m_graph;
  scan_order m_scans;
  int m_growth = 0, m_budget = 0;
};

/* By how much COST is less than that of S as GCC might have scheduled it.  */
double
scheduler::gain_over_gcc (segment &s, double cost)
{
  if (!remarks_wanted ())
    return 0;
  segment given = s;
  m_graph.arrange (s, plain_order);
  double plain = segment_graph::cost ({ &s });
  s = given;
  return std::max (plain - cost, 0.0);
}

void
scheduler::order (segment &s)
{
  segment before = s;
  m_graph.arrange (s, best_order);
  if (s.ops == before.ops)
    return;
  double cost = segment_graph::cost ({ &s });
  std::swap (s, before);
  double gain = segment_graph::cost ({ &s }) - cost;
  if (gain > 0
      && approve (s.ops[0]->insn, std::min (gain, gain_over_gcc (s, cost)),
                  "reorders %zu instructions to avoid stalls", s.ops.size ()))
    {
      s = before;
      commit_order (s);
    }
}

/* Commit MOVES, which take INSN out of FROM, if they pay.  */
bool
scheduler::settle (trial &moves, const segment &from, rtx_insn *insn,
                   const char *what)
{
  if (m_growth + moves.growth () > m_budget)
    return false;
  double gain = moves.gain ();
  /* Block counts are guesses, so a move must win by a margin.  */
  double margin = 0.1 * from.frequency + 1e-3;
  if (!pays (gain - margin, moves.growth (), from.bb)
      || !approve (insn, gain, "%s%s", what,
                   moves.renames () ? ", with renaming" : ""))
    return false;
  m_growth += moves.growth ();
  moves.commit ();
  return true;
}

/* Lift an insn from the first segment of TRACE out of all of them.  If BOLDLY,
   it may take others with it and be renamed.  */
bool
scheduler::lift_from (const std::vector<segment *> &trace, bool boldly)
{
  segment &from = *trace[0];
  int trials = 0;
  for (size_t i = 0;
       i < std::min (window, from.ops.size ()) && trials < max_trials + boldly;
       ++i)
    {
      std::vector<rtx_insn *> chain = chain_to (from, i);
      if (chain.size () > (boldly ? max_chain : 1))
        continue;
      trial moves (m_graph, m_scans);
      bool moved = true;
      for (segment *s : trace)
        for (rtx_insn *insn : chain)
          moved = moved && moves.lift (*s, insn, boldly);
      bool is_new = !boldly || moves.renames () || chain.size () > 1
                    || trace.size () > 1;
      if (moved && is_new
          && (++trials,
              settle (
                  moves, from, chain.back (),
                  trace.size () > 1 ? "lifts work past two branches"
                  : chain.size () > 1
                      ? "lifts a chain of instructions into an earlier block"
                      : "lifts an instruction into an earlier block")))
        return true;
    }
  return false;
}

bool
scheduler::lower_into (segment &s)
{
  segment &from = *s.preds[0].other;
  int trials = 0;
  for (size_t i = from.ops.size ();
       i-- > 0 && i + window >= from.ops.size () && trials < max_trials;)
    {
      rtx_insn *insn = from.ops[i]->insn;
      if (trial moves (m_graph, m_scans);
          moves.lower (from, insn, s)
          && (++trials, settle (moves, from, insn,
                                "lowers an instruction into a later block")))
        return true;
    }
  return false;
}

/* Move work into S, if S has a cycle to spare and that helps.  */
bool
scheduler::fill_idle_cycle (segment &s)
{
  double work = 0;
  for (const operation *op : s.ops)
    work += double (op->size) / issue_width ();
  if (!can_take (s)
      || segment_graph::cost ({ &s }) < (work + 0.2) * s.frequency)
    return false;

  constexpr double least_share = 0.15, least_bold_share = 0.4;
  for (segment *next : likely_after (s, least_share))
    if (lift_from ({ next }, false))
      return true;
  if (s.preds.size () == 1 && lower_into (s))
    return true;
  if (s.frequency < least_bold_frequency || !traits ().has_uniform_registers)
    return false;
  for (segment *next : likely_after (s, least_bold_share))
    {
      if (lift_from ({ next }, true))
        return true;
      for (segment *beyond : likely_after (*next, least_bold_share))
        if (beyond->preds.size () == 1 && beyond != &s && beyond != next
            && lift_from ({ beyond, next }, true))
          return true;
    }
  return false;
}

void
scheduler::run ()
{
  constexpr int max_moves_into_segment = 4, insns_for_each_copy = 20;
  std::vector<segment *> hottest;
  for (segment &s : m_graph.segments ())
    {
      order (s);
      m_budget += int (s.ops.size ());
      if (s.frequency >= least_frequency)
        hottest.push_back (&s);
    }
  m_budget = 4 + m_budget / insns_for_each_copy;
  if (!flag_schedule_interblock || !flag_schedule_speculative)
    return;
  boost::stable_sort (hottest, [] (segment *a, segment *b) {
    return a->frequency > b->frequency;
  });
  for (segment *s : hottest)
    for (int moves = 0; moves < max_moves_into_segment && fill_idle_cycle (*s);
         ++moves)
      ;
}

} // namespace

/* On a single-issue core GCC's own scheduler would add nothing to ours.  */
void
replace_late_scheduler ()
{
  if (issue_width () == 1 && optimize_function_for_speed_p (cfun)
      && traits ().has_uniform_registers)
    skip_gcc_pass ();
}

void
schedule ()
{
  if (!flag_schedule_insns_after_reload)
    return;
  forget_dead_values ();
  scheduler ().run ();
}

} // namespace tailor
