/* What the kernel of each interleaved nest has come to, once it has its
   registers. doc/passes/interleave.md has the fields.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/report/report.h"

#include "tailor/cost/resources.h"
#include "tailor/driver/context.h"
#include "tailor/rtl/sequences.h"

namespace tailor
{

void
report_interleaved ()
{
  nlohmann::json *function = function_report ();
  for (const interleaved_loop &loop : context ().interleaved)
    for (rtx_insn *whole :
         function ? all_insns () : std::vector<rtx_insn *> ())
      if (rtx_insn *jump = slot_owner (whole);
          INSN_UID (jump) == loop.test && JUMP_LABEL (jump))
        {
          HARD_REG_SET named = {};
          int bytes = 0;
          rtx_insn *at = whole;
          for (; at && at != JUMP_LABEL (jump); at = PREV_INSN (at))
            if (NONDEBUG_INSN_P (at))
              {
                bytes += get_attr_length (at);
                find_all_hard_regs (PATTERN (at), &named);
              }
          if (!at)
            continue;
          register_counts used = registers_in (named);
          (*function)["interleaved"].push_back (
              { { "line", LOCATION_LINE (loop.where) },
                { "lanes", loop.lanes },
                { "copies", loop.copies },
                { "cycles", loop.cycles },
                { "bytes", bytes },
                { "max_live", by_file (loop.max_live) },
                { "registers", by_file (used) } });
        }
}

} // namespace tailor
