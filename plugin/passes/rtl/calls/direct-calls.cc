/* Direct calls between the functions of one unit.

        lw	$25,%got(f)($28)
        addiu	$25,$25,%lo(f)          =>	bal	f
        jalr	$25
        ...
   f:	.cpload	$25			   f:

   GCC treats every callee as a stranger that must find its own table of
   globals.  Calls are rewritten just after expansion, so that no register is
   ever spent on the callee's address.  Once registers are allocated and the
   function's size is known, those that a branch may not reach go through a
   register again.

   A call is changed only if:

     1. the body that this unit emits is the one that runs, whatever the static
        and dynamic linkers do;
     2. nothing forbids the use of what is known about that body.

   A function does without its own set-up of the base register only if:

     3. every call to it is one that this stage sees, and gives a valid one;
     4. it has no asm, which might read its address.

   A function keeps a single entry, so that a breakpoint stops every call once.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "callers.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/driver/context.h"
#include "tailor/target/inline-asm.h"
#include "tailor/target/pic.h"

namespace tailor
{

void
make_calls_direct ()
{
  pic_abi *abi = machine ().pic ();
  if (!abi)
    return;
  bool may_change = abi->has_direct_calls ()
                    && !machine ().unsupported_function ()
                    && !machine ().unmeasurable_function ();
  bool has_asm = !asm_texts ().empty ();
  if (may_change && !has_asm
      && every_call_obeys (current_function_decl, call_rule::is_tailored)
      && approve ({}, 0, "takes the global pointer from its callers"))
    abi->inherit_base ();

  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        tree callee = named_callee (insn);
        cgraph_node *node = callee ? cgraph_node::get (callee) : nullptr;
        if (!node || DECL_EXTERNAL (callee) || !abi->has_direct_calls ())
          continue;
        /* An asm here may rely on the set-up that any call brings.  */
        callee_facts facts = abi->facts (callee);
        if (has_asm
            || (facts.needs_base
                && (node->local || TREE_ASM_WRITTEN (callee))))
          abi->keep_base_across (insn);

        double gain = tuned ().direct_call_gain * frequency (bb);
        const char *name = fndecl_name (callee),
                   *reason = why_stranger (callee, "direct-calls");
        if (!reason && !facts.takes_branch && TREE_PUBLIC (callee))
          reason = "it may need its own address";
        if (reason)
          missed (insn, gain, "no direct call to %s: %s", name, reason);
        else if (may_change && approve (insn, gain, "calls %s directly", name))
          abi->call_directly (insn, callee);
      }
}

void
route_far_calls ()
{
  pic_abi *abi = machine ().pic ();
  if (!abi)
    return;
  long bytes = likely_size ();
  for (rtx_insn *insn : all_insns ())
    if (tree callee = abi->direct_callee (insn);
        callee && !abi->within_reach (callee, bytes))
      abi->call_from_afar (insn);
}

/* GCC's -fipa-ra keeps values in the registers that a callee leaves alone, and
   overlooks the code in between.  In PIE code it also trusts a callee that a
   program may interpose.  */
void
show_hidden_clobbers ()
{
  bool is_alone = machine ().unsupported_function ();
  for (rtx_insn *insn : all_insns ())
    if (tree callee = named_callee (insn); callee && !DECL_EXTERNAL (callee))
      {
        std::vector<unsigned> hidden
            = machine ().hidden_call_clobbers (callee);
        /* The old reload pass cannot put the target in a clobbered register.
         */
        bool is_unknown = !hidden.empty () && !targetm.lra_p ();
        if (!is_unknown)
          for (unsigned regno : hidden)
            clobber_reg (&CALL_INSN_FUNCTION_USAGE (insn),
                         gen_rtx_REG (word_mode, regno));
        /* Between two functions that are left alone, GCC's way stands.  */
        bool alone = is_alone && has_same_isa (current_function_decl, callee);
        if (is_unknown || (may_be_interposed (callee) && !alone))
          XEXP (find_reg_note (insn, REG_CALL_DECL, NULL_RTX), 0) = NULL_RTX;
      }
}

void
describe_convention ()
{
  if (context ().has_private_convention)
    machine ().forbid_debugger_calls ();
}

} // namespace tailor
