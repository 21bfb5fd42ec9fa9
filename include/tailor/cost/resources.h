/* The core's functional units and registers, as plain numbers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

#include "tailor/core/dependence-graph.h"

namespace tailor
{

/* Give GRAPH an operation for each of INSNS, with reservations that imitate
   the target's automaton.  Resource 0 is the issue slots.  */
void describe_operations (dependence_graph &graph,
                          const std::vector<rtx_insn *> &insns);

/* Make GRAPH describe a core that issues WIDTH insns a cycle, with its other
   units multiplied in proportion.  */
void set_issue_width (dependence_graph &graph, int width);

enum register_file
{
  int_file,
  fp_file
};

constexpr std::array<register_file, 2> register_files = { int_file, fp_file };

/* A number for each register file.  */
using register_counts = std::array<int, 2>;

/* Where a value of MODE lives, and how many registers it takes there.  */
register_file file_of (machine_mode mode);
int registers_for (machine_mode mode);

/* The registers that the allocator may use.  Those of the floating-point file
   are counted in doubles.  */
register_counts available_registers ();

/* The same for those of them that are in SET.  */
register_counts registers_in (const HARD_REG_SET &set);

/* COUNTS, as a report has them.  */
inline std::map<std::string, int>
by_file (const register_counts &counts)
{
  return { { "int", counts[int_file] }, { "fp", counts[fp_file] } };
}

} // namespace tailor
