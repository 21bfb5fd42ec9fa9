/* Pricing the ways to unroll or pipeline a loop.

   Every candidate is timed on an in-order model of the core, as is the
   original loop.  Its gain is for one entry to the loop, and counts the tests
   before it, filling and draining, and the iterations left over for the
   original.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "plan.h"
#include "tailor/core/max-live.h"
#include "tailor/core/reservation-table.h"
#include "tailor/driver/arguments.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

/* Limits on the search.  */
constexpr int max_factor = 8;
constexpr int max_lag = 4;
constexpr int max_kernel_insns = 128;
constexpr int max_intervals = 8;
constexpr int max_checks = 6;
/* Left free for the allocator's own choices.  */
constexpr int spare_registers = 2;

/* The trip counts that are supposed where nothing better is known.  Loops that
   multiply or use floating point tend to be long.  Those that only fill or
   copy tend to be short, or they would call the library.  */
constexpr double numeric_trips = 64;
constexpr double computing_trips = 24;
constexpr double moving_trips = 8;
/* A loop that can leave early runs this share of those, or the least of them.
 */
constexpr double early_share = 1.0 / 3;
/* What a rewritten loop leaves to the original.  */
constexpr double remainder_trips = 2.5;
/* A smaller share of the loop's time is within the error of the estimate.  */
constexpr double least_share = 0.08;

/* Insns for counting the passes and the leftovers; for one overlap test; and
   for a division by a constant that is no power of two.  */
constexpr int count_insns = 9;
constexpr int check_insns = 4;
constexpr int division_insns = 10;

/* The cycles of INSNS more, which cost nothing where they fill the stalls of
   TIMING.  */
double
overhead_of (double insns, const layout_timing &timing)
{
  int idle = std::accumulate (timing.stalls.begin (), timing.stalls.end (), 0);
  return std::max (insns / issue_width () - idle, 0.0);
}

/* The cycles of one iteration as it is, where every load waits for the stores
   that it may read.  */
double
original_cycles (const loop_body &body)
{
  dependence_graph graph = body.graph;
  for (const checked_pair &pair : body.checked)
    graph.dependences.push_back (pair.order);
  layout_timing timing = time_layout (graph, unrolled_layout (graph, 1, 0));
  return timing.pass + overhead_of (body.dropped, timing);
}

class planner
{
public:
  planner (const loop_body &body, double trips, double entries)
      : m_body (body), m_graph (body.graph), m_trips (trips),
        m_entries (std::max (entries, 1e-6)),
        m_price (growth_price (body.is_remainder ? 0 : entries) / m_entries
                 * std::max (trips / numeric_trips, 1.0)),
        m_original (original_cycles (body))
  {
  }

  std::optional<loop_plan> best (loop_method method);

  /* Why there was no plan.  */
  std::string refusal;

private:
  /* Whether the passes are counted at run time.  */
  bool
  divides () const
  {
    return m_body.counted && !m_body.trips;
  }
  void try_unrolling ();
  void try_pipelining ();
  register_counts max_live (const modulo_schedule &schedule) const;
  bool fits (const register_counts &demand, const char *what);
  bool find_demand (loop_plan &plan);
  void price (loop_plan &plan) const;
  void consider (loop_plan plan);

  const loop_body &m_body;
  const dependence_graph &m_graph;
  double m_trips, m_entries;
  /* The cycles that one more insn must save each time the loop is entered.  */
  double m_price;
  double m_original;
  std::optional<loop_plan> m_best;
};

bool
planner::fits (const register_counts &demand, const char *what)
{
  register_counts available = available_registers ();
  for (register_file file : register_files)
    if (demand[file] > available[file])
      {
        refusal = std::string (what) + " is " + std::to_string (demand[file])
                  + (file == fp_file ? " fp" : " int") + " registers, of "
                  + std::to_string (available[file]);
        return false;
      }
  return true;
}

register_counts
planner::max_live (const modulo_schedule &schedule) const
{
  std::array<std::vector<kernel_variable>, 2> variables;
  for (int op = 0; op < m_graph.size (); op++)
    for (const auto &result : m_body.ops[op].results)
      {
        machine_mode mode = PSEUDO_REGNO_MODE (result.first);
        kernel_variable times{ { schedule.times[op] }, {} };
        for (const dependence &edge : m_graph.dependences)
          if (edge.carries_value && edge.from == op)
            times.uses.push_back ({ schedule.times[edge.to], edge.distance });
        auto &file = variables[file_of (mode)];
        file.insert (file.end (), registers_for (mode), times);
      }
  register_counts counts;
  for (register_file file : register_files)
    counts[file]
        = compute_fat_cover (schedule.shape, variables[file]).max_live ();
  return counts;
}

/* Set PLAN's demand for registers.  Return whether there are enough, and
   enough copies of the kernel to rotate through them.  */
