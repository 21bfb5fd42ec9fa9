/* Testing the cases of a small switch one by one.

        sltiu	$2,$4,6				beq	$4,$3,case2
        beqz	$2,default			slti	$2,$4,3
        sll	$4,$4,2		=>		bnez	$2,1f
        ...					...
        jr	$2

   GCC makes a table for five cases or more.  A core that does not predict
   indirect jumps pays for a misprediction at every one, besides the address,
   and a few comparisons are quicker.  This runs just before GCC lowers
   switches, and raises that number.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/driver/arguments.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/trees/builder.h"

namespace tailor
{

/* A table would have sent a value outside its range to the default at once.
   Keep that test, as many switches pick out a few special values.  */
static void
test_range_first (gswitch *choice)
{
  /* The least chance of the default for which that pays, and the share of it
     that is supposed to lie outside the range.  */
  constexpr double least_chance = 0.2, share_outside = 0.8;
  tree index = gimple_switch_index (choice),
       first = gimple_switch_label (choice, 1),
       last
       = gimple_switch_label (choice, gimple_switch_num_labels (choice) - 1);
  edge usual = gimple_switch_default_edge (cfun, choice);
  if (TREE_CODE (index) != SSA_NAME || SSA_NAME_OCCURS_IN_ABNORMAL_PHI (index)
      || TYPE_PRECISION (TREE_TYPE (index)) > BITS_PER_WORD
      || probability (usual) < least_chance
      || usual->dest->loop_father->header == usual->dest)
    return;
  block_builder code (choice);
  tree low = fold_convert (word_type (), CASE_LOW (first)),
       high = fold_convert (word_type (), CASE_HIGH (last) ? CASE_HIGH (last)
                                                           : CASE_LOW (last));
  tree offset = code.compute (MINUS_EXPR, code.low_word (index), low);
  basic_block head = gimple_bb (choice);
  edge in = split_before (choice);
  basic_block rest = in->dest;
  remove_edge (in);
  double outside = probability (usual) * share_outside;
  auto [out, within]
      = block_builder (head, gimple_location (choice))
            .branch (GT_EXPR, offset, int_const_binop (MINUS_EXPR, high, low),
                     outside, usual->dest, rest);
  for (gphi_iterator at = gsi_start_phis (usual->dest); !gsi_end_p (at);
       gsi_next (&at))
    add_phi_arg (at.phi (), PHI_ARG_DEF_FROM_EDGE (at.phi (), usual), out,
                 gimple_phi_arg_location_from_edge (at.phi (), usual));
  rest->count = within->count ();
  for (edge e : rest->succs)
    e->probability = guessed_probability (
        (probability (e) - (e == usual ? outside : 0)) / (1 - outside));
  free_dominance_info (CDI_DOMINATORS);
}

void
prefer_comparisons ()
{
  unsigned least = tuned ().least_table_cases;
  if (!flag_jump_tables || optimize_function_for_size_p (cfun)
      || user_chose (&gcc_options::x_param_case_values_threshold))
    return;
  bool changed = false;
  for (basic_block bb : all_blocks ())
    if (auto *choice = safe_dyn_cast<gswitch *> (gsi_stmt (gsi_last_bb (bb))))
      if (unsigned cases = gimple_switch_num_labels (choice) - 1;
          cases >= targetm.case_values_threshold () && cases < least
          && approve (gimple_location (choice), 0,
                      "uses no table for a switch of %u cases", cases))
        {
          test_range_first (choice);
          changed = true;
        }
  if (changed)
    steer_gcc_pass (param_case_values_threshold, least);
}

} // namespace tailor
