/* The defaults of the target interface.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/inline-asm.h"
#include "tailor/target/machine.h"

namespace tailor
{

const char *
machine_description::unmeasurable_function () const
{
  /* A branch can be led over anything shorter than this.  */
  const long most = traits ().branch_reach / 4;
  if (!most)
    return nullptr;
  for (const char *text : asm_texts ())
    if (asm_size_bound (text) > double (most))
      return "an asm may be too long for a branch to pass it";
  return most_label_padding () > most ? "labels are aligned too far apart"
                                      : nullptr;
}

const char *
machine_description::unsupported_function (bool) const
{
  tree decl = current_function_decl;
  for (const char *name : { "interrupt", "no_caller_saved_registers" })
    if (lookup_attribute (name, DECL_ATTRIBUTES (decl))
        || lookup_attribute (name, TYPE_ATTRIBUTES (TREE_TYPE (decl))))
      return "the function is an interrupt handler";
#ifdef STACK_REGS
  /* By now their numbers are places in a stack that insns push and pop.  */
  if (regstack_completed)
    for (unsigned regno = FIRST_STACK_REG; regno <= LAST_STACK_REG; ++regno)
      if (df_regs_ever_live_p (regno))
        return "the function uses a stack of registers";
#endif
  return nullptr;
}

bool
machine_description::may_rely_on_table (function *fn) const
{
  for (tree local : fn->local_decls)
    if (VAR_P (local) && DECL_HARD_REGISTER (local)
        && may_need_table (IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (local))))
      return true;
  return any_of (asm_texts (fn),
                 [this] (const char *text) { return may_need_table (text); });
}

int
machine_description::instruction_count (rtx_insn *) const
{
  return 1;
}

bool
machine_description::is_link_register (unsigned regno) const
{
  rtx link = INCOMING_RETURN_ADDR_RTX;
  return REG_P (link) && REGNO (link) == regno;
}

rtx
machine_description::stack_step (HOST_WIDE_INT step) const
{
  return gen_rtx_SET (stack_pointer_rtx,
                      plus_constant (Pmode, stack_pointer_rtx, step));
}

rtx
machine_description::high_part_of (rtx_insn *insn) const
{
  rtx source = SET_SRC (single_set (insn));
  return GET_CODE (source) == HIGH ? XEXP (source, 0) : NULL_RTX;
}

bool
has_same_isa (tree a, tree b)
{
  return targetm.target_option.can_inline_p (a, b);
}

bool
is_library (tree decl)
{
  return DECL_IN_SYSTEM_HEADER (decl) || DECL_ARTIFICIAL (decl)
         || (TREE_CODE (decl) == FUNCTION_DECL && fndecl_built_in_p (decl));
}

void
change_options (
    tree function,
    const std::function<void (gcc_options &, const gcc_options &)> &change)
{
  gcc_options values = global_options, chosen = global_options_set;
  cl_optimization_restore (&values, &chosen, opts_for_fn (function));
  change (values, chosen);
  DECL_FUNCTION_SPECIFIC_OPTIMIZATION (function)
      = build_optimization_node (&values, &chosen);
}

long
most_label_padding ()
{
  return (1L << std::max ({ align_labels.levels[0].log,
                            align_loops.levels[0].log,
                            align_jumps.levels[0].log }))
         - 1;
}

} // namespace tailor
