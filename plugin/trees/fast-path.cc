/* Building fast paths in SSA form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/trees/fast-path.h"

namespace tailor
{

fast_path::fast_path (gimple *statement)
    : m_head (gimple_bb (statement), gimple_location (statement))
{
  free_dominance_info (CDI_DOMINATORS);
  m_slow = split_before (statement)->dest;
  edge out = split_block (m_slow, statement);
  m_join = out->dest;
  if (tree result = gimple_get_lhs (statement))
    {
      tree own = copy_ssa_name (result);
      gimple_set_lhs (statement, own);
      update_stmt (statement);
      m_result = create_phi_node (result, m_join);
      yield (out, own);
    }
}

block_builder
fast_path::take_if (tree_code code, tree a, tree b, double chance)
{
  block_builder fast = m_head.another (chance);
  remove_edge (single_succ_edge (m_head.block ()));
  m_slow->count = m_head.branch (code, a, b, chance, fast.block (), m_slow)
                      .second->count ();
  return fast;
}

edge
fast_path::divert (const block_builder &first)
{
  remove_edge (single_succ_edge (m_head.block ()));
  return make_single_succ_edge (m_head.block (), first.block (),
                                EDGE_FALLTHRU);
}

void
fast_path::yield (edge e, tree result)
{
  if (m_result)
    add_phi_arg (m_result, unshare_expr (result), e, UNKNOWN_LOCATION);
}

void
fast_path::finish (const block_builder &last, tree result)
{
  yield (make_single_succ_edge (last.block (), m_join, EDGE_FALLTHRU), result);
}

void
settle_fast_paths ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  fix_loop_structure (nullptr);
  settle_memory ();
}

} // namespace tailor
