/* Guesses for the loop of an interpreter or a state machine.

   Taken one branch at a time, such a loop seems to run a few times, as it has
   many ways out, and each arm of its switch gets an equal share.  The loops
   within rare arms then outweigh the dispatch itself, whose values are spilled
   or made anew on each trip.  In truth the loop runs long, and mostly through
   its simple arms.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "dispatch.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/cfg.h"

namespace tailor
{

namespace
{

/* The chance of each way out of the loop.  */
constexpr double exit_chance = 0.02;
/* The weight of a rare arm, where any other has 1.  */
constexpr double rare_weight = 0.3;
/* An arm with less would be taken never to run.  */
constexpr double least_chance = 2.0 / REG_BR_PROB_BASE;

bool
has_call (basic_block bb)
{
  for (auto at = gsi_start_bb (bb); !gsi_end_p (at); gsi_next (&at))
    if (auto *call = dyn_cast<gcall *> (gsi_stmt (at));
        call && !gimple_inexpensive_call_p (call))
      return true;
  return false;
}

/* Whether the arm that E enters leaves the loop, has a loop of its own, or
   always makes a call.  */
bool
is_rare (edge e)
{
  class loop *loop = e->src->loop_father;
  if (loop_exit_edge_p (loop, e))
    return true;
  if (single_pred_p (e->dest))
    for (basic_block bb : get_all_dominated_blocks (CDI_DOMINATORS, e->dest))
      if (flow_loop_nested_p (loop, bb->loop_father)
          || (dominated_by_p (CDI_POST_DOMINATORS, e->dest, bb)
              && has_call (bb)))
        return true;
  return false;
}

} // namespace

std::vector<basic_block>
find_dispatches ()
{
  std::vector<basic_block> found;
  for (basic_block bb : all_blocks ())
    if (loop_outer (bb->loop_father)
        && EDGE_COUNT (bb->succs) > most_small_arms
        && safe_dyn_cast<gswitch *> (gsi_stmt (gsi_last_bb (bb)))
        && EDGE_SUCC (bb, 0)->probability.initialized_p ())
      found.push_back (bb);
  return found;
}

void
weigh_dispatch (basic_block dispatch)
{
  class loop *loop = dispatch->loop_father;
  for (edge e : get_loop_exit_edges (loop))
    if (e->src->loop_father == loop && EDGE_COUNT (e->src->succs) == 2
        && e->probability.initialized_p () && !(e->flags & EDGE_COMPLEX)
        && probability (e) > exit_chance && probability (e) < 1 - sure_chance)
      {
        e->probability = guessed_probability (exit_chance);
        EDGE_SUCC (e->src, e == EDGE_SUCC (e->src, 0))->probability
            = e->probability.invert ();
      }
  std::vector<double> weights;
  for (edge e : dispatch->succs)
    weights.push_back (probability (e) * (is_rare (e) ? rare_weight : 1));
  double total = std::accumulate (weights.begin (), weights.end (), 0.0);
  for (size_t i = 0; i < weights.size (); ++i)
    if (weights[i] > 0)
      EDGE_SUCC (dispatch, i)->probability
          = guessed_probability (std::max (weights[i] / total, least_chance));
}

} // namespace tailor
