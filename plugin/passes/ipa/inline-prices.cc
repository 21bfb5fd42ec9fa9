/* Giving GCC's inliner the real price of a call.

   GCC counts a call as one instruction and its arguments.  Here a call also
   costs a delay slot, a return, and the frame and saves that it forces on the
   caller; all of those go when a function that seldom calls is inlined.  This
   runs just before the inliner, and raises the price of each such call that
   is in a loop, or that is its caller's main reason to have a frame.  A callee
   that a program may interpose keeps GCC's price, and so its calls.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/callees.h"
#include "tailor/cost/budget.h"
#include "tailor/cost/prices.h"
#include "tailor/driver/arguments.h"
#include "tailor/report/remarks.h"

#include "summaries.h"

namespace tailor
{

namespace
{

/* A function that calls out less often than this is nearly a leaf.  */
constexpr double max_calls_out = 1.2;
/* The least "grow=" under which any price is raised.  */
constexpr long least_limit = 5;

/* How often NODE calls out for each of its own calls.  */
double
calls_out (const cgraph_node *node)
{
  double total = 0;
  for (cgraph_edge *list : { node->callees, node->indirect_calls })
    for (cgraph_edge *e = list; e; e = e->next_callee)
      if (!e->callee || !is_inexpensive_builtin (e->callee->decl))
        total += e->sreal_frequency ().to_double ();
  return total;
}

void
reprice (cgraph_node *caller, cgraph_edge *call)
{
  cgraph_node *callee = call->callee->ultimate_alias_target ();
  ipa_call_summary *price = ipa_call_summaries->get (call);
  if (!price || !callee->definition || callee == caller
      || !call->maybe_hot_p () || DECL_UNINLINABLE (callee->decl)
      || cgraph_inline_failed_type (call->inline_failed) == CIF_FINAL_ERROR
      || !ipa_size_summaries->get (callee) || may_be_interposed (callee->decl))
    return;
  double frequency = call->sreal_frequency ().to_double ();
  bool is_leaf = calls_out (callee) < max_calls_out;
  bool frees_caller
      = frequency > 0.5 && calls_out (caller) - frequency < max_calls_out;
  if (!is_leaf || !(frees_caller || (price->loop_depth > 0 && frequency > 2)))
    return;

  int extra = tuned ().inliner_call_cost;
  if (ipa_size_summaries->get (callee)->size > 3 * extra
      || !approve (call->call_stmt ? gimple_location (call->call_stmt)
                                   : DECL_SOURCE_LOCATION (caller->decl),
                   0, "tells the inliner that calling %s costs %d more",
                   callee->name (), extra))
    return;
  price->call_stmt_size += extra;
  price->call_stmt_time += extra;
  ipa_update_overall_fn_summary (caller);
}

} // namespace

void
price_calls ()
{
  if (growth_limit ().value_or (least_limit) < least_limit)
    return;
  cgraph_node *caller;
  FOR_EACH_DEFINED_FUNCTION (caller)
    if (ipa_call_summaries && !caller->alias && !caller->thunk
        && pass_enabled ("inline-prices", caller->decl)
        && !caller->optimize_for_size_p ()
        && opt_for_fn (caller->decl, flag_inline_functions))
      {
        for (cgraph_edge *call = caller->callees; call;
             call = call->next_callee)
          if (call->inline_failed)
            reprice (caller, call);
        file_remarks (caller->decl);
      }
}

} // namespace tailor
