/* Remapping, select and coalesce, on the adjacency graph.

   Taken greedily the three soon stick, for a register that suits the field
   before seldom suits the field after.  So they are the moves of an annealing:
   early sweeps take a worse choice now and then, and the last take none.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "register-exchange.h"

#include <algorithm>
#include <cmath>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/range/iterator_range.hpp>

namespace tailor
{

namespace
{

constexpr int registers = difference_code::registers;
/* In units of one out-of-range difference.  */
constexpr float first_temperature = 0.42F, last_temperature = 0.1F;
/* The sweeps between two choices of operand order.  */
constexpr int sweeps_per_graph = 4;

/* Call VISIT with each two successive nodes under CHOICE, and the weight.  */
template <typename Visit>
void
for_each_step (const numbering_problem &problem, const numbering &choice,
               Visit visit)
{
  int last = -1;
  float last_weight = 0;
  for (size_t i = 0; i < problem.insns.size (); ++i)
    {
      const numbering_problem::insn &insn = problem.insns[i];
      if (insn.is_copy
          && choice.regs[insn.fields[0]] == choice.regs[insn.fields[1]])
        continue;
      for (size_t f = 0; f < insn.fields.size (); ++f)
        {
          int node = insn.fields[f < 2 && choice.swapped[i] ? 1 - f : f];
          if (last >= 0)
            visit (last, node, std::min (last_weight, insn.weight));
          last = node;
          last_weight = insn.weight;
        }
    }
}

class search final : register_exchange
{
public:
  search (const numbering_problem &, const difference_code &,
          numbering_schemes);
  numbering run (int sweeps);

private:
  /* Each edge is stored at both its ends.  */
  enum relation
  {
    precedes,
    follows,
    shares,
    relations
  };
  struct link
  {
    relation kind;
    float weight;
  };
  using graph
      = boost::compressed_sparse_row_graph<boost::directedS,
                                           boost::no_property, link,
                                           boost::no_property, int, int>;
  using row = std::array<float, registers>;

  void build_graph ();
  void select (int node);
  bool accepts (int a, int b) override;
  void choose_swaps ();

  numbering_schemes m_schemes;
  const difference_code &m_code;
  graph m_graph;
  /* By relation, the other end's register and this end's: 1 if it costs.  */
  std::array<std::array<row, registers>, relations> m_costs = {};
  float m_temperature = 0;
};

search::search (const numbering_problem &problem, const difference_code &code,
                numbering_schemes schemes)
    : register_exchange (problem), m_schemes (schemes), m_code (code)
{
  for (int other = 0; other < registers; ++other)
    for (int reg = 0; reg < registers; ++reg)
      {
        m_costs[precedes][other][reg] = !code.reaches (reg, other);
        m_costs[follows][other][reg] = !code.reaches (other, reg);
        m_costs[shares][other][reg] = reg == other;
      }
}

void
search::build_graph ()
{
  std::vector<std::pair<int, int>> ends;
  std::vector<link> links;
  auto add = [&] (int a, int b, relation kind, float weight) {
    if (a == b)
      return;
    ends.insert (ends.end (), { { a, b }, { b, a } });
    links.push_back ({ kind, weight });
    links.push_back ({ kind == precedes ? follows : kind, weight });
  };
  for_each_step (m_problem, m_now, [&] (int a, int b, float weight) {
    add (a, b, precedes, weight);
  });
  for (const numbering_problem::insn &insn : m_problem.insns)
    if (insn.is_copy)
      {
        /* The steps through a vanished copy would come back with it.  */
        int a = insn.fields[0], b = insn.fields[1];
        add (a, b, shares,
             -insn.weight * (m_now.regs[a] == m_now.regs[b] ? 2.F : 1.F));
      }
  for (auto [a, b, weight] : m_problem.aversions)
    add (a, b, shares, weight);
  m_graph = graph (boost::edges_are_unsorted_multi_pass, ends.begin (),
                   ends.end (), links.begin (), m_problem.nodes.size ());
}

