/* Exchanging two registers in a numbering.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "register-exchange.h"

namespace tailor
{

namespace
{

constexpr int registers = difference_code::registers;
/* The most nodes in one local exchange.  */
constexpr size_t max_exchange = 48;

} // namespace

register_exchange::register_exchange (const numbering_problem &problem)
    : m_problem (problem), m_now (problem.original ()),
      m_in_group (problem.nodes.size ())
{
  for (size_t n = 0; n < problem.nodes.size (); ++n)
    if (problem.nodes[n].allowed != 1U << problem.nodes[n].reg)
      m_movable.push_back (n);
}

/* Add to the group NODE and all that must go with it from register A to B or
   back.  Add nothing if one cannot, or the group would pass LIMIT.  */
bool
register_exchange::gather (int node, int a, int b, size_t limit)
{
  size_t start = m_group.size ();
  auto add = [&] (int n) {
    m_in_group[n] = true;
    m_group.push_back (n);
  };
  add (node);
  for (size_t i = start; i < m_group.size (); ++i)
    {
      const numbering_problem::node &member = m_problem.nodes[m_group[i]];
      int to = a + b - m_now.regs[m_group[i]];
      if (!(member.allowed >> to & 1) || m_group.size () > limit)
        {
          for (; m_group.size () > start; m_group.pop_back ())
            m_in_group[m_group.back ()] = false;
          return false;
        }
      for (int other : member.conflicts)
        if (m_now.regs[other] == to && !m_in_group[other])
          add (other);
    }
  return true;
}

/* Exchange registers A and B in the group if that pays, and empty it.  */
void
register_exchange::exchange (int a, int b)
{
  bool pays = accepts (a, b);
  for (int node : m_group)
    {
      if (pays)
        m_now.regs[node] = a + b - m_now.regs[node];
      m_in_group[node] = false;
    }
  m_group.clear ();
}

void
register_exchange::pull (int node, int reg)
{
  int from = m_now.regs[node];
  if (from != reg && gather (node, from, reg, max_exchange))
    exchange (from, reg);
}

void
register_exchange::remap ()
{
  constexpr int max_refusals = 32;
  for (int a = 0; a < registers; ++a)
    for (int b = 0; b < a; ++b)
      {
        int refusals = 0;
        for (int node : m_movable)
          if (int reg = m_now.regs[node];
              (reg == a || reg == b) && !m_in_group[node]
              && (m_problem.nodes[node].allowed >> (a + b - reg) & 1)
              && refusals < max_refusals)
            refusals += !gather (node, a, b, m_movable.size ());
        if (!m_group.empty ())
          exchange (a, b);
      }
}

void
register_exchange::coalesce ()
{
  for (const numbering_problem::insn &insn : m_problem.insns)
    if (insn.is_copy)
      for (int end : { 0, 1 })
        pull (insn.fields[end], m_now.regs[insn.fields[1 - end]]);
}

} // namespace tailor
