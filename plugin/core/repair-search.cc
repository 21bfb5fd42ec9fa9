/* Choosing registers so that few repairs run.

   Where many registers are reserved, which field comes before another depends
   on the numbering, so no adjacency graph can stand for the cost.  Instead the
   segments are strung into traces along their heaviest flows, and a trace may
   close into a loop.  A differential field costs a repair each time that it
   runs, but for the runs that come along its trace from one that reaches it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "register-exchange.h"

#include <algorithm>
#include <cmath>

namespace tailor
{

namespace
{

constexpr int registers = difference_code::registers;
/* How many reserved fields are passed in looking for a differential one.  */
constexpr int max_gap = 96;
/* In units of one repair where the nodes that move run most often.  */
constexpr float first_temperature = 0.35F, last_temperature = 0.08F;
/* The share of the sweeps, the last, that take no worse choice.  */
constexpr double greedy_share = 0.2;
/* What runs less than this share as often as the busiest node is visited in
   one sweep of so many.  */
constexpr float cold_share = 0.02F;
constexpr int cold_period = 6;
/* The sweeps in the direct mode, in each of the others, and again in the best,
   as multiples of those asked for.  */
constexpr double direct_effort = 0.1, glancing_effort = 0.5, full_effort = 4;

/* The fields of a problem, with their registers.  */
class traces
{
public:
  traces (const numbering_problem &, const difference_code &,
          const numbering &);

  /* The number of field INDEX of INSN, in the order of access.  */
  int
  position (int insn, int index) const
  {
    return m_first_fields[insn] + index;
  }
  void
  assign (int field, int reg)
  {
    m_fields[field].reg = reg;
  }
  /* Assign, and return the rise in repairs.  */
  float change (int field, int reg);
  double repairs () const;

private:
  struct field_link
  {
    int reg;
    float weight;
    int previous = -1, next = -1;
    /* How often it runs straight after PREVIOUS.  */
    float inflow = 0;
  };
  /* A differential field near another, and how often the way between runs.  */
  struct neighbour
  {
    int field;
    float flow;
  };

  void link (int from, int to, float flow);
  neighbour nearest (int field, bool forwards) const;
  float
  saving (int from, int to, float flow) const
  {
    return flow > 0 && m_code.reaches (m_fields[from].reg, m_fields[to].reg)
               ? flow
               : 0;
  }

  const difference_code &m_code;
  std::vector<field_link> m_fields;
  std::vector<int> m_first_fields;
};

traces::traces (const numbering_problem &problem, const difference_code &code,
                const numbering &choice)
    : m_code (code), m_first_fields (problem.insns.size ())
{
  /* Each segment starts with a field for $0, so that none is empty.  */
  std::vector<int> heads;
  for (auto [first, end] : problem.segments)
    {
      heads.push_back (int (m_fields.size ()));
      m_fields.push_back ({ 0, INFINITY });
      for (int i = first; i < end; ++i)
        {
          const numbering_problem::insn &insn = problem.insns[i];
          m_first_fields[i] = int (m_fields.size ());
          for (size_t f = 0; f < insn.fields.size (); ++f)
            {
              int node = insn.fields[f < 2 && choice.swapped[i] ? 1 - f : f];
              int here = int (m_fields.size ());
              m_fields.push_back ({ choice.regs[node], insn.weight });
              link (here - 1, here, insn.weight);
            }
        }
    }
  heads.push_back (int (m_fields.size ()));

  std::vector<numbering_problem::flow> flows = problem.flows;
  std::stable_sort (flows.begin (), flows.end (),
                    [] (auto a, auto b) { return a.weight > b.weight; });
  for (auto [from, to, weight] : flows)
    if (int last = heads[from + 1] - 1;
        m_fields[last].next < 0 && m_fields[heads[to]].previous < 0)
      link (last, heads[to], weight);
}

void
traces::link (int from, int to, float flow)
{
  m_fields[from].next = to;
  m_fields[to].previous = from;
  m_fields[to].inflow = flow;
}

