/* The budget for growth.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/budget.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/sequences.h"

#include "tree-inline.h"

namespace tailor
{

namespace
{

/* The instructions for one unit of GCC's measure of statements.  */
constexpr double insns_a_unit = 1.4;

std::optional<long> users_limit;
bool is_open;
double left;

double
size_of_statements (function *fn)
{
  int size = 0;
  basic_block bb;
  FOR_EACH_BB_FN (bb, fn)
    for (auto at = gsi_start_bb (bb); !gsi_end_p (at); gsi_next (&at))
      size += estimate_num_insns (gsi_stmt (at), &eni_size_weights);
  return insns_a_unit * size;
}

double
current_size ()
{
  if (!(cfun->curr_properties & PROP_rtl))
    return size_of_statements (cfun);
  /* A jump counts with its slot, whatever comes to fill that.  */
  double size = 0;
  for (rtx_insn *whole : all_insns ())
    {
      rtx_insn *insn = slot_owner (whole);
      size += instruction_count (insn)
              + (traits ().has_delay_slots && !NONJUMP_INSN_P (insn));
    }
  return size;
}

} // namespace

void
limit_growth (long percent)
{
  users_limit = percent;
}

std::optional<long>
growth_limit ()
{
  return users_limit ? users_limit : tuned ().growth_limit;
}

void
open_budget ()
{
  if (!growth_limit () || std::exchange (is_open, true))
    return;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (function *body
        = node->in_other_partition || opt_for_fn (node->decl, optimize_size)
              ? nullptr
              : body_of (node))
      left += size_of_statements (body) * double (*growth_limit ()) / 100;
}

bool
has_budget ()
{
  return !growth_limit () || left >= 1;
}

bool
reserve_growth (int growth)
{
  if (growth_limit () && growth > left)
    return false;
  left -= growth;
  return true;
}

budget_scope::budget_scope ()
    : m_left (left), m_size (growth_limit () && cfun ? current_size () : 0)
{
}

budget_scope::~budget_scope ()
{
  if (!growth_limit () || !cfun)
    return;
  /* A stage on trees may leave the change itself to GCC.  */
  double growth = current_size () - m_size;
  if (growth != 0 || (cfun->curr_properties & PROP_rtl))
    left = m_left - growth;
}

} // namespace tailor
