/* Encodes register fields, and places the repairs.

   The decoder's state after an instruction with a differential field does not
   depend on any repair before it, so one forward propagation finds it
   everywhere.  Where it is unknown, or too far from the next field, a repair
   sets it.  At a join whose paths disagree, the repair moves to the cold edges
   if the others already agree on a value that will do.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "encoder.h"

#include <cmath>
#include <set>

namespace tailor::diffenc
{
namespace
{

constexpr decoder_state unreached = { {}, -1 };

/* Where bits are the aim, several repairs on edges must run this many times
   less often than the one that they replace.  */
constexpr double extra_repair_price = 4;
/* The most instructions that a repair is lifted over, across joins.  */
constexpr size_t max_lift = 400;

class encoder
{
public:
  encoder (const program_flow &, const code_book &, const program_plan &);
  stream run ();

private:
  /* Repairs on the edges into REGION, which give all of it one state.  */
  struct agreement
  {
    double cost;
    std::set<int> region = {};
    decoder_state value = unknown;
    std::vector<repair> repairs = {};
  };

  bool
  needs_state (int insn, int reg) const
  {
    return !(m_plan[insn].fixed >> reg & 1);
  }
  decoder_state state_at (int insn, int reg) const;
  bool serves (decoder_state state, int insn, int reg) const;
  std::optional<int> first_needy (int insn) const;
  decoder_state value_after (int insn) const;
  void propagate ();
  bool passes_unknown (int insn) const;
  std::set<int> back_to_join (int insn) const;
  std::set<int> back_to_known (int insn) const;
  std::optional<repair> edge_repair (int from, int to,
                                     decoder_state value) const;
  void improve (agreement &best, const std::set<int> &region, int insn) const;
  void repair_edges ();

  const program_flow &m_flow;
  const program_plan &m_plan;
  stream m_stream;
  /* By instruction.  */
  std::vector<decoder_state> m_before;
};

encoder::encoder (const program_flow &flow, const code_book &book,
                  const program_plan &plan)
    : m_flow (flow), m_plan (plan), m_stream{ book, 0, 0, {}, {}, {} },
      m_before (plan.size (), unreached)
{
}

/* The state after a field of INSN that needs one, and names REG.  */
decoder_state
encoder::state_at (int insn, int reg) const
{
  decoder_state start = m_stream.book.start ();
  return start != unknown && m_plan[insn].mode == start.mode
             ? start
             : decoder_state{ m_plan[insn].mode, reg };
}

bool
encoder::serves (decoder_state state, int insn, int reg) const
{
  return state != unknown && state.mode == m_plan[insn].mode
         && m_stream.book.code (state.mode).reaches (state.last_reg, reg);
}

std::optional<int>
encoder::first_needy (int insn) const
{
  for (int reg : m_flow.registers[insn])
    if (needs_state (insn, reg))
      return reg;
  return {};
}

decoder_state
encoder::value_after (int insn) const
{
  decoder_state state = m_before[insn];
  for (int reg : m_flow.registers[insn])
    if (needs_state (insn, reg))
      state = state_at (insn, reg);
  return m_plan[insn].leaves ? m_stream.book.start () : state;
}

void
encoder::propagate ()
{
  std::vector<int> work;
  auto reach = [&] (int insn, decoder_state value) {
    decoder_state &known = m_before[insn];
    if (known == value || known == unknown)
      return;
    known = known == unreached ? value : unknown;
    work.push_back (insn);
  };
  for (int i = 0; i < m_flow.code.size (); i++)
    if (m_flow.is_entry[i])
      reach (i, m_stream.book.start ());
  while (!work.empty ())
    {
      int insn = work.back ();
      work.pop_back ();
      for (int to : m_flow.successors[insn])
        reach (to, value_after (insn));
    }
}

/* Whether the state after INSN is unknown only because that before it is.  */
bool
encoder::passes_unknown (int insn) const
{
  return value_after (insn) == unknown && !m_flow.is_entry[insn];
}

/* INSN and what runs straight into it from a join; or nothing.  */
std::set<int>
encoder::back_to_join (int insn) const
{
  std::set<int> region = { insn };
  while (m_flow.predecessors[insn].size () == 1)
    {
      insn = m_flow.predecessors[insn][0];
      if (!passes_unknown (insn) || m_flow.successors[insn].size () != 1)
        return {};
      region.insert (insn);
    }
  return region;
}

/* INSN and all that its unknown state comes through; or nothing.  */
std::set<int>
encoder::back_to_known (int insn) const
{
  std::set<int> region = { insn };
  for (std::vector<int> work = { insn }; !work.empty ();)
    {
      int to = work.back ();
      work.pop_back ();
      for (int from : m_flow.predecessors[to])
        if (passes_unknown (from) && region.insert (from).second)
          work.push_back (from);
      if (region.size () > max_lift)
        return {};
    }
  return region;
}

