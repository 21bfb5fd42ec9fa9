/* Choosing regions, as minimum cuts of the control-flow graph.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "regions.h"
#include "tailor/analysis/loops/loops.h"
#include "tailor/core/min-cut.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"

namespace tailor
{

block_set
reachable (const block_set &seeds, direction way)
{
  auto states = solve (
      way, false, false,
      [&] (basic_block bb, bool reached) { return reached || seeds[bb]; },
      [] (bool &into, bool from, edge) { into |= from; });
  return way == direction::forward ? states.out : states.in;
}

block_set
must_reach (const block_set &needs)
{
  return solve (
             direction::backward, true, false,
             [&] (basic_block bb, bool later) {
               return needs[bb] || (later && EDGE_COUNT (bb->succs) > 0);
             },
             [] (bool &into, bool from, edge) { into &= from; })
      .in;
}

std::vector<edge>
all_edges ()
{
  std::vector<edge> edges
      = { single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)) };
  for (basic_block bb : all_blocks ())
    for (edge e : bb->succs)
      edges.push_back (e);
  return edges;
}

/* A loop may run far longer than it is guessed to, so an edge in one counts
   for much more.  */
static double
risk (const_edge e)
{
  if (!current_loops || profile_status_for_fn (cfun) == PROFILE_READ)
    return 1;
  class loop *loop
      = find_common_loop (e->src->loop_father, e->dest->loop_father);
  if (!loop_outer (loop))
    return 1;
  constexpr double least_trips = 3;
  double trips = feared_trips (loop, least_trips);
  return trips * trips;
}

/* The price of COUNT instructions on E.  */
static double
price (edge e, int count, const std::set<edge> *split)
{
  if (count == 0)
    return 0;
  bool returns = e->dest == EXIT_BLOCK_PTR_FOR_FN (cfun);
  if (returns ? !single_succ_p (e->src) : !is_plain (e))
    return cut_problem::forbidden;
  /* A return that many paths share is often copied into them anyway.  */
  bool jumps = !returns && needs_jump (e) && !(split && split->count (e));
  return risk (e) * frequency (e) * (count + (jumps ? jump_cost () : 0))
         + growth_price () * (count + 2 * jumps);
}

region
choose_region (const region_request &request)
{
  block_set before = request.enter_once
                         ? reachable (request.needs, direction::backward)
                         : block_set ();
  cut_problem problem (last_basic_block_for_fn (cfun));
  problem.force_outside (ENTRY_BLOCK);
  problem.force_outside (EXIT_BLOCK);
  for (basic_block bb : all_blocks ())
    {
      if (request.needs[bb])
        problem.force_inside (bb->index);
      if ((request.within && !(*request.within)[bb])
          || (request.enter_once && !before[bb]))
        problem.force_outside (bb->index);
    }
  for (edge e : all_edges ())
    {
      problem.charge (e->dest->index, e->src->index,
                      price (e, request.entry_cost (e), request.split));
      if (!request.enter_once)
        problem.charge (e->src->index, e->dest->index,
                        price (e, request.exit_cost (e), request.split));
      else if (before[e->dest])
        problem.charge (e->src->index, e->dest->index, cut_problem::forbidden);
    }

  cut_problem::result best = problem.solve ();
  region chosen{ block_set (), best.cost };
  for (basic_block bb : all_blocks ())
    chosen.inside[bb] = best.is_inside[bb->index];
  for (edge e : all_edges ())
    chosen.cycles += frequency (e)
                     * (chosen.enters (e)   ? request.entry_cost (e)
                        : chosen.leaves (e) ? request.exit_cost (e)
                                            : 0);
  return chosen;
}

void
emit_on_edges (const std::function<void (edge)> &generate)
{
  for (edge e : all_edges ())
    {
      rtx_insn *code = sequence_of ([&] { generate (e); });
      if (!code)
        continue;
      if (e->dest == EXIT_BLOCK_PTR_FOR_FN (cfun) && terminator (e->src))
        emit_insn_before_setloc (code, BB_END (e->src),
                                 INSN_LOCATION (BB_END (e->src)));
      else
        insert_insn_on_edge (code, e);
    }
  commit_edge_insertions ();
}

} // namespace tailor
