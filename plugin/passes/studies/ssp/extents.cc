/* Bounding a loop by the arrays that the loops within it index.

   GCC draws such a bound only from an access that each iteration is sure to
   make, and one behind the test of an inner loop's count is not.  The study
   takes each inner loop to run at least once, and so may use it.  This runs
   before GCC turns indices into pointers, and changes nothing.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/rtl/cfg.h"

#include "tree-chrec.h"
#include "tree-scalar-evolution.h"

namespace tailor
{

/* REFERENCE is an element of an array, and is accessed in LOOP.  */
static void
note_extent (class loop *loop, tree reference)
{
  tree array = TREE_OPERAND (reference, 0),
       last = array_ref_up_bound (reference);
  /* Any other may be a flexible member, or stand for a pointer.  */
  if (!(VAR_P (array) || TREE_CODE (array) == ARRAY_REF) || !last
      || !tree_fits_uhwi_p (last))
    return;
  for (tree index = instantiate_scev (
           loop_preheader_edge (superloop_at_depth (loop, 1)), loop,
           analyze_scalar_evolution (loop, TREE_OPERAND (reference, 1)));
       TREE_CODE (index) == POLYNOMIAL_CHREC; index = CHREC_LEFT (index))
    if (tree step = CHREC_RIGHT (index);
        tree_fits_shwi_p (step) && !integer_zerop (step)
        && TYPE_OVERFLOW_UNDEFINED (TREE_TYPE (index)))
      {
        uint64_t trips
            = tree_to_uhwi (last) / absu_hwi (tree_to_shwi (step)) + 1;
        uint64_t &known
            = context ()
                  .array_trips.try_emplace (CHREC_VARIABLE (index), trips)
                  .first->second;
        known = std::min (known, trips);
      }
}

void
note_array_extents ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  for (basic_block bb : all_blocks ())
    if (class loop *loop = bb->loop_father;
        loop_depth (loop) > 1
        && dominated_by_p (CDI_DOMINATORS, loop->latch, bb))
      for (auto at = gsi_start_bb (bb); !gsi_end_p (at); gsi_next (&at))
        if (gimple *statement = gsi_stmt (at);
            gimple_assign_single_p (statement))
          for (tree part : { gimple_assign_lhs (statement),
                             gimple_assign_rhs1 (statement) })
            for (; handled_component_p (part); part = TREE_OPERAND (part, 0))
              if (TREE_CODE (part) == ARRAY_REF)
                note_extent (loop, part);
}

} // namespace tailor
