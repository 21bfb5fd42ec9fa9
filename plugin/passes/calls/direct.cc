/* Direct calls between the functions of one unit.

        lw	$25,%got(f)($28)
        addiu	$25,$25,%lo(f)          =>	bal	.Lf_local
        jalr	$25
        ...
   f:	.cpload	$25			   f:	.cpload	$25
                                           .Lf_local:

   GCC treats every callee as a stranger that must find its own table of
   globals.  Calls are rewritten just after expansion, so that no register is
   ever spent on the callee's address.  Once registers are allocated and the
   function's size is known, those that a branch may not reach go through a
   register again.

   A call is changed only if:

     1. the body that this unit emits is the one that runs, whatever the static
        and dynamic linkers do;
     2. nothing forbids the use of what is known about that body.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/passes/passes.h"
#include "tailor/analysis/callees.h"
#include "tailor/rtl/cost.h"
#include "tailor/rtl/remarks.h"
#include "tailor/target/pic.h"

namespace tailor
{

void
make_calls_direct ()
{
  pic_abi *abi = pic ();
  if (!abi)
    return;
  if (cgraph_node::get (current_function_decl)->callers
      && !why_unknown (current_function_decl))
    abi->offer_local_entry ();

  /* The address, its stall, and the callee's set-up.  */
  constexpr double cycles_saved = 4;
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        tree callee = named_callee (insn);
        if (!callee || DECL_EXTERNAL (callee))
          continue;
        double gain = cycles_saved * frequency (bb);
        const char *name = fndecl_name (callee);
        if (const char *reason = why_unknown (callee))
          missed (insn, gain, "no direct call to %s: %s", name, reason);
        else if (abi->facts (callee).has_local_entry
                 && approve (insn, gain, "calls %s directly", name))
          abi->call_directly (insn, callee);
      }
}

void
route_far_calls ()
{
  pic_abi *abi = pic ();
  if (!abi)
    return;
  long bytes = size_bound ();
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (tree callee = abi->direct_callee (insn);
          callee && !abi->within_reach (callee, bytes))
        abi->call_from_afar (insn);
}

} // namespace tailor
