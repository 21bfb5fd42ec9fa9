/* Reservation tables from the target's automaton, and register counts.

   A modulo scheduler books cycles out of order, which an automaton cannot do,
   and the tables that it was built from are gone.  So they are recovered by
   experiment.  Issue one kind of insn until the automaton refuses: the number
   accepted is the capacity of the unit that it needs most, and the wait for
   the next is how long it holds that unit.  Any other kind that is refused
   meanwhile needs the unit too.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/cost/resources.h"

#include "ira.h"

namespace tailor
{

namespace
{

/* Limits on one experiment.  */
constexpr int max_burst = 12;
constexpr int max_wait = 256;

/* The unit that one kind of insn exhausts first.  */
struct bottleneck
{
  int capacity = 0;
  int cycles = 0;
  /* The state in which it has just run out.  */
  pipeline_state full;
};

/* Find INSN's bottleneck, unless that is only the issue width.  */
std::optional<bottleneck>
find_bottleneck (rtx_insn *insn)
{
  bottleneck unit;
  for (;; unit.cycles++)
    {
      int issued = 0;
      while (unit.full.try_issue (insn))
        issued++;
      unit.capacity += issued;
      if (issued < issue_width ())
        break;
      if (unit.cycles == max_burst)
        return std::nullopt;
      unit.full.next_cycle ();
    }
  for (pipeline_state later = unit.full;
       unit.cycles < max_wait && !later.try_issue (insn); unit.cycles++)
    later.next_cycle ();
  if (unit.capacity == 0)
    return std::nullopt;
  return unit;
}

/* How many registers of MODE can be allocated from SET.  */
int
count_registers (const HARD_REG_SET &set, machine_mode mode)
{
  int count = 0;
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    if (TEST_HARD_REG_BIT (set, regno) && !fixed_regs[regno]
        && targetm.hard_regno_mode_ok (regno, mode))
      {
        count++;
        regno += hard_regno_nregs (regno, mode) - 1;
      }
  return count;
}

} // namespace

void
describe_operations (dependence_graph &graph,
                     const std::vector<rtx_insn *> &insns)
{
  int width = issue_width ();
  graph.capacities = { width };
  graph.operations.resize (insns.size ());

  /* Insns of one pattern and latency are taken to be of one kind.  */
  std::map<std::pair<int, int>, std::vector<int>> kinds;
  for (int op = 0; op < graph.size (); op++)
    {
      /* Before allocation, a move of a double is counted as if it were split
         between integer registers.  */
      rtx set = single_set (insns[op]);
      int count = set && file_of (GET_MODE (SET_DEST (set))) == fp_file
                      ? 1
                      : std::max (instruction_count (insns[op]), 1);
      graph.operations[op].reservations = { { 0, 1, count } };
      kinds[{ recog_memoized (insns[op]), latency (insns[op]) }].push_back (
          op);
    }

  for (const auto &[kind, members] : kinds)
    {
      auto unit = find_bottleneck (insns[members[0]]);
      if (!unit)
        continue;
      /* Others take a share small enough not to hinder each other.  */
      int resource = graph.capacities.size ();
      graph.capacities.push_back (unit->capacity * width);
      for (const auto &[other, users] : kinds)
        {
          pipeline_state probe = unit->full;
          if (probe.try_issue (insns[users[0]]))
            continue;
          for (int op : users)
            graph.operations[op].reservations.push_back (
                other == kind ? reservation{ resource, width, unit->cycles }
                              : reservation{ resource, 1, 1 });
        }
    }
}

void
set_issue_width (dependence_graph &graph, int width)
{
  int old_width = graph.capacities[0];
  for (int &capacity : graph.capacities)
    capacity *= CEIL (width, old_width);
  graph.capacities[0] = width;
}

register_file
file_of (machine_mode mode)
{
  bool is_wide = VECTOR_MODE_P (mode);
  return (is_wide || FLOAT_MODE_P (mode))
                 && available_registers ()[fp_file] > 0
             ? fp_file
             : int_file;
}

int
registers_for (machine_mode mode)
{
  if (GET_MODE_CLASS (mode) == MODE_CC)
    return 0;
  if (file_of (mode) == fp_file)
    return 1;
  return CEIL (estimated_poly_value (GET_MODE_SIZE (mode)), UNITS_PER_WORD);
}

register_counts
registers_in (const HARD_REG_SET &set)
{
  const HARD_REG_SET &general = reg_class_contents[GENERAL_REGS];
  register_counts counts = { count_registers (general & set, word_mode), 0 };
  for (int i = 0; i < ira_pressure_classes_num; i++)
    counts[fp_file] = std::max (
        counts[fp_file],
        count_registers (reg_class_contents[ira_pressure_classes[i]] & ~general
                             & set,
                         DFmode));
  return counts;
}

register_counts
available_registers ()
{
  return registers_in (reg_class_contents[ALL_REGS]);
}

} // namespace tailor
