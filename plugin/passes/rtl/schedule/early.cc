/* Keeping GCC's first scheduler from causing spills for nothing.

   Before allocation GCC hides every latency that it can, with no regard to
   the registers that this takes.  A load's latency is short, and our scheduler
   hides it afterwards at no such cost.  So unless a function's time goes into
   long operations, the first scheduler is told to mind register pressure.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

void
steer_early_schedule ()
{
  constexpr int short_latency = 3;
  constexpr double least_share = 0.15;
  if (!flag_schedule_insns || OPTION_SET_P (flag_sched_pressure)
      || flag_sched_pressure || flag_selective_scheduling)
    return;
  /* Where far too much is live whatever the order, hiding the loads of the
     spills is all that is left to gain.  */
  df_analyze ();
  for (basic_block bb : all_blocks ())
    if (frequency (bb) > 1
        && bitmap_count_bits (DF_LR_IN (bb)) > 2 * target_avail_regs)
      return;
  double work = 0, waiting = 0;
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        work += frequency (bb) * instruction_count (insn);
        waiting += frequency (bb)
                   * std::max (0, latency (insn) > short_latency
                                      ? latency (insn) - 1
                                      : 0);
      }
  if (waiting < least_share * work
      && approve ({}, 0,
                  "schedules for few registers before register allocation, to "
                  "avoid spills"))
    steer_gcc_pass (flag_sched_pressure, true);
}

} // namespace tailor
