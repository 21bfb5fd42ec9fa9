/* Running a multi-level kernel step by step, and checking a schedule by it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/nest-run.h"

#include <algorithm>
#include <map>

namespace tailor
{
namespace
{

void
list_steps (const kernel_shape &shape, size_t level,
            const std::vector<int> &iterations,
            std::vector<nest_run::step> &steps)
{
  const kernel_level &loop = shape.levels[level];
  for (int stage = loop.first_stage; stage <= loop.last_stage; stage++)
    if (level + 1 < shape.levels.size ()
        && stage == shape.levels[level + 1].first_stage)
      {
        const kernel_level &inner = shape.levels[level + 1];
        std::vector<int> deeper = iterations;
        deeper.push_back (0);
        for (uint64_t i = 0; i < inner.trips.value_or (1);
             i++, deeper.back ()++)
          list_steps (shape, level + 1, deeper, steps);
        stage = inner.last_stage;
      }
    else
      steps.push_back ({ stage, iterations });
}

/* Whether EDGE joins the inner iterations FROM and TO.  */
bool
joins_p (const dependence &edge, const std::vector<int> &from,
         const std::vector<int> &to)
{
  auto [a, b]
      = std::mismatch (from.begin (), from.end (), to.begin (), to.end ());
  if (a == from.end () || b == to.end ())
    return edge.inner_level == 0;
  return edge.inner_level == a - from.begin () + 1 && *a < *b;
}

/* The steps of RUN in which each operation issues.  */
using step_lists = std::vector<std::vector<size_t>>;

bool
dependence_met_p (const dependence &edge, const modulo_schedule &schedule,
                  const nest_run &run, const step_lists &steps)
{
  int interval = schedule.shape.interval;
  int ready = schedule.times[edge.from] % interval + edge.latency;
  int needed = schedule.times[edge.to] % interval;
  for (size_t a : steps[edge.from])
    for (size_t b : steps[edge.to])
      if (joins_p (edge, run.steps[a].iterations, run.steps[b].iterations))
        for (size_t i = 0; i + edge.distance < run.starts.size (); i++)
          if (run.starts[i][a] + ready
              > run.starts[i + edge.distance][b] + needed)
            return false;
  return true;
}

} // namespace

/* A new outer iteration starts in each round.  Whenever a group's leader is
   about to enter the last innermost stage, that group runs alone through all
   the repeats of its inner loops.  */
nest_run::nest_run (const kernel_shape &shape)
    : starts (shape.levels[0].trips.value_or (1))
{
  list_steps (shape, 0, {}, steps);
  int count = static_cast<int> (starts.size ());
  int group = shape.levels.back ().stages ();
  int repeats = static_cast<int> (steps.size ()) - shape.levels[0].stages ();
  int now = 0;
  int finished = 0;
  auto advance = [&] (int first, int end) {
    for (int i = first; i < std::min (end, count); i++)
      if (starts[i].size () < steps.size ())
        starts[i].push_back (now);
    now += shape.interval;
  };

  for (int round = 0; finished < count; round++)
    {
      int leader = round - shape.levels.back ().last_stage;
      if (leader >= 0 && leader < count && leader % group == 0)
        for (int i = 0; i < repeats; i++)
          advance (leader, leader + group);
      advance (finished, round + 1);
      while (finished < count && starts[finished].size () == steps.size ())
        finished++;
    }
}

std::string
check_schedule (const dependence_graph &graph, const modulo_schedule &schedule)
{
  kernel_shape shape = schedule.shape;
  for (kernel_level &level : shape.levels)
    level.trips = 2;
  int reach = 0;
  for (const dependence &edge : graph.dependences)
    reach = std::max (reach, edge.distance);
  shape.levels[0].trips = 3 * shape.levels[0].stages () + reach;
  nest_run run (shape);

  step_lists steps (graph.size ());
  std::map<std::pair<int, int>, int> booked;
  for (int op = 0; op < graph.size (); op++)
    {
      size_t level = segment_level (graph.operations[op].segment, graph.depth);
      for (size_t i = 0; i < run.steps.size (); i++)
        if (run.steps[i].stage == schedule.times[op] / shape.interval)
          steps[op].push_back (i);
      if (steps[op].empty ()
          || run.steps[steps[op][0]].iterations.size () != level)
        return "operation " + std::to_string (op) + " is in the wrong loop";

      int cycle = schedule.times[op] % shape.interval;
      for (const std::vector<int> &starts : run.starts)
        for (size_t step : steps[op])
          for (const reservation &use : graph.operations[op].reservations)
            for (int i = 0; i < use.cycles; i++)
              if ((booked[{ use.resource, starts[step] + cycle + i }]
                   += use.amount)
                  > graph.capacities[use.resource])
                return "resource " + std::to_string (use.resource)
                       + " is overbooked";
    }

  for (const dependence &edge : graph.dependences)
    if (!dependence_met_p (edge, schedule, run, steps))
      return "operation " + std::to_string (edge.to)
             + " does not wait for operation " + std::to_string (edge.from);
  return "";
}

} // namespace tailor
