/* Walking and editing the control-flow graph.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/cfg.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

function *
body_of (cgraph_node *node)
{
  while (node->clone_of)
    node = node->clone_of;
  if (node->alias || node->thunk
      || !(node->lto_file_data || gimple_has_body_p (node->decl)))
    return nullptr;
  if (!gimple_has_body_p (node->decl))
    {
      /* Reading resets the options, and so loses that the unit has exceptions.
       */
      int has_exceptions = flag_exceptions;
      node->get_untransformed_body ();
      flag_exceptions = has_exceptions;
    }
  function *body = DECL_STRUCT_FUNCTION (node->decl);
  return body && body->cfg ? body : nullptr;
}

std::vector<basic_block>
reverse_postorder ()
{
  std::vector<int> order (n_basic_blocks_for_fn (cfun));
  int count = pre_and_rev_post_order_compute_fn (cfun, nullptr, order.data (),
                                                 false);
  /* Unreachable blocks leave a gap at the start.  */
  int first = n_basic_blocks_for_fn (cfun) - NUM_FIXED_BLOCKS - count;
  std::vector<basic_block> blocks (count);
  for (int i = 0; i < count; ++i)
    blocks[i] = BASIC_BLOCK_FOR_FN (cfun, order[first + i]);
  return blocks;
}

std::vector<basic_block>
all_blocks ()
{
  std::vector<basic_block> blocks;
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    blocks.push_back (bb);
  return blocks;
}

std::vector<rtx_insn *>
insns_of (basic_block bb)
{
  std::vector<rtx_insn *> insns;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (INSN_P (insn))
      insns.push_back (insn);
  return insns;
}

std::vector<rtx_insn *>
nondebug_insns_of (basic_block bb)
{
  std::vector<rtx_insn *> insns;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (NONDEBUG_INSN_P (insn))
      insns.push_back (insn);
  return insns;
}

rtx_insn *
terminator (basic_block bb)
{
  rtx_insn *last = BB_END (bb);
  return NONDEBUG_INSN_P (last) && control_flow_insn_p (last) ? last : nullptr;
}

bool
is_plain (const_edge e)
{
  if ((e->flags & (EDGE_COMPLEX | EDGE_CROSSING | EDGE_FAKE))
      || e->dest == EXIT_BLOCK_PTR_FOR_FN (cfun))
    return false;
  if (e->src == ENTRY_BLOCK_PTR_FOR_FN (cfun) || (e->flags & EDGE_FALLTHRU))
    return true;
  rtx_insn *jump = BB_END (e->src);
  return JUMP_P (jump)
         && (any_condjump_p (jump) || any_uncondjump_p (jump)
             || tablejump_p (jump, nullptr, nullptr));
}

profile_probability
guessed_probability (double chance)
{
  return profile_probability::from_reg_br_prob_base (
             int (chance * REG_BR_PROB_BASE))
      .guessed ();
}

bool
needs_jump (const_edge e)
{
  return !single_succ_p (e->src) && !single_pred_p (e->dest);
}

bool
can_duplicate (basic_block bb)
{
  if (bb->index < NUM_FIXED_BLOCKS || bb_has_abnormal_pred (bb)
      || bb_has_eh_pred (bb))
    return false;
  for (edge e : bb->succs)
    if (e->flags & (EDGE_EH | EDGE_ABNORMAL_CALL | EDGE_CROSSING))
      return false;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    if (!can_duplicate (insn))
      return false;
  return true;
}

bool
falls_to_exit (basic_block bb)
{
  edge e = find_fallthru_edge (bb->succs);
  return e && e->dest->index == EXIT_BLOCK;
}

void
place_after (basic_block bb, basic_block after)
{
  if (bb == after)
    return;
  unlink_block (bb);
  link_block (bb, after);
}

basic_block
copy_for_edge (edge e, basic_block after)
{
  basic_block copy = duplicate_block (e->dest, e, after);
  place_after (copy, after);
  return copy;
}

bool
can_copy_for (const_edge e)
{
  for (edge in : e->dest->preds)
    if (in->flags & EDGE_DFS_BACK)
      return false;
  return !falls_to_exit (e->dest) && can_duplicate (e->dest);
}

edge
likeliest_successor (basic_block bb)
{
  edge best = EDGE_SUCC (bb, 0);
  for (edge e : bb->succs)
    if (e->probability > best->probability)
      best = e;
  return best;
}

void
copy_liveness (basic_block bb, const_bitmap in, const_bitmap out)
{
  /* Growing the table may move the sets that are to be copied.  */
  auto_bitmap new_in, new_out;
  bitmap_copy (new_in, in);
  bitmap_copy (new_out, out);
  df_grow_bb_info (df_lr);
  bitmap_initialize (DF_LR_IN (bb), &df_bitmap_obstack);
  bitmap_initialize (DF_LR_OUT (bb), &df_bitmap_obstack);
  bitmap_copy (DF_LR_IN (bb), new_in);
  bitmap_copy (DF_LR_OUT (bb), new_out);
}

basic_block
split_edge_with_liveness (edge e)
{
  int known = last_basic_block_for_fn (cfun);
  split_edge (e);

  /* Keeping another edge's fall-through may have taken a block too.  */
  for (int index = known; index < last_basic_block_for_fn (cfun); ++index)
    if (basic_block bb = BASIC_BLOCK_FOR_FN (cfun, index))
      {
        basic_block next = bb;
        while (next->index >= known)
          next = single_succ (next);
        copy_liveness (bb, DF_LR_IN (next), DF_LR_IN (next));
      }
  return e->dest;
}

basic_block
merge_edges (const std::vector<edge> &edges)
{
  basic_block bb = split_edge (edges[0]);
  for (size_t i = 1; i < edges.size (); i++)
    {
      bb->count += edges[i]->count ();
      redirect_edge_and_branch_force (edges[i], bb);
    }
  return bb;
}

known_loops::known_loops () { loop_optimizer_init (AVOID_CFG_MODIFICATIONS); }

known_loops::~known_loops ()
{
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
}

layout_scope::layout_scope ()
    : m_entered (current_ir_type () != IR_RTL_CFGLAYOUT)
{
  if (m_entered)
    cfg_layout_initialize (0);
}

layout_scope::~layout_scope ()
{
  if (!m_entered)
    return;
  /* The function starts with whichever block comes first.  */
  basic_block entry = ENTRY_BLOCK_PTR_FOR_FN (cfun);
  if (entry->next_bb != single_succ (entry))
    place_after (split_edge (single_succ_edge (entry)), entry);
  for (basic_block bb : all_blocks ())
    bb->aux
        = bb->next_bb == EXIT_BLOCK_PTR_FOR_FN (cfun) ? nullptr : bb->next_bb;
  free_dominance_info (CDI_DOMINATORS);
  cfg_layout_finalize ();
}

} // namespace tailor
