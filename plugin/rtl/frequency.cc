/* How often code runs, by GCC's counts.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/frequency.h"

namespace tailor
{

double
frequency (const_basic_block bb)
{
  profile_count entry = ENTRY_BLOCK_PTR_FOR_FN (cfun)->count;
  if (!bb->count.initialized_p () || !entry.initialized_p ())
    return 1;
  return bb->count.to_sreal_scale (entry).to_double ();
}

double
frequency (const_edge e)
{
  return frequency (e->src) * probability (e);
}

double
probability (const_edge e)
{
  if (!e->probability.initialized_p ())
    return 1.0 / EDGE_COUNT (e->src->succs);
  return double (e->probability.to_reg_br_prob_base ()) / REG_BR_PROB_BASE;
}

double
entries_of (const class loop *loop)
{
  double sum = 0;
  for (edge e : loop->header->preds)
    if (!flow_bb_inside_loop_p (loop, e->src))
      sum += frequency (e);
  return sum;
}

} // namespace tailor
