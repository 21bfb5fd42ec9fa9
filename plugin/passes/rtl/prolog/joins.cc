/* Giving the paths that meet at a join their own ways into it.

   Often a short path and many long ones meet at the epilogue.  A region that
   leaves the short one out would have to end on each long one, and repeat its
   restores there.  So the long ones are made to meet first, in an empty block,
   where they can share them.  Paths that kill fewer registers join one after
   another, which gives the epilogue several entries.  A block that no region
   makes use of is removed with other jumps to jumps, and "block-expand" may
   then copy the return into the short path.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "regions.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

int
count_of (const HARD_REG_SET &regs)
{
  int count = 0;
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    count += TEST_HARD_REG_BIT (regs, regno);
  return count;
}

/* The edges into one block that have the same registers killed.  */
struct way_in
{
  HARD_REG_SET killed;
  std::vector<edge> edges;
};
using join = std::vector<way_in>;

/* The joins at which the paths differ, each with those that kill most first.
 */
std::vector<join>
find_joins (const kill_reader &kills)
{
  block_map<HARD_REG_SET> own{ HARD_REG_SET{} };
  for (basic_block bb : all_blocks ())
    own[bb] = kills (bb);
  auto may_kill = solve (
      direction::forward, HARD_REG_SET{}, HARD_REG_SET{},
      [&] (basic_block bb, const HARD_REG_SET &before) {
        return before | own[bb];
      },
      [] (HARD_REG_SET &into, const HARD_REG_SET &from, edge) {
        into |= from;
      });

  mark_dfs_back_edges ();
  std::vector<join> joins;
  for (basic_block bb : all_blocks ())
    {
      join ways;
      for (edge e : bb->preds)
        {
          if (!is_plain (e) || (e->flags & EDGE_DFS_BACK))
            {
              ways.clear ();
              break;
            }
          const HARD_REG_SET &killed = may_kill.out[e->src];
          auto way = boost::find_if (
              ways, [&] (const way_in &w) { return w.killed == killed; });
          if (way == ways.end ())
            ways.push_back ({ killed, { e } });
          else
            way->edges.push_back (e);
        }
      boost::stable_sort (ways, [] (const way_in &a, const way_in &b) {
        return count_of (a.killed) > count_of (b.killed);
      });
      if (ways.size () > 1 && EDGE_COUNT (bb->preds) > 2)
        joins.push_back (ways);
    }
  return joins;
}

void
split (const join &ways)
{
  auto merged = [] (const std::vector<edge> &edges) {
    return edges.size () == 1 ? edges[0]
                              : single_succ_edge (merge_edges (edges));
  };
  edge longer = merged (ways[0].edges);
  for (size_t i = 1; i < ways.size (); ++i)
    if (edge shorter = merged (ways[i].edges); i + 1 < ways.size ())
      longer = merged ({ longer, shorter });
}

} // namespace

void
split_joins (const kill_reader &kills)
{
  if (!may_grow () || find_joins (kills).empty ()
      || !approve ({}, 0, "lets paths that need the same saves meet first"))
    return;
  /* This may remove blocks.  */
  layout_scope layout;
  df_analyze ();
  for (const join &ways : find_joins (kills))
    split (ways);
}

} // namespace tailor
