/* Calling directly the function that a pointer nearly always holds.

                                                if (p == f)
        p (x);			=>		  f (x);
                                                else
                                                  p (x);

   The target comes from a metered run.  This runs before inlining, so that the
   direct call can be inlined.  With a profile, GCC does the same itself.

     1. The direct call is made only if the pointer is that function.
     2. The body here is the one that runs, and has the type that is called.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/callees.h"
#include "tailor/cost/feedback.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/trees/builder.h"

#include "calls.h"
#include "value-prof.h"

namespace tailor
{

static bool
can_stand_for (cgraph_node *target, gcall *call)
{
  tree decl = target->decl;
  return target->definition && !target->alias && !target->thunk
         && target->address_taken && !DECL_EXTERNAL (decl)
         && decl_binds_to_current_def_p (decl) && !may_be_interposed (decl)
         && !DECL_STATIC_CHAIN (decl) && !DECL_ONE_ONLY (decl)
         && !(flags_from_decl_or_type (decl)
              & (ECF_RETURNS_TWICE | ECF_NORETURN))
         && none_of (std::array{ "always_inline", "error", "warning" },
                     [&] (const char *name) {
                       return lookup_attribute (name, DECL_ATTRIBUTES (decl));
                     })
         && types_compatible_p (gimple_call_fntype (call), TREE_TYPE (decl));
}

void
guess_call_targets ()
{
  constexpr double chance = 0.85;
  constexpr int growth = 8;
  /* A profile's counters belong to GCC's own blocks.  */
  if (!has_feedback () || profile_arc_flag || flag_branch_probabilities)
    return;
  bool changed = false;
  for (gimple *statement : rewritable_statements ())
    if (auto *call = dyn_cast<gcall *> (statement);
        call && gimple_call_fn (call)
        && TREE_CODE (gimple_call_fn (call)) == SSA_NAME
        && !gimple_call_chain (call))
      if (const char *name = usual_target (gimple_location (call)))
        {
          basic_block bb = gimple_bb (call);
          double gain = chance * tuned ().direct_call_gain * frequency (bb);
          cgraph_node *target
              = cgraph_node::get_for_asmname (get_identifier (name));
          if (!target || !can_stand_for (target, call))
            missed (gimple_location (call), gain,
                    "a call nearly always reaches %s, whose body cannot be "
                    "relied on here",
                    name);
          else if (pays (gain, growth, bb)
                   && approve (gimple_location (call), gain,
                               "calls %s directly where the pointer holds it",
                               name))
            {
              free_dominance_info (CDI_DOMINATORS);
              gimple_ic (call, target, guessed_probability (chance));
              changed = true;
            }
        }
  if (changed)
    settle_memory ();
}

} // namespace tailor