bool
planner::find_demand (loop_plan &plan)
{
  const loop_layout &layout = plan.layout;
  for (const auto &result : m_body.computed)
    if (result.second.distance >= layout.factor)
      return false;
  std::array<std::vector<int>, 2> widths;
  widths.fill (std::vector<int> (m_graph.size ()));
  for (int i = 0; i < m_graph.size (); i++)
    for (const auto &[regno, past] : m_body.ops[i].results)
      {
        if (names_needed (m_graph, layout, i) > layout.factor
            || (!past.empty () && past.rbegin ()->first > layout.factor))
          return false;
        machine_mode mode = PSEUDO_REGNO_MODE (regno);
        widths[file_of (mode)][i] += registers_for (mode);
      }

  for (register_file file : register_files)
    plan.demand[file] = peak_demand (m_graph, layout, widths[file])
                        + m_body.invariants[file];
  /* The pointers, and the end of one.  */
  plan.demand[int_file] += m_body.streams.size () + !!m_body.counted;
  if (none_of (m_body.ops, std::mem_fn (&body_op::is_branch)))
    return fits (plan.demand, "the demand after expansion");
  /* A loop with branches gains too little to make up for a spill.  */
  register_counts all = plan.demand;
  for (register_file file : register_files)
    all[file] += all[file] ? m_body.bystanders[file] + spare_registers : 0;
  return fits (all, "the demand with all that is live");
}

void
planner::price (loop_plan &plan) const
{
  const loop_layout &layout = plan.layout;
  layout_timing timing = time_layout (m_graph, layout);
  plan.stalls = timing.stalls;

  double width = issue_width ();
  int control = m_body.counted ? std::max<int> (m_body.streams.size (), 1) + 1
                               : m_body.streams.size ();
  /* The insns that were dropped may have been filling delay slots.  */
  int branches
      = boost::count_if (m_body.ops, std::mem_fn (&body_op::is_branch));
  double overhead = overhead_of (control, timing)
                    + layout.factor * branches * (jump_cost () - 1);

  plan.pass_cycles = timing.pass + overhead;

  /* The insns of the side paths, and the cycles of the one that is taken.  */
  int side_insns = 0;
  double side_cycles = 0;
  for (const body_op &op : m_body.ops)
    for (const body_block &path : op.blocks)
      if (int size = path.handed_over.size (); path.exit)
        {
          side_insns += size ? size + 2 : 0;
          side_cycles = std::max (side_cycles, size ? size + jump_cost () : 0);
        }

  int setup = check_insns * plan.checks.size ()
              + (m_body.counted ? m_body.streams.size () : 0)
              + m_body.derived.size () + m_body.hoisted.size ();
  if (divides ())
    setup += count_insns
             + (pow2p_hwi (std::abs (m_body.count.step) * layout.factor)
                    ? 0
                    : division_insns);
  register_counts available = available_registers ();
  for (register_file file : register_files)
    setup += 2
             * std::clamp (plan.demand[file] + m_body.bystanders[file]
                               - available[file],
                           0, m_body.bystanders[file]);

  double spare = m_trips - layout.lag - m_body.keeps_last;
  /* Half of all unknown trip counts are taken to be round numbers.  */
  int round_left = floor_mod (-layout.lag - m_body.keeps_last, layout.factor);
  double left = !m_body.counted ? 0
                : m_body.trips  ? std::fmod (spare, layout.factor)
                                : ((layout.factor - 1) / 2.0 + round_left) / 2;
  plan.passes = (spare - left) / layout.factor;
  left += m_body.keeps_last;
  double cycles = setup / width + side_cycles + timing.whole + overhead
                  + (plan.passes - 1) * plan.pass_cycles + left * m_original
                  + std::min (left, 1.0) * tuned ().misprediction;
  plan.gain = m_trips * m_original - cycles;
  /* The allocator weighs the kernel against the rest of the function, so it
     should seem to run no longer than the loop did.  */
  plan.passes
      = std::max (std::min (plan.passes, frequency (m_body.blocks[0])
                                             / m_entries / layout.factor),
                  2.0);

  bool replaces = !m_body.counted
                  || (m_body.trips && left == 0 && plan.checks.size () == 0);
  plan.growth = setup + control
                + (layout.lag + layout.factor) * (m_body.size + side_insns)
                - (replaces ? m_body.original_size : 0);
}

void
planner::consider (loop_plan plan)
{
  const loop_layout &layout = plan.layout;
  /* The count would be a bare difference of pointers, and GCC would take a sum
     with that for a pointer into their object.  */
  if (divides () && std::abs (m_body.count.step) * layout.factor == 1
      && !m_body.derived.empty ())
    return;
  if ((divides () && !pow2p_hwi (layout.factor))
      || layout.factor * m_body.size > max_kernel_insns
      || m_trips < layout.lag + (1 + !!m_body.counted) * layout.factor
                       + m_body.keeps_last
      || (m_body.trips
          && *m_body.trips
                 < (uint64_t (layout.lag) + layout.factor + m_body.keeps_last))
      || !find_demand (plan))
    return;
  for (const checked_pair &pair : m_body.checked)
    plan.checks.separate (pair.store, pair.load, pair.order.distance,
                          layout.lag + layout.factor);
  if (plan.checks.size () > max_checks)
    {
      refusal = "too many pointers may overlap";
      return;
    }
  price (plan);
  plan.merit = plan.gain - m_price * plan.growth;
  if (plan.gain >= least_share * m_trips * (m_original + m_body.in_arms)
      && plan.merit > (m_best ? m_best->merit : 0))
    m_best = std::move (plan);
}

