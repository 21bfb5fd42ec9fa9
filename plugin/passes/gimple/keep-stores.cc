/* Leaving a loop's conditional stores for "promote-memory" to move.

   To move a conditional store out of a loop, GCC sets a flag beside each
   update and tests it at each exit.  "promote-memory" needs no flag, as it
   compares the value at the exit, and so leaves an arm that "select" can take.
   But GCC's motion comes early enough to help its other loop passes.  So it is
   held back only in a function where it has nothing else to move.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops/loops.h"

#include "tree-ssa-loop-ivopts.h"
#include "tree-ssa-loop.h"

namespace tailor
{

namespace
{

/* Whether REFERENCE is to one place throughout LOOP, or may come to be when
   the loop is unrolled or its operands are hoisted.  */
bool
may_be_fixed (tree reference, class loop *loop)
{
  auto is_fixed = [] (tree, tree *index, void *within) {
    if (TREE_CODE (*index) != SSA_NAME
        || expr_invariant_in_loop_p (static_cast<class loop *> (within),
                                     *index))
      return true;
    return gimple_assign_load_p (SSA_NAME_DEF_STMT (*index));
  };
  tree base = get_base_address (reference);
  return (DECL_P (base) && !is_global_var (base))
         || for_each_index (&reference, is_fixed, loop);
}

/* Whether some iteration of its loop may end without running BB.  */
bool
is_conditional (basic_block bb)
{
  basic_block latch = bb->loop_father->latch;
  return !latch || !dominated_by_p (CDI_DOMINATORS, latch, bb);
}

} // namespace

void
keep_conditional_stores ()
{
  if (!flag_move_loop_stores || OPTION_SET_P (flag_move_loop_stores)
      || flag_store_data_races || !current_loops || !may_move_from_loops ())
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  gimple *found = nullptr;
  for (basic_block bb : all_blocks ())
    for (gimple_stmt_iterator at = gsi_start_bb (bb);
         loop_outer (bb->loop_father) && !gsi_end_p (at); gsi_next (&at))
      {
        gimple *statement = gsi_stmt (at);
        if (is_a<gasm *> (statement)
            || (gimple_has_volatile_ops (statement)
                && !gimple_clobber_p (statement)))
          return;
        if (!is_gimple_assign (statement) || !gimple_store_p (statement))
          continue;
        tree place = gimple_assign_lhs (statement);
        if (VAR_P (place) && is_global_var (place)
            && (INTEGRAL_TYPE_P (TREE_TYPE (place))
                || POINTER_TYPE_P (TREE_TYPE (place)))
            && TYPE_PRECISION (TREE_TYPE (place)) <= BITS_PER_WORD)
          found = is_conditional (bb) ? statement : found;
        else if (may_be_fixed (place, bb->loop_father))
          return;
      }
  if (found
      && approve (gimple_location (found), 0,
                  "keeps GCC from guarding this store with a flag"))
    steer_gcc_pass (flag_move_loop_stores, false);
}

} // namespace tailor
