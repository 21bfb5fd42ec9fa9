/* What the encoder knows of a program's paths, and of how often they run.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DIFFENC_FLOW_H
#define TAILOR_DIFFENC_FLOW_H

#include "code.h"

#include <algorithm>

namespace tailor::diffenc
{

/* The instructions from FIRST to before END.  */
struct insn_range
{
  int first, end;
};

struct program_flow
{
  /* COUNTS says how often each instruction of PROGRAM runs; if it is empty
     they are guessed from the loops.  */
  program_flow (const program_code &program, std::vector<double> counts);

  double
  edge_frequency (int from, int to) const
  {
    return std::min (frequencies[from], frequencies[to]);
  }

  const program_code &code;
  /* All by instruction.  What nothing leads to counts as an entry.  */
  std::vector<double> frequencies;
  std::vector<bool> is_entry;
  std::vector<few<int>> registers, successors;
  std::vector<std::vector<int>> predecessors;
  /* From the target of each conditional branch backwards to the last such
     branch, in the order of their starts.  */
  std::vector<insn_range> loops;

private:
  void add_unreached_entries ();
  void find_loops ();
  void guess_frequencies ();
};

}

#endif
