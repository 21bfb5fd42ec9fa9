/* A program's edges, entries, loops and frequencies.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "flow.h"

#include <cmath>
#include <numeric>

namespace tailor::diffenc
{

program_flow::program_flow (const program_code &program,
                            std::vector<double> counts)
    : code (program), frequencies (std::move (counts)),
      is_entry (program.entries ()), predecessors (program.size ())
{
  for (int i = 0; i < code.size (); i++)
    {
      registers.push_back (registers_of (code.words[i]));
      for (int to : successors.emplace_back (code.successors (i)))
        predecessors[to].push_back (i);
    }
  add_unreached_entries ();
  find_loops ();
  if (frequencies.empty ())
    guess_frequencies ();
}

/* What nothing leads to is padding, or for an unwinder to jump to.  */
void
program_flow::add_unreached_entries ()
{
  std::vector<bool> reached (code.size ());
  auto explore = [&] (int start) {
    for (std::vector<int> work = { start }; !work.empty ();)
      {
        int insn = work.back ();
        work.pop_back ();
        if (!reached[insn])
          work.insert (work.end (), successors[insn].begin (),
                       successors[insn].end ());
        reached[insn] = true;
      }
  };
  for (int i = 0; i < code.size (); i++)
    if (is_entry[i])
      explore (i);
  for (int i = 0; i < code.size (); i++)
    if (!reached[i])
      {
        is_entry[i] = true;
        explore (i);
      }
}

void
program_flow::find_loops ()
{
  for (int i = 0; i < code.size (); i++)
    {
      int last = -1;
      for (int from : predecessors[i])
        if (from >= i
            && successors[from].size () + successors[from - 1].size () > 2)
          last = from;
      if (last >= 0)
        loops.push_back ({ i, last + 1 });
    }
}

/* Take each loop to make eight trips.  */
void
program_flow::guess_frequencies ()
{
  constexpr int max_depth = 6;
  std::vector<int> depth (code.size () + 1);
  for (auto [first, end] : loops)
    depth[first]++, depth[end]--;
  std::partial_sum (depth.begin (), depth.end (), depth.begin ());
  for (int i = 0; i < code.size (); i++)
    frequencies.push_back (std::pow (8, std::min (depth[i], max_depth)));
}

}
