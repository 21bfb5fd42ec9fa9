/* Letting GCC specialise local functions for their constant arguments.

   At -O2 GCC propagates a constant into a function only if every call passes
   it.  It can also copy the function for the calls that do, and weighs what
   that gains, but tries only at -O3.  Where an indirect call or a branch costs
   as much as here, it pays.  This runs just before that pass of GCC's, and
   turns its cloning on.  A function that a program may interpose is not
   copied.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/callees.h"
#include "tailor/cost/budget.h"
#include "tailor/driver/arguments.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/target/inline-asm.h"

namespace tailor
{

/* An asm may define a label.  At link time the bodies are not at hand, but one
   that could be inlined cannot count on being single.  */
static bool
must_stay_single (cgraph_node *node)
{
  if (in_lto_p)
    return DECL_UNINLINABLE (node->decl);
  function *body = body_of (node);
  return body && !asm_texts (body).empty ();
}

void
allow_clones ()
{
  if (is_thrifty ())
    return;
  /* Functions share their sets of options.  */
  std::vector<cgraph_node *> chosen, others;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (tree decl = node->decl;
        !node->alias && !node->thunk && !opt_for_fn (decl, flag_ipa_cp_clone))
      (pass_enabled ("clones", decl) && !node->optimize_for_size_p ()
               && opt_for_fn (decl, flag_ipa_cp) && !flag_live_patching
               && !may_be_interposed (decl) && !must_stay_single (node)
               && !user_chose (&gcc_options::x_flag_ipa_cp_clone, decl)
           ? chosen
           : others)
          .push_back (node);
  if (chosen.empty ()
      || !approve (
          DECL_SOURCE_LOCATION (chosen[0]->decl), 0,
          "lets GCC copy the functions of this unit for constant arguments"))
    return;
  file_remarks (chosen[0]->decl);
  for (cgraph_node *one : chosen)
    if (auto &flag = opts_for_fn (one->decl)->x_flag_ipa_cp_clone; !flag)
      steer_gcc_pass (flag, true);
  /* One that only this unit calls is changed in place, as at -O2.  */
  for (cgraph_node *one : others)
    if (opt_for_fn (one->decl, flag_ipa_cp_clone) && one->versionable
        && (!one->local || must_stay_single (one)))
      {
        one->versionable = false;
        after_gcc_pass ([decl = one->decl] {
          if (cgraph_node *left = cgraph_node::get (decl))
            left->versionable = true;
        });
      }
}

} // namespace tailor
