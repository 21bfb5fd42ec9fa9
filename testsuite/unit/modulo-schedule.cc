/* The interval's bounds, the modulo scheduler and loop layouts, on random
   dependence graphs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <algorithm>
#include <gtest/gtest.h>

#include "seeded.h"
#include "tailor/core/loop-layout.h"

using namespace tailor;

namespace
{

dependence_graph
random_graph (seeded &pick, int depth, int size)
{
  dependence_graph graph{ depth, { pick (1, 3), pick (1, 2) }, {}, {} };
  std::vector<int> segments (size);
  for (int &segment : segments)
    segment = pick (0, 2 * depth - 2);
  std::sort (segments.begin (), segments.end ());
  for (int segment : segments)
    {
      graph.operations.push_back ({ segment, { { 0, 1, 1 } } });
      if (pick (0, 3) == 0)
        graph.operations.back ().reservations.push_back (
            { 1, 1, pick (1, 3) });
    }

  for (int n = pick (0, 2 * size); n > 0; n--)
    {
      dependence edge{ pick (0, size - 1), pick (0, size - 1), pick (1, 5) };
      edge.inner_level
          = pick (0, std::min (segment_level (segments[edge.from], depth),
                               segment_level (segments[edge.to], depth)));
      bool upward = edge.inner_level == 0 && edge.from >= edge.to;
      edge.distance = upward ? pick (1, 3) : pick (0, 3) / 3;
      edge.carries_value = pick (0, 3) > 0;
      if (!backward_p (graph, edge))
        graph.dependences.push_back (edge);
    }
  return graph;
}

/* The worst ratio of any simple cycle that continues a path from START to AT,
   rounded up.  */
int
worst_cycle (const dependence_graph &graph, int start, int at, unsigned seen,
             int latency, int distance)
{
  int worst = 0;
  for (const dependence &edge : graph.dependences)
    {
      int sum = latency + edge.latency;
      int span = distance + edge.distance;
      if (edge.from == at && edge.to == start)
        worst = std::max (worst, (sum + span - 1) / span);
      else if (edge.from == at && (seen >> edge.to & 1) == 0)
        worst
            = std::max (worst, worst_cycle (graph, start, edge.to,
                                            seen | 1U << edge.to, sum, span));
    }
  return worst;
}

int
least_interval (const dependence_graph &graph)
{
  return std::max (resource_bound (graph), recurrence_bound (graph));
}

modulo_schedule
schedule (const dependence_graph &graph)
{
  return schedule_from (graph, least_interval (graph), 1000).value ();
}

/* Whether the result of OP survives in NAMES registers used in turn.  */
bool
names_suffice_p (const dependence_graph &graph, const loop_layout &layout,
                 int op, int names)
{
  std::vector<int> holds (names, -1);
  for (int pass = 0; pass < 30; pass++)
    for (instance what : layout.kernel)
      {
        int iteration = what.iteration + pass * layout.factor;
        for (const dependence &edge : graph.dependences)
          if (int wanted = iteration - edge.distance;
              edge.carries_value && edge.from == op && edge.to == what.op
              && wanted >= layout.lag && holds[wanted % names] != wanted)
            return false;
        if (what.op == op)
          holds[iteration % names] = iteration;
      }
  return true;
}

const dependence_graph load_and_add{
  1,
  { 1 },
  { { 0, { { 0, 1, 1 } } }, { 0, { { 0, 1, 1 } } } },
  { { 0, 1, 3, 0, 0, true }, { 1, 1, 1, 1, 0, true } }
};

} // namespace

TEST (recurrence_bound, equals_the_worst_cycle)
{
  seeded pick (1);
  for (int test = 0; test < 2000; test++)
    {
      dependence_graph graph = random_graph (pick, 1, pick (1, 8));
      int worst = 0;
      for (int op = 0; op < graph.size (); op++)
        worst = std::max (worst, worst_cycle (graph, op, op, 0, 0, 0));
      ASSERT_EQ (recurrence_bound (graph), worst);
    }
}

TEST (resource_bound, counts_every_cycle_held)
{
  graph_operation multiply{ 0, { { 0, 1, 1 }, { 1, 1, 5 } } };
  EXPECT_EQ (resource_bound ({ 1, { 1, 3 }, { multiply, multiply }, {} }), 4);
}

TEST (modulo_schedule, passes_the_checker_and_mostly_meets_the_bound)
{
  seeded pick (2);
  constexpr int tests = 1000;
  int least = 0;
  for (int test = 0; test < tests; test++)
    {
      dependence_graph graph = random_graph (pick, test % 4 + 1, pick (1, 16));
      modulo_schedule result = schedule (graph);
      ASSERT_EQ (check_schedule (graph, result), "") << "graph " << test;
      least += result.shape.interval == least_interval (graph) ? 1 : 0;
    }
  EXPECT_GE (least, tests * 95 / 100);
}

TEST (check_schedule, finds_faults)
{
  auto check = [] (int add_time) {
    return check_schedule (load_and_add,
                           { { 2, { { 0, 2, {} } } }, { 0, add_time } });
  };
  EXPECT_EQ (check (3), "");
  EXPECT_EQ (check (1), "operation 1 does not wait for operation 0");
  EXPECT_EQ (check (4), "resource 0 is overbooked");
  EXPECT_EQ (check (7), "operation 1 is in the wrong loop");
}

TEST (loop_layout, keeps_order_and_values)
{
  seeded pick (3);
  for (int test = 0; test < 500; test++)
    {
      dependence_graph graph = random_graph (pick, 1, pick (1, 10));
      int factor = pick (1, 4);
      for (const loop_layout &layout :
           { pipelined_layout (schedule (graph), factor),
             unrolled_layout (graph, factor, pick (0, 3)) })
        {
          ASSERT_TRUE (layout_valid_p (graph, layout));
          for (int op = 0; op < graph.size (); op++)
            {
              int names = names_needed (graph, layout, op);
              ASSERT_TRUE (names_suffice_p (graph, layout, op, names));
              ASSERT_TRUE (names_suffice_p (graph, layout, op, names + 1));
            }
        }
    }
}

TEST (loop_layout, pipelining_trades_registers_for_stalls)
{
  loop_layout plain = unrolled_layout (load_and_add, 1, 0);
  EXPECT_EQ (time_layout (load_and_add, plain).pass, 4);
  EXPECT_EQ (peak_demand (load_and_add, plain, { 1, 1 }), 2);

  loop_layout piped = pipelined_layout (schedule (load_and_add), 2);
  EXPECT_EQ (time_layout (load_and_add, piped).pass, 4);
  EXPECT_EQ (peak_demand (load_and_add, piped, { 1, 1 }), 3);

  std::swap (plain.kernel[0], plain.kernel[1]);
  EXPECT_FALSE (layout_valid_p (load_and_add, plain));
}
