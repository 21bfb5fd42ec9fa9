/* How long a run of machine code takes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/timing.h"
#include "tailor/core/timer.h"
#include "tailor/cost/prices.h"
#include "tailor/target/machine.h"

namespace tailor
{

operation::operation (rtx_insn *i)
    : insn (i), does (i), size (instruction_count (i)),
      wait (does.reads_memory && !does.is_call && size ? tuned ().load_wait
                                                       : 0),
      /* A bypass may add to the default.  */
      longest (does.is_call || does.defs.empty () ? 0 : wait + latency (i) + 2)
{
}

int
result_gap (const operation &first, const operation &second)
{
  if (!first.longest || !first.size || !second.size
      || !first.does.defs.overlaps (second.does.uses))
    return 0;
  /* A call waits for its address, but not for its arguments.  */
  if (second.does.is_call
      && !effects::of_pattern (second.insn).uses.overlaps (first.does.defs))
    return 0;
  return std::min (first.wait + latency (first.insn, second.insn),
                   int (INT8_MAX));
}

int
unit_gap (const operation &first, const operation &second)
{
  /* On a single-issue core only long operations hold a unit.  */
  constexpr int longest_simple = 4;
  if (int gap = first.size && second.size
                    ? machine ().hazard_gap (first.insn, second.insn)
                    : 0)
    return gap;
  if (!first.size || !second.size
      || (issue_width () == 1
          && (first.longest - first.wait <= longest_simple
              || second.longest - second.wait <= longest_simple)))
    return 0;
  pipeline_state units;
  units.try_issue (first.insn);
  int gap = 0;
  for (; gap < INT8_MAX && !units.try_issue (second.insn); ++gap)
    units.next_cycle ();
  return gap;
}

int
cycles_of (const operation_list &run)
{
  std::vector<int> issue (run.size ());
  issue_timer timer (1);
  for (size_t i = 0; i < run.size (); ++i)
    {
      int ready = timer.next ();
      for (size_t j = 0; run[i] && j < i; ++j)
        if (run[j] && issue[j] + run[j]->longest > ready)
          ready = std::max (ready, issue[j] + result_gap (*run[j], *run[i]));
      if (!run[i] || run[i]->size)
        issue[i]
            = timer.issue (ready, run[i] ? run[i]->size + run[i]->wait : 1);
    }
  return timer.length ();
}

bool
has_delay_slot (const operation &op)
{
  return DELAY_SLOTS && flag_delayed_branch
         && (op.does.is_jump || op.does.is_call)
         && recog_memoized (op.insn) >= 0 && num_delay_slots (op.insn) == 1;
}

bool
may_fill_slot (const operation &candidate, const operation &owner)
{
  if (candidate.size != 1 || candidate.does.is_barrier
      || !NONJUMP_INSN_P (candidate.insn)
      || recog_memoized (candidate.insn) < 0)
    return false;
  /* The unwind table would have to be wrong at the call itself.  */
  if (RTX_FRAME_RELATED_P (candidate.insn) && CALL_P (owner.insn)
      && !SIBLING_CALL_P (owner.insn) && optimize_function_for_speed_p (cfun))
    return false;
  /* The slot runs after the jump's own reads and writes, but before the
     callee.  */
  effects own = effects::of_pattern (owner.insn);
  if (owner.does.is_call)
    {
      reg_set link;
      own.defs.for_each ([&] (unsigned regno) {
        if (machine ().is_link_register (regno))
          link.add (regno);
      });
      own.defs = link;
    }
  return !registers_conflict (candidate.does, own)
         && !(own.reads_memory && candidate.does.writes_memory)
         && eligible_for_delay (owner.insn, 0, candidate.insn, 0);
}

} // namespace tailor
