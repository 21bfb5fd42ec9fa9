/* Chooses a mode for each function, and for each innermost loop.

   The number of registers is the least that covers those named, since a
   smaller ring never makes a difference larger.  What is left to choose is how
   many are reserved, and whether a loop that names fewer than its function
   gains more by a mode of its own than it costs to enter and leave that.  Each
   function starts and ends in the direct mode, so the whole program can be
   encoded with each choice, and each function can keep its best.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "encoder.h"

#include <cmath>
#include <numeric>

namespace tailor::diffenc
{
namespace
{

/* What a repair costs beside its runs, so that of two plans that run as many,
   the smaller wins.  */
constexpr double room_price = 0.01;

class mode_chooser
{
public:
  mode_chooser (const program_flow &, const code_book &);
  program_plan run (bool by_loop);

private:
  /* The cost of the repairs before each instruction, summed from the start. */
  using running_cost = std::vector<double>;

  static double
  within (const running_cost &cost, insn_range range)
  {
    return cost[range.end] - cost[range.first];
  }
  running_cost cost_of (const program_plan &plan) const;
  void set_mode (program_plan &plan, insn_range range, int reserved) const;
  program_plan by_function (int reserved) const;
  double crossings (insn_range loop) const;
  void keep_best (const program_plan &plan, const running_cost &cost);
  void try_loops (program_plan plan, const running_cost &cost, int reserved);

  const program_flow &m_flow;
  const code_book &m_book;
  const narrow_machine &m_machine;
  std::vector<insn_range> m_functions, m_loops;
  program_plan m_best;
  /* By function.  */
  std::vector<double> m_least;
};

mode_chooser::mode_chooser (const program_flow &flow, const code_book &book)
    : m_flow (flow), m_book (book), m_machine (book.machine ().value ()),
      m_best (flow.code.size ())
{
  const program_code &code = flow.code;
  std::vector<size_t> numbers;
  const symbol *last = nullptr;
  for (int i = 0; i < code.size (); i++)
    {
      const symbol *function = code.file ().function_at (code.address_of (i));
      if (i == 0 || function != last)
        m_functions.push_back ({ i, i });
      m_functions.back ().end++;
      numbers.push_back (m_functions.size ());
      last = function;
    }
  m_least.resize (m_functions.size (), INFINITY);
  for (int i = 0; i < code.size (); i++)
    for (int to : flow.successors[i])
      m_best[i].leaves |= numbers[to] != numbers[i];

  for (auto loop = flow.loops.begin (); loop != flow.loops.end (); ++loop)
    if ((loop + 1 == flow.loops.end () || loop[1].first >= loop->end)
        && numbers[loop->first] == numbers[loop->end - 1])
      m_loops.push_back (*loop);
}

mode_chooser::running_cost
mode_chooser::cost_of (const program_plan &plan) const
{
  running_cost cost (plan.size () + 1);
  for (const repair &r : place_repairs (m_flow, m_book, plan).repairs)
    cost[r.insn + 1] += room_price
                        + (r.delay == repair::on_falling_in
                               ? m_flow.edge_frequency (r.insn - 1, r.insn)
                               : m_flow.frequencies[r.insn]);
  std::partial_sum (cost.begin (), cost.end (), cost.begin ());
  return cost;
}

void
mode_chooser::set_mode (program_plan &plan, insn_range range,
                        int reserved) const
{
  uint32_t used = 0;
  for (int i = range.first; i < range.end; i++)
    for (int reg : m_flow.registers[i])
      used |= 1U << reg;
  field_mode mode = m_machine.mode_for (used, reserved);
  for (int i = range.first; i < range.end; i++)
    plan[i].mode = mode;
}

program_plan
mode_chooser::by_function (int reserved) const
{
  program_plan plan = m_best;
  for (insn_range function : m_functions)
    set_mode (plan, function, reserved);
  for (insn_plan &insn : plan)
    insn.fixed = m_book.code (insn.mode).reserved ();
  return plan;
}

/* About how often LOOP is entered or left.  */
double
mode_chooser::crossings (insn_range loop) const
{
  double entries = 0;
  for (int i = loop.first; i < loop.end; i++)
    for (int from : m_flow.predecessors[i])
      if (from < loop.first || from >= loop.end)
        entries += m_flow.edge_frequency (from, i);
  return 2 * (entries + room_price);
}

void
mode_chooser::keep_best (const program_plan &plan, const running_cost &cost)
{
  for (size_t f = 0; f < m_functions.size (); f++)
    if (auto [first, end] = m_functions[f];
        within (cost, m_functions[f]) < m_least[f])
      {
        m_least[f] = within (cost, m_functions[f]);
        std::copy (plan.begin () + first, plan.begin () + end,
                   m_best.begin () + first);
      }
}

/* Try PLAN, which has COST, with their own modes for the loops that gain.  */
void
mode_chooser::try_loops (program_plan plan, const running_cost &cost,
                         int reserved)
{
  program_plan all = plan;
  for (insn_range loop : m_loops)
    set_mode (all, loop, reserved);
  running_cost other = cost_of (all);
  for (insn_range loop : m_loops)
    if (within (other, loop) + crossings (loop) < within (cost, loop))
      set_mode (plan, loop, reserved);
  keep_best (plan, cost_of (plan));
}

program_plan
mode_chooser::run (bool by_loop)
{
  for (int reserved : m_machine.reserved_choices ())
    {
      program_plan plan = by_function (reserved);
      running_cost cost = cost_of (plan);
      keep_best (plan, cost);
      if (by_loop)
        try_loops (plan, cost, reserved);
    }
  return m_best;
}

}

program_plan
choose_modes (const program_flow &flow, const code_book &book, bool by_loop)
{
  return mode_chooser (flow, book).run (by_loop);
}

}
