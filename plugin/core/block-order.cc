/* Ordering straight-line code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/block-order.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "tailor/core/timer.h"

namespace tailor
{

namespace
{

constexpr double epsilon = 1e-3;
/* Larger problems get list scheduling alone.  */
constexpr int max_nodes_to_search = 20;

uint64_t
bit (int node)
{
  return uint64_t (1) << node;
}

/* Fill in the times and costs of T from its order.  */
void
evaluate (const order_problem &p, timed_order &t)
{
  order_problem::row<int8_t> running;
  int count = 0;
  for (int node : t.order)
    if (p.size[node])
      running[count++] = static_cast<int8_t> (node);
    else
      t.issue[node] = 0;
  bool filled
      = p.has_slot && count > 1 && (p.fillers & bit (running[count - 2]));
  if (filled)
    std::swap (running[count - 2], running[count - 1]);

  issue_timer timer (p.width);
  for (int i = 0; i < count; ++i)
    {
      int node = running[i], ready = 0;
      for (int j = 0; j < i; ++j)
        ready
            = std::max (ready, t.issue[running[j]] + p.gap[node][running[j]]);
      t.issue[node] = static_cast<int16_t> (timer.issue (ready, p.size[node]));
    }
  t.length = timer.length ();
  t.inner_cost = t.length;
  if (p.has_slot && !filled)
    {
      t.inner_cost += p.empty_slot_cost;
      ++t.length;
    }

  t.cost = t.inner_cost;
  for (const order_problem::boundary &entry : p.entries)
    {
      int stall = 0;
      for (int i = 0; i < count; ++i)
        stall
            = std::max (stall, entry.delay[running[i]] - t.issue[running[i]]);
      t.cost += entry.weight * stall;
    }
  for (const order_problem::boundary &exit : p.exits)
    {
      int stall = 0;
      for (int i = 0; i < count; ++i)
        stall = std::max (stall, t.issue[running[i]] + exit.delay[running[i]]
                                     - t.length);
      t.cost += exit.weight * stall;
    }
}

/* The length of the critical path from each node to the end.  */
order_problem::row<int>
heights (const order_problem &p)
{
  order_problem::row<int> height;
  for (int node = p.nodes - 1; node >= 0; --node)
    {
      height[node] = p.size[node];
      for (const order_problem::boundary &exit : p.exits)
        if (exit.weight > 0.25)
          height[node] = std::max<int> (height[node], exit.delay[node]);
      for (int later = node + 1; later < p.nodes; ++later)
        if (p.before[later] & bit (node))
          height[node] = std::max (
              height[node],
              height[later] + std::max (p.gap[later][node], p.size[node]));
    }
  return height;
}

/* List scheduling, with node HELD, unless that is negative, kept for the
   delay slot.  */
std::vector<int>
list_schedule (const order_problem &p, const order_problem::row<int> &height,
               int held)
{
  order_problem::row<int> ready = {};
  for (const order_problem::boundary &entry : p.entries)
    for (int node = 0; node < p.nodes && entry.weight > 0.25; ++node)
      ready[node] = std::max<int> (ready[node], entry.delay[node]);

  std::vector<int> order;
  uint64_t done = 0;
  for (issue_timer timer (p.width); int (order.size ()) < p.nodes;)
    {
      int best = -1;
      auto rank = [&] (int node) {
        return std::make_tuple (node == held, p.size[node] != 0,
                                std::max (ready[node], timer.next ()),
                                -height[node]);
      };
      for (int node = 0; node < p.nodes; ++node)
        if (!(done & bit (node)) && !(p.before[node] & ~done)
            && (best < 0 || rank (node) < rank (best)))
          best = node;
      order.push_back (best);
      done |= bit (best);
      if (!p.size[best])
        continue;
      int time = timer.issue (ready[best], p.size[best]);
      for (int node = 0; node < p.nodes; ++node)
        ready[node] = std::max (ready[node], time + p.gap[node][best]);
    }
  return order;
}

/* Move one node of BEST to a place that is cheaper, if there is one.  */
bool
improve (const order_problem &p, timed_order &best, timed_order &trial)
{
  for (int from = 0; from < p.nodes; ++from)
    for (int step : { -1, 1 })
      {
        trial.order = best.order;
        for (int at = from; at + step >= 0 && at + step < p.nodes; at += step)
          {
            int first = trial.order[std::min (at, at + step)],
                second = trial.order[std::max (at, at + step)];
            if (p.before[second] & bit (first))
              break;
            std::swap (trial.order[at], trial.order[at + step]);
            evaluate (p, trial);
            if (trial.cost < best.cost - epsilon)
              {
                std::swap (best, trial);
                return true;
              }
          }
      }
  return false;
}

} // namespace

timed_order
time_order (const order_problem &problem, std::vector<int> order)
{
  timed_order t;
  t.order = std::move (order);
  evaluate (problem, t);
  return t;
}

timed_order
given_order (const order_problem &problem)
{
  std::vector<int> order (problem.nodes);
  std::iota (order.begin (), order.end (), 0);
  return time_order (problem, std::move (order));
}

timed_order
plain_order (const order_problem &problem)
{
  order_problem alone = problem;
  alone.entries.clear ();
  alone.exits.clear ();
  return time_order (problem, list_schedule (alone, heights (alone), -1));
}

timed_order
best_order (const order_problem &problem)
{
  timed_order best = given_order (problem);
  int work = std::accumulate (problem.size.begin (),
                              problem.size.begin () + problem.nodes, 0);
  double bound = static_cast<double> (work) / problem.width + epsilon;
  if (best.cost <= bound || problem.nodes < 2)
    return best;

  constexpr int max_fillers_to_try = 4;
  order_problem::row<int> height = heights (problem);
  for (int held = problem.nodes - 1, tried = 0;
       held >= -1 && best.cost > bound; --held)
    if (held < 0
        || ((problem.fillers & bit (held)) && tried++ < max_fillers_to_try))
      if (timed_order t
          = time_order (problem, list_schedule (problem, height, held));
          t.cost < best.cost - epsilon)
        best = std::move (t);

  timed_order trial;
  while (problem.nodes <= max_nodes_to_search && best.cost > bound
         && improve (problem, best, trial))
    ;
  return best;
}

} // namespace tailor
