/* Choosing the region of a function in which something is set up: a frame
   is allocated, say, or a register saved.  Code goes on the region's edges.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/dataflow.h"

namespace tailor
{

using block_set = block_map<bool>;

/* The blocks that SEEDS reach going WAY, SEEDS included.  */
block_set reachable (const block_set &seeds, direction way);

/* The blocks from which every path to a return passes through NEEDS; for a
   register's definitions, the blocks whose MustKill set holds it.  */
block_set must_reach (const block_set &needs);

struct region_request
{
  /* The blocks that must be inside.  */
  block_set needs;
  /* If not null, the blocks that may be.  */
  const block_set *within = nullptr;
  /* The instructions that entering and leaving along an edge take.  */
  std::function<int (edge)> entry_cost, exit_cost;
  /* Whether a path that has left may not enter again.  */
  bool enter_once = false;
  /* If not null, edges that get a block of their own anyway.  */
  const std::set<edge> *split = nullptr;
};

struct region
{
  bool
  enters (const_edge e) const
  {
    return !inside[e->src] && inside[e->dest];
  }
  bool
  leaves (const_edge e) const
  {
    return inside[e->src] && !inside[e->dest];
  }

  block_set inside;
  /* Cycles for each call, and the price of the code.  */
  double cost;
  double cycles = 0;
};

/* The cheapest region that meets REQUEST.  Its edges keep out of loops, if
   a known_loops is open, unless those seldom repeat.  The entry and
   exit blocks are outside.  The cost is cut_problem::forbidden or more if
   there is no such region.  */
region choose_region (const region_request &request);

/* Gives the registers that a block needs to have saved.  */
using kill_reader = std::function<HARD_REG_SET (basic_block)>;

/* Add empty blocks before joins, so that a region can leave out some of the
   paths that meet there at no cost in code.  */
void split_joins (const kill_reader &kills);

/* The edges of the function, in a fixed order.  */
std::vector<edge> all_edges ();

/* Emit the insns that GENERATE makes at the place of each edge, splitting
   the edge if need be.  For an edge to the exit block that is just before
   the return or tail call.  */
void emit_on_edges (const std::function<void (edge)> &generate);

} // namespace tailor
