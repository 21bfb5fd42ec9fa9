/* The lower bounds on the initiation interval.  Both are found in integers, so
   neither suffers from rounding.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/dependence-graph.h"

#include <boost/graph/bellman_ford_shortest_paths.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>
#include <boost/range/iterator_range.hpp>

namespace tailor
{
namespace
{

using flat_graph
    = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property,
                                         dependence>;

/* The graph of those of GRAPH's edges that pass KEEP.  */
template <typename predicate>
flat_graph
flatten (const dependence_graph &graph, predicate keep)
{
  std::vector<std::pair<int, int>> ends;
  std::vector<dependence> labels;
  for (const dependence &edge : graph.dependences)
    if (edge.inner_level == 0 && keep (edge))
      {
        ends.emplace_back (edge.from, edge.to);
        labels.push_back (edge);
      }
  return { boost::edges_are_unsorted_multi_pass, ends.begin (), ends.end (),
           labels.begin (), graph.operations.size () };
}

/* Whether no cycle of CYCLES takes longer than INTERVAL allows it.  */
bool
feasible_p (const flat_graph &cycles, int interval)
{
  std::vector<long> slack;
  for (auto edge : boost::make_iterator_range (edges (cycles)))
    slack.push_back (long{ interval } * cycles[edge].distance
                     - cycles[edge].latency);
  std::vector<long> distance (num_vertices (cycles), 0);
  return boost::bellman_ford_shortest_paths (
      cycles, distance.size (),
      boost::make_iterator_property_map (slack.begin (),
                                         get (boost::edge_index, cycles)),
      boost::dummy_property_map (), distance.data (), std::plus<> (),
      std::less<> (), boost::default_bellman_visitor ());
}

} // namespace

bool
backward_p (const dependence_graph &graph, const dependence &edge)
{
  return edge.inner_level == 0
         && graph.operations[edge.from].segment
                > graph.operations[edge.to].segment;
}

int
resource_bound (const dependence_graph &graph)
{
  std::vector<int> demand (graph.capacities.size ());
  for (const graph_operation &op : graph.operations)
    for (const reservation &use : op.reservations)
      demand[use.resource] += use.amount * use.cycles;

  int bound = 1;
  for (size_t i = 0; i < demand.size (); i++)
    bound = std::max (bound, (demand[i] - 1) / graph.capacities[i] + 1);
  return bound;
}

int
recurrence_bound (const dependence_graph &graph)
{
  if (graph.operations.empty ())
    return 0;
  std::vector<int> component (graph.size ());
  boost::strong_components (
      flatten (graph, [] (const dependence &) { return true; }),
      boost::make_iterator_property_map (component.begin (),
                                         boost::identity_property_map ()));
  flat_graph cycles = flatten (graph, [&] (const dependence &edge) {
    return component[edge.from] == component[edge.to];
  });

  int low = 0;
  int high = 0;
  for (auto edge : boost::make_iterator_range (edges (cycles)))
    high += cycles[edge].latency;
  while (low < high)
    {
      int middle = (low + high) / 2;
      if (feasible_p (cycles, middle))
        high = middle;
      else
        low = middle + 1;
    }
  return low;
}

} // namespace tailor