/* Round a loop, this may be FIELD itself.  The flow is 0 if there is none.  */
traces::neighbour
traces::nearest (int field, bool forwards) const
{
  float flow = INFINITY;
  for (int at = field, gap = 0; gap <= max_gap; ++gap)
    {
      int to = forwards ? m_fields[at].next : m_fields[at].previous;
      if (to < 0)
        break;
      flow = std::min (flow, m_fields[forwards ? to : at].inflow);
      if (to == field || !m_code.is_reserved (m_fields[to].reg))
        return { to, flow };
      at = to;
    }
  return { field, 0 };
}

float
traces::change (int field, int reg)
{
  field_link &self = m_fields[field];
  if (m_code.is_reserved (self.reg) && m_code.is_reserved (reg))
    {
      self.reg = reg;
      return 0;
    }
  neighbour before = nearest (field, false), after = nearest (field, true);
  auto cost = [&] {
    if (m_code.is_reserved (self.reg))
      return -saving (
          before.field, after.field,
          before.field == field ? 0 : std::min (before.flow, after.flow));
    return self.weight - saving (before.field, field, before.flow)
           - (after.field == field ? 0
                                   : saving (field, after.field, after.flow));
  };
  float old = cost ();
  self.reg = reg;
  return cost () - old;
}

double
traces::repairs () const
{
  double total = 0;
  for (int field = 0; field < int (m_fields.size ()); ++field)
    if (!m_code.is_reserved (m_fields[field].reg))
      {
        neighbour before = nearest (field, false);
        total += m_fields[field].weight
                 - saving (before.field, field, before.flow);
      }
  return total;
}

class search final : register_exchange
{
public:
  search (const numbering_problem &, const difference_code &,
          numbering_schemes);
  numbering run (int sweeps);

private:
  struct node_uses
  {
    /* Each is an insn, and an index into its fields as the problem has them.
     */
    std::vector<std::pair<int, int>> fields;
    /* Other nodes, and the cost of sharing a register with each.  */
    std::vector<std::pair<int, float>> partners;
    float heaviest = 0;
  };

  int
  position (int insn, int index) const
  {
    return m_traces.position (
        insn, index < 2 && m_now.swapped[insn] ? 1 - index : index);
  }
  bool
  tolerates (float rise, float weight)
  {
    return rise <= 0 || rise < -m_temperature * weight * std::log (chance ());
  }
  bool accepts (int a, int b) override;
  void try_swap (int insn);
  void try_any_register (int node);

  numbering_schemes m_schemes;
  traces m_traces;
  std::vector<node_uses> m_uses;
  float m_temperature = 0;
};

search::search (const numbering_problem &problem, const difference_code &code,
                numbering_schemes schemes)
    : register_exchange (problem), m_schemes (schemes),
      m_traces (problem, code, m_now), m_uses (problem.nodes.size ())
{
  auto pair = [&] (int a, int b, float weight) {
    m_uses[a].partners.emplace_back (b, weight);
    m_uses[b].partners.emplace_back (a, weight);
  };
  for (size_t i = 0; i < problem.insns.size (); ++i)
    {
      const numbering_problem::insn &insn = problem.insns[i];
      for (size_t f = 0; f < insn.fields.size (); ++f)
        {
          node_uses &uses = m_uses[insn.fields[f]];
          uses.fields.emplace_back (i, f);
          uses.heaviest = std::max (uses.heaviest, insn.weight);
        }
      if (insn.is_copy)
        pair (insn.fields[0], insn.fields[1], -insn.weight);
    }
  for (auto [a, b, weight] : problem.aversions)
    pair (a, b, weight);
}

bool
search::accepts (int a, int b)
{
  if (m_group.size () > 1 ? !m_schemes.remap : !m_schemes.select)
    return false;
  float rise = 0, heaviest = 0;
  for (int node : m_group)
    {
      int from = m_now.regs[node], to = a + b - from;
      for (auto [insn, index] : m_uses[node].fields)
        rise += m_traces.change (position (insn, index), to);
      for (auto [other, weight] : m_uses[node].partners)
        if (int reg = m_now.regs[other]; !m_in_group[other])
          rise += reg == to ? weight : reg == from ? -weight : 0;
      heaviest = std::max (heaviest, m_uses[node].heaviest);
    }
  if (tolerates (rise, heaviest))
    return true;
  for (int node : m_group)
    for (auto [insn, index] : m_uses[node].fields)
      m_traces.assign (position (insn, index), m_now.regs[node]);
  return false;
}

