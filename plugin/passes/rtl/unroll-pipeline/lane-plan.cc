/* Pricing a nest in each number of lanes, against the best that the passes on
   innermost loops could make of it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <list>

#include "tailor/gcc.h"

#include "lanes.h"
#include "plan.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/core/timer.h"
#include "tailor/cost/prices.h"
#include "tailor/cost/timing.h"

namespace tailor
{

namespace
{

/* The trips that are supposed of a loop around another.  */
constexpr double outer_trips = 16, middle_trips = 8;
/* A smaller share of the nest's time is within the error of the estimate.  */
constexpr double least_share = 0.1;
/* A lane more must save this share of the time, as it leaves more iterations
   to the original loop.  */
constexpr double least_lane_share = 0.07;
/* Insns for the test of the count, and what unrolling leaves of a loop's own.
 */
constexpr int count_insns = 4;
constexpr double unrolled_overhead = 0.5;

/* An innermost loop of the nest.  */
struct inner_loop
{
  std::vector<basic_block> blocks;
  rtx_insn *test;
  /* Its iterations in each outer one, and the cycles of one at best if the
     nest is left to the other passes.  */
  double trips, cycles;
};

/* The insns of BB in about the order that the scheduler will give them, if
   there are LANES lanes: each as soon as its operands are ready.  */
std::vector<operation>
scheduled (const lane_nest &nest, basic_block bb, int lanes)
{
  struct waiting
  {
    operation op;
    int ready = 0, blockers = 0;
  };
  auto precedes = [] (const operation &a, const operation &b) {
    return b.does.is_jump || registers_conflict (a.does, b.does)
           || (a.does.writes_memory && b.does.reads_memory);
  };
  std::list<waiting> left;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    if (instruction_count (insn))
      {
        waiting next = { operation (insn) };
        for (const waiting &earlier : left)
          next.blockers += precedes (earlier.op, next.op);
        left.push_back (std::move (next));
      }
  std::vector<operation> order;
  for (int now = 0; !left.empty ();)
    {
      auto first = boost::min_element (left, [&] (auto &a, auto &b) {
        return std::pair (a.blockers > 0, std::max (a.ready, now))
               < std::pair (b.blockers > 0, std::max (b.ready, now));
      });
      now = std::max (now, first->ready);
      for (auto later = std::next (first); later != left.end (); ++later)
        if (precedes (first->op, later->op))
          {
            --later->blockers;
            later->ready = std::max (later->ready,
                                     now + result_gap (first->op, later->op));
          }
      now += first->op.size * (nest.is_copied (first->op.insn) ? lanes : 1);
      order.push_back (std::move (first->op));
      left.erase (first);
    }
  return order;
}

/* The cycles of one pass through BLOCKS in LANES lanes, once it is under way.
 */
double
pass_cycles (const lane_nest &nest, const std::vector<basic_block> &blocks,
             int lanes)
{
  std::deque<operation> ops;
  for (basic_block bb : blocks)
    boost::copy (scheduled (nest, bb, lanes), std::back_inserter (ops));
  struct issued
  {
    const operation *op;
    int lane, time;
  };
  constexpr int passes = 3, reach = 64;
  std::vector<issued> run;
  issue_timer timer (issue_width ());
  int before = 0;
  for (int pass = 0; pass < passes; ++pass)
    {
      before = timer.length ();
      for (const operation &op : ops)
        for (int lane = nest.is_copied (op.insn) ? 1 : lanes; lane <= lanes;
             ++lane)
          {
            int ready = 0;
            for (auto at = run.rbegin ();
                 at != run.rend () && at - run.rbegin () < reach; ++at)
              if (at->time + at->op->longest > timer.next ())
                {
                  bool feeds
                      = at->lane == lane || !nest.is_copied (at->op->insn);
                  ready = std::max (
                      { ready, at->time + unit_gap (*at->op, op),
                        feeds ? at->time + result_gap (*at->op, op) : 0 });
                }
            run.push_back (
                { &op, lane, timer.issue (ready, op.size + op.wait) });
          }
    }
  return timer.length () - before;
}

/* The most registers that are live at once in BLOCKS, of those that they name.
 */
register_counts
max_live (const lane_nest &nest, const std::vector<basic_block> &blocks,
          int lanes)
{
  reg_set named;
  for (basic_block bb : blocks)
    for (rtx_insn *insn : nondebug_insns_of (bb))
      named.add (effects (insn).uses);
  register_counts most = {};
  auto count = [&] (rtx_insn *, const_bitmap live) {
    register_counts now = {};
    named.for_each ([&] (unsigned regno) {
      if (!HARD_REGISTER_NUM_P (regno) && bitmap_bit_p (live, regno))
        now[file_of (PSEUDO_REGNO_MODE (regno))]
            += registers_for (PSEUDO_REGNO_MODE (regno))
               * (nest.own.contains (regno) ? lanes : 1);
    });
    for (register_file file : register_files)
      most[file] = std::max (most[file], now[file]);
  };
  for (basic_block bb : blocks)
    walk_liveness (bb, count, count);
  return most;
}

class nest_planner
{
public:
  nest_planner (const loop_scope &loops, class loop *loop, evolution &whole,
                const lane_nest &nest);

