/* The part of "unroll" that runs during expansion: a short block copy becomes
   straight code where the target would make a loop of it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/passes/passes.h"
#include "tailor/options.h"
#include "tailor/rtl/cost.h"
#include "tailor/rtl/remarks.h"
#include "tailor/target/machine.h"

namespace tailor
{

bool
unroll_block_copy (unsigned long bytes)
{
  if (!pass_enabled ("unroll"))
    return false;
  set_remarking_pass ("unroll");
  /* The loop moves four words in each trip, with three insns to count.  */
  double trips = double (bytes) / (4 * UNITS_PER_WORD);
  return approve (curr_insn_location (),
                  3 * trips + machine ().misprediction_cost (),
                  "copies %lu bytes without a loop", bytes);
}

} // namespace tailor
