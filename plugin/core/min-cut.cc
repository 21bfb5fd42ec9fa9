/* Minimum cuts, by Boost.Graph's maximum flow.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/min-cut.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>

namespace tailor
{

void
cut_problem::charge (int from, int to, double cost)
{
  if (cost > 0 && from != to && from != outside () && to != inside ())
    m_arcs.push_back ({ from, to, std::min (cost, forbidden) });
}

cut_problem::result
cut_problem::solve () const
{
  /* Costs are rounded to whole units, so that ties are exact.  */
  constexpr double units = 4096;
  using graph = boost::compressed_sparse_row_graph<boost::directedS,
                                                   boost::no_property, int>;

  /* The algorithm cannot take parallel edges, so all arcs between two nodes
     become one pair: edge N, and its reverse N ^ 1.  */
  std::vector<arc> arcs = m_arcs;
  auto nodes_of = [] (const arc &a) {
    return std::pair (std::min (a.from, a.to), std::max (a.from, a.to));
  };
  std::sort (arcs.begin (), arcs.end (), [&] (const arc &a, const arc &b) {
    return nodes_of (a) < nodes_of (b);
  });
  std::vector<std::pair<int, int>> ends;
  std::vector<int64_t> costs;
  for (const arc &a : arcs)
    {
      auto [low, high] = nodes_of (a);
      if (ends.empty () || ends.back () != std::pair (high, low))
        {
          ends.insert (ends.end (), { { low, high }, { high, low } });
          costs.resize (ends.size ());
        }
      costs[costs.size () - 1 - (a.from == low)]
          += std::llround (a.cost * units);
    }
  std::vector<int> numbers (ends.size ());
  std::iota (numbers.begin (), numbers.end (), 0);
  graph g (boost::edges_are_unsorted_multi_pass, ends.begin (), ends.end (),
           numbers.begin (), m_nodes + 2);

  std::vector<graph::edge_descriptor> by_number (ends.size ()),
      reverse (ends.size ());
  std::vector<int64_t> capacity (ends.size ()), residual (ends.size ());
  for (auto e : boost::make_iterator_range (edges (g)))
    by_number[g[e]] = e;
  for (auto e : boost::make_iterator_range (edges (g)))
    {
      reverse[e.idx] = by_number[g[e] ^ 1];
      capacity[e.idx] = costs[g[e]];
    }

  auto by_edge = [&] (auto &values) {
    return boost::make_iterator_property_map (values.begin (),
                                              get (boost::edge_index, g));
  };
  std::vector<boost::default_color_type> colour (m_nodes + 2);
  auto index = get (boost::vertex_index, g);
  int64_t flow = boost::boykov_kolmogorov_max_flow (
      g, by_edge (capacity), by_edge (residual), by_edge (reverse),
      boost::make_iterator_property_map (colour.begin (), index), index,
      inside (), outside ());

  result best{ std::vector<bool> (m_nodes),
               static_cast<double> (flow) / units };
  for (int node = 0; node < m_nodes; ++node)
    best.is_inside[node] = colour[node] == boost::black_color;
  return best;
}

} // namespace tailor