  /* The best plan, or why there is none.  */
  std::variant<nest_plan, const char *> best () const;

private:
  double trips_of (class loop *loop, double guess) const;
  std::optional<nest_plan> plan (int lanes) const;

  const loop_scope &m_loops;
  evolution &m_whole;
  const lane_nest &m_nest;
  std::vector<inner_loop> m_inner;
  /* How often each block outside those runs in an outer iteration.  */
  std::vector<std::pair<basic_block, double>> m_rest;
  double m_entries, m_trips, m_cycles = 0;
};

double
nest_planner::trips_of (class loop *loop, double guess) const
{
  edge exit = m_loops.exits (loop)[0];
  if (auto count = count_exit (m_whole, exit);
      count && count->constant_trips ())
    return double (*count->constant_trips ());
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    return frequency (loop->header) / std::max (m_loops.entries (loop), 1e-6);
  return std::min (
      guess,
      double (facts_of (BB_END (exit->src)).max_trips.value_or (UINT_MAX)));
}

nest_planner::nest_planner (const loop_scope &loops, class loop *outer,
                            evolution &whole, const lane_nest &nest)
    : m_loops (loops), m_whole (whole), m_nest (nest),
      m_entries (loops.entries (outer)),
      m_trips (trips_of (outer, outer_trips))
{
  for (basic_block bb : nest.blocks)
    {
      class loop *loop = bb->loop_father;
      double runs = 1;
      for (class loop *around = loop->inner ? loop : loop_outer (loop);
           around != outer; around = loop_outer (around))
        runs *= trips_of (around, middle_trips);
      if (loop->inner)
        {
          m_rest.emplace_back (bb, runs);
          m_cycles += runs * instruction_count (bb);
        }
      else if (bb == loop->header)
        {
          loop_body body = analyse_body (
              loops, loop, true, [&] () -> evolution & { return whole; });
          inner_loop inner = { loops.blocks (loop),
                               BB_END (loops.exits (loop)[0]->src), runs, 0 };
          inner.cycles = pass_cycles (nest, inner.blocks, 1);
          inner.trips *= body.refusal
                             ? trips_of (loop, middle_trips)
                             : expected_trips (body, loops.entries (loop));
          if (!body.refusal)
            inner.cycles = std::min (
                inner.cycles,
                std::max<double> (recurrence_bound (body.graph),
                                  resource_bound (body.graph) + body.in_arms
                                      + unrolled_overhead));
          m_cycles += inner.trips * inner.cycles;
          m_inner.push_back (inner);
        }
    }
}

std::optional<nest_plan>
nest_planner::plan (int lanes) const
{
  nest_plan result = { lanes };
  result.growth = count_insns + m_nest.checks.insns ();
  for (const auto &step : m_nest.steps)
    result.growth += m_nest.own.contains (step.first) ? lanes : 1;
  double cycles = result.growth, longest = 0;
  auto size = [&] (basic_block bb) {
    int insns = 0;
    for (rtx_insn *insn : nondebug_insns_of (bb))
      insns
          += instruction_count (insn) * (m_nest.is_copied (insn) ? lanes : 1);
    return insns;
  };
  for (basic_block bb : m_nest.blocks)
    result.growth += size (bb);
  for (auto [bb, runs] : m_rest)
    cycles += runs * size (bb);
  for (const inner_loop &inner : m_inner)
    {
      register_counts live = max_live (m_nest, inner.blocks, lanes);
      for (register_file file : register_files)
        if (live[file] >= available_registers ()[file] && live[file] > 0)
          return std::nullopt;
      double pass = pass_cycles (m_nest, inner.blocks, lanes);
      cycles += inner.trips * pass;
      if (inner.trips * pass > longest)
        {
          longest = inner.trips * pass;
          std::tie (result.test, result.pass_cycles, result.max_live)
              = std::tie (inner.test, pass, live);
        }
    }
  double left
      = m_nest.trips ? double (*m_nest.trips % lanes) : (lanes - 1) / 2.0;
  result.gain = m_entries * (m_trips - left) * (m_cycles - cycles / lanes);
  return result;
}

std::variant<nest_plan, const char *>
nest_planner::best () const
{
  std::optional<nest_plan> best;
  const char *reason = "its MaxLive does not fit";
  for (int lanes = 2; lanes <= m_nest.most_lanes && lanes <= m_trips; ++lanes)
    {
      /* Unknown trip counts tend to be round numbers.  */
      auto next
          = m_nest.trips || pow2p_hwi (lanes) ? plan (lanes) : std::nullopt;
      if (!next || !next->test)
        continue;
      reason = "it would not gain enough";
      double whole = m_entries * m_trips * m_cycles;
      if (next->gain
          > (best ? best->gain + least_lane_share * (whole - best->gain)
                  : least_share * whole))
        best = next;
    }
  if (!best)
    return m_trips < 2 ? "it is likely to be short" : reason;
  return *best;
}

} // namespace

std::variant<nest_plan, const char *>
plan_lanes (const loop_scope &loops, class loop *loop, evolution &whole,
            const lane_nest &nest)
{
  return nest_planner (loops, loop, whole, nest).best ();
}

} // namespace tailor