/* Give NODE a free register, the cheaper the likelier.  */
void
search::select (int node)
{
  uint32_t free = m_problem.nodes[node].allowed;
  for (int other : m_problem.nodes[node].conflicts)
    free &= ~(1U << m_now.regs[other]);
  row costs = {};
  for (auto e : boost::make_iterator_range (out_edges (node, m_graph)))
    {
      auto [kind, weight] = m_graph[e];
      const row &unit = m_costs[kind][m_now.regs[target (e, m_graph)]];
      for (int reg = 0; reg < registers; ++reg)
        costs[reg] += weight * unit[reg];
    }
  int &chosen = m_now.regs[node];
  for (int reg = 0; reg < registers; ++reg)
    if ((free >> reg & 1) && costs[reg] < costs[chosen])
      chosen = reg;
  if (m_temperature == 0)
    return;

  row below = {};
  float total = 0;
  for (int reg = 0; reg < registers; ++reg)
    {
      if (free >> reg & 1)
        total += std::exp ((costs[chosen] - costs[reg]) / m_temperature);
      below[reg] = total;
    }
  chosen = std::lower_bound (below.begin (), below.end (), total * chance ())
           - below.begin ();
}

bool
search::accepts (int a, int b)
{
  float rise = 0;
  for (int node : m_group)
    for (auto e : boost::make_iterator_range (out_edges (node, m_graph)))
      {
        auto [kind, weight] = m_graph[e];
        int reg = m_now.regs[node], other = m_now.regs[target (e, m_graph)];
        bool inside = m_in_group[target (e, m_graph)];
        rise += (inside ? weight / 2 : weight)
                * (m_costs[kind][inside ? a + b - other : other][a + b - reg]
                   - m_costs[kind][other][reg]);
      }
  return rise < -m_temperature * std::log (chance ());
}

void
search::choose_swaps ()
{
  const std::vector<numbering_problem::insn> &insns = m_problem.insns;
  auto field = [&] (size_t i, size_t f) {
    return m_now.regs[insns[i].fields[f < 2 && m_now.swapped[i] ? 1 - f : f]];
  };
  auto misses = [&] (size_t i) {
    int count = !m_code.reaches (field (i, 0), field (i, 1));
    if (i > 0)
      count += !m_code.reaches (field (i - 1, insns[i - 1].fields.size () - 1),
                                field (i, 0));
    if (insns[i].fields.size () > 2)
      count += !m_code.reaches (field (i, 1), field (i, 2));
    else if (i + 1 < insns.size ())
      count += !m_code.reaches (field (i, 1), field (i + 1, 0));
    return float (count);
  };
  for (size_t i = 0; i < insns.size (); ++i)
    if (insns[i].commutes)
      {
        float before = misses (i);
        m_now.swapped[i].flip ();
        if (misses (i) - before >= -m_temperature * std::log (chance ()))
          m_now.swapped[i].flip ();
      }
}

numbering
search::run (int sweeps)
{
  numbering best = m_now;
  double least = m_problem.cost (m_code, best);
  int rounds = sweeps / sweeps_per_graph;
  for (int round = 0; round <= rounds && least > 0; ++round)
    {
      m_temperature = round == rounds
                          ? 0
                          : first_temperature
                                + (last_temperature - first_temperature)
                                      * float (round) / float (rounds);
      build_graph ();
      if (m_schemes.remap && (round == 0 || round == rounds))
        remap ();
      for (int sweep = 0; sweep < sweeps_per_graph; ++sweep)
        for (int node : m_movable)
          {
            if (m_schemes.select)
              select (node);
            if (m_schemes.remap)
              pull (node, int (m_random () % registers));
          }
      if (m_schemes.coalesce)
        coalesce ();
      if (m_schemes.swap)
        choose_swaps ();
      if (double cost = m_problem.cost (m_code, m_now); cost < least)
        {
          least = cost;
          best = m_now;
        }
    }
  return best;
}

} // namespace

numbering
numbering_problem::original () const
{
  numbering result = { {}, std::vector<bool> (insns.size ()) };
  for (const node &n : nodes)
    result.regs.push_back (n.reg);
  return result;
}

double
numbering_problem::cost (const difference_code &code,
                         const numbering &choice) const
{
  double total = sharing_cost (choice);
  for_each_step (*this, choice, [&] (int a, int b, float weight) {
    total += code.reaches (choice.regs[a], choice.regs[b]) ? 0 : weight;
  });
  return total;
}

double
numbering_problem::sharing_cost (const numbering &choice) const
{
  const std::vector<int> &regs = choice.regs;
  double total = 0;
  for (const insn &i : insns)
    if (i.is_copy && regs[i.fields[0]] != regs[i.fields[1]])
      total += i.weight;
  for (auto [a, b, weight] : aversions)
    total += regs[a] == regs[b] ? weight : 0;
  return total;
}

numbering
renumber (const numbering_problem &problem, const difference_code &code,
          numbering_schemes schemes, int sweeps)
{
  return search (problem, code, schemes).run (sweeps);
}

} // namespace tailor