/* A repair that only the edge from FROM to TO runs.  There is none for a taken
   conditional branch, short of a new jump.  */
std::optional<repair>
encoder::edge_repair (int from, int to, decoder_state value) const
{
  if (m_flow.successors[from].size () == 1 && !m_plan[from].leaves)
    return repair{ from, int (m_flow.registers[from].size ()), value };
  if (from + 1 == to && !m_flow.code.is_slot (to))
    return repair{ to, repair::on_falling_in, value };
  return {};
}

/* Make BEST the cheapest way to give REGION a state that suits INSN, unless it
   is cheaper already.  */
void
encoder::improve (agreement &best, const std::set<int> &region, int insn) const
{
  std::vector<std::pair<int, int>> edges;
  for (int to : region)
    for (int from : m_flow.predecessors[to])
      if (from == insn || !region.count (from))
        edges.emplace_back (from, to);

  const difference_code &code = m_stream.book.code (m_plan[insn].mode);
  int first_reg = first_needy (insn).value ();
  for (int reg = 0; reg < difference_code::registers && !edges.empty (); reg++)
    {
      decoder_state value = state_at (insn, reg);
      if ((reg != first_reg && !code.is_differential (reg))
          || !serves (value, insn, first_reg))
        continue;
      std::vector<repair> repairs;
      double cost = 0;
      for (auto [from, to] : edges)
        if (value_after (from) != value)
          {
            std::optional<repair> r = edge_repair (from, to, value);
            cost += r ? m_flow.edge_frequency (from, to) : INFINITY;
            if (r)
              repairs.push_back (*r);
          }
      if (!m_stream.book.machine ())
        cost *= std::pow (extra_repair_price, double (repairs.size ()) - 1);
      if (cost < best.cost || (cost == best.cost && repairs.size () <= 1))
        best = { cost, region, value, repairs };
    }
}

/* Where the state is needed and unknown, make the paths agree on it, if that
   is better than a repair there.  The busiest places choose first.  */
void
encoder::repair_edges ()
{
  std::vector<int> needy;
  for (int i = 0; i < m_flow.code.size (); i++)
    if (m_before[i] == unknown && !m_flow.is_entry[i] && first_needy (i))
      needy.push_back (i);
  std::stable_sort (needy.begin (), needy.end (), [&] (int a, int b) {
    return m_flow.frequencies[a] > m_flow.frequencies[b];
  });
  for (int insn : needy)
    {
      agreement best = { m_flow.frequencies[insn] };
      improve (best, back_to_join (insn), insn);
      /* A mode that reserves most registers leaves long stretches with no
         differential field.  */
      if (m_stream.book.machine ())
        improve (best, back_to_known (insn), insn);
      for (int member : best.region)
        m_before[member] = best.value;
      m_stream.repairs.insert (m_stream.repairs.end (), best.repairs.begin (),
                               best.repairs.end ());
    }
}

stream
encoder::run ()
{
  propagate ();
  repair_edges ();
  for (int i = 0; i < m_flow.code.size (); i++)
    {
      const difference_code &code = m_stream.book.code (m_plan[i].mode);
      decoder_state state = m_before[i];
      int delay = 0;
      for (int reg : m_flow.registers[i])
        {
          if (needs_state (i, reg) && !serves (state, i, reg))
            m_stream.repairs.push_back (
                { i, delay, state = state_at (i, reg) });
          m_stream.fields.push_back (code.encode (state.last_reg, reg));
          if (needs_state (i, reg))
            state = state_at (i, reg);
          delay++;
        }
      if (m_plan[i].leaves && state != m_stream.book.start ())
        m_stream.repairs.push_back ({ i, delay, m_stream.book.start () });
    }
  std::stable_sort (
      m_stream.repairs.begin (), m_stream.repairs.end (),
      [] (const repair &a, const repair &b) { return a.insn < b.insn; });
  return std::move (m_stream);
}

}

stream
place_repairs (const program_flow &flow, const code_book &book,
               const program_plan &plan)
{
  return encoder (flow, book, plan).run ();
}

stream
encode (const program_flow &flow, const code_book &book, bool by_loop)
{
  stream s = place_repairs (
      flow, book,
      book.machine ()
          ? choose_modes (flow, book, by_loop)
          : program_plan (flow.code.size (),
                          { {}, book.code ({}).reserved (), false }));
  program_code blank = flow.code;
  blank.zero_fields ();
  s.checksum = flow.code.checksum ();
  s.blank_checksum = blank.checksum ();
  s.file_checksum = blank.file_checksum ();
  return s;
}

}