void
search::try_swap (int insn)
{
  auto flip = [&] {
    m_now.swapped[insn].flip ();
    float rise = 0;
    for (int index : { 0, 1 })
      rise
          += m_traces.change (position (insn, index),
                              m_now.regs[m_problem.insns[insn].fields[index]]);
    return rise;
  };
  if (!tolerates (flip (), m_problem.insns[insn].weight))
    flip ();
}

void
search::try_any_register (int node)
{
  int reg = 0;
  do
    reg = int (m_random () % registers);
  while (!(m_problem.nodes[node].allowed >> reg & 1));
  pull (node, reg);
}

numbering
search::run (int sweeps)
{
  auto cost
      = [&] { return m_traces.repairs () + m_problem.sharing_cost (m_now); };
  float heaviest = 0;
  for (int node : m_movable)
    heaviest = std::max (heaviest, m_uses[node].heaviest);
  auto is_due = [&] (int sweep, float weight) {
    return weight >= cold_share * heaviest
           || (sweeps - 1 - sweep) % cold_period == 0;
  };
  numbering best = m_now;
  double least = cost ();
  int warm = int (sweeps * (1 - greedy_share));
  for (int sweep = 0; sweep < sweeps && least > 0; ++sweep)
    {
      m_temperature = sweep >= warm
                          ? 0
                          : first_temperature
                                + (last_temperature - first_temperature)
                                      * float (sweep) / float (warm);
      if (sweep == 0 || sweep == warm)
        remap ();
      for (int node : m_movable)
        if (is_due (sweep, m_uses[node].heaviest))
          try_any_register (node);
      if (m_schemes.coalesce && is_due (sweep, 0))
        coalesce ();
      for (size_t i = 0; i < m_problem.insns.size (); ++i)
        if (m_schemes.swap && m_problem.insns[i].commutes
            && is_due (sweep, m_problem.insns[i].weight))
          try_swap (int (i));
      if (double now = sweep < warm ? least : cost (); now < least)
        {
          least = now;
          best = m_now;
        }
    }
  return best;
}

} // namespace

double
repairs_run (const numbering_problem &problem, const difference_code &code,
             const numbering &choice)
{
  return traces (problem, code, choice).repairs ();
}

numbering
renumber_for_speed (const numbering_problem &problem,
                    const difference_code &code, numbering_schemes schemes,
                    int sweeps)
{
  return search (problem, code, schemes).run (sweeps);
}

moded_numbering
choose_mode (numbering_problem problem, const narrow_machine &machine,
             numbering_schemes schemes, int sweeps)
{
  uint32_t used = 0;
  for (const numbering_problem::insn &insn : problem.insns)
    for (int node : insn.fields)
      used |= 1U << problem.nodes[node].reg;
  field_mode mode = machine.mode_for (used, 0);
  for (numbering_problem::node &node : problem.nodes)
    node.allowed
        &= narrow_machine::first_registers (mode.registers) | 1U << node.reg;

  auto attempt = [&] (int reserved, double effort) {
    mode.reserved = reserved;
    difference_code code = machine.code (mode);
    auto cost = [&] (const numbering &choice) {
      return repairs_run (problem, code, choice)
             + problem.sharing_cost (choice);
    };
    numbering choice = renumber_for_speed (problem, code, schemes,
                                           int (std::ceil (effort * sweeps)));
    return moded_numbering{ mode, choice, cost (problem.original ()),
                            cost (choice) };
  };
  /* There only copies are left to gain, and that takes little search.  */
  if (mode.is_direct ())
    return attempt (mode.reserved, direct_effort);

  moded_numbering best = { mode, {}, INFINITY, INFINITY };
  for (int reserved : machine.reserved_choices ())
    if (moded_numbering next = attempt (reserved, glancing_effort);
        next.after < best.after)
      best = next;
  moded_numbering longer = attempt (best.mode.reserved, full_effort);
  return longer.after < best.after ? longer : best;
}

} // namespace tailor
