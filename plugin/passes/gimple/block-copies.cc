/* A short block copy becomes straight code where the target would make a loop
   of it.  The target asks here, during expansion.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/arguments.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

bool
unroll_block_copy (unsigned long bytes)
{
  if (!pass_enabled ("block-copies"))
    return false;
  remarking_scope remarking ("block-copies");
  /* The loop moves four words in each trip, with three insns to count.  */
  double trips = double (bytes) / (4 * UNITS_PER_WORD);
  return approve (curr_insn_location (), 3 * trips + tuned ().misprediction,
                  "copies or clears %lu bytes without a loop", bytes);
}

} // namespace tailor