void
planner::try_unrolling ()
{
  for (int factor = 2;
       factor <= max_factor && factor * m_body.size <= max_kernel_insns;
       factor++)
    for (int overlap : { 1, 2, 3 })
      if (overlap < factor && (!divides () || pow2p_hwi (factor)))
        {
          loop_plan plan;
          plan.layout = unrolled_layout (m_graph, factor, overlap);
          consider (std::move (plan));
        }
}

void
planner::try_pipelining ()
{
  int interval
      = std::max (resource_bound (m_graph), recurrence_bound (m_graph));
  if (interval >= m_original)
    refusal = "a recurrence or a unit already sets its speed";
  for (int i = 0; i < max_intervals && interval < m_original;
       i++, interval += 1 + interval / 16)
    {
      auto schedule = schedule_at (m_graph, interval);
      if (!schedule
          || !IN_RANGE (schedule->shape.levels[0].last_stage, 1, max_lag))
        continue;
      if (options ().verify)
        gcc_assert (check_schedule (m_graph, *schedule).empty ());
      loop_plan plan;
      plan.interval = interval;
      plan.max_live = max_live (*schedule);
      if (!fits (plan.max_live, "MaxLive"))
        continue;
      for (int factor = 1; factor <= max_factor; factor++)
        {
          plan.layout = pipelined_layout (*schedule, factor);
          consider (plan);
        }
      /* One longer interval may save a stage; more only lose time.  */
      if (m_best && m_best->interval < interval)
        break;
    }
}

std::optional<loop_plan>
planner::best (loop_method method)
{
  m_best.reset ();
  refusal = "it would not gain enough";
  /* No plan saves more than the stalls and the dropped insns.  */
  if (m_trips * (m_original - resource_bound (m_graph))
      <= m_price * m_body.size)
    return std::nullopt;
  if (method == loop_method::pipeline)
    try_pipelining ();
  else
    try_unrolling ();
  return m_best;
}

/* Whether OP does more than load or store.  Some targets load and compute in
   one insn.  */
bool
computes (const body_op &op)
{
  rtx set = single_set (op.lead ());
  return op.is_branch ()
         || (!op.results.empty ()
             && (!contains_mem_rtx_p (PATTERN (op.lead ()))
                 || (set && ARITHMETIC_P (SET_SRC (set)))));
}

/* Whether OP multiplies or divides, or takes as long.  */
bool
is_slow (const body_op &op)
{
  rtx set = single_set (op.lead ());
  return !op.is_branch ()
         && (latency (op.lead ()) > 2
             || (set && BINARY_P (SET_SRC (set))
                 && GET_CODE (XEXP (SET_SRC (set), 0)) == MULT));
}

} // namespace

double
expected_trips (const loop_body &body, double entries)
{
  bool ends_early = !body.counted || body.exits.size () > 1;
  if (body.is_remainder)
    return remainder_trips;
  if (body.trips && !ends_early)
    return *body.trips;
  if (profile_status_for_fn (cfun) == PROFILE_READ && entries > 0)
    return frequency (body.blocks[0]) / entries;

  double trips = moving_trips;
  bool has_floats = false;
  for (const body_op &op : body.ops)
    {
      for (const auto &result : op.results)
        has_floats |= FLOAT_MODE_P (PSEUDO_REGNO_MODE (result.first));
      if (computes (op))
        trips = std::max (trips, has_floats || is_slow (op) ? numeric_trips
                                                            : computing_trips);
    }
  if (ends_early)
    trips = std::max (trips * early_share, moving_trips);
  /* A loop over a fixed array is taken to cover a good part of it.  */
  auto bound = facts_of (terminator (body.exits[0]->src)).max_trips;
  if (bound && *bound <= max_constant_trips)
    trips = std::min (std::max (trips, ends_early ? 0 : *bound / 4.0),
                      *bound * 0.75);
  return body.trips ? std::min (trips, double (*body.trips)) : trips;
}

std::variant<loop_plan, std::string>
plan_loop (const loop_body &body, double trips, double entries,
           loop_method method)
{
  planner plans (body, trips, entries);
  auto plan = plans.best (method);
  if (!plan)
    return plans.refusal;
  if (!pays (plan->gain * entries, plan->growth, body.blocks[0]))
    return "it runs too seldom to pay for the code";
  return *plan;
}

} // namespace tailor
