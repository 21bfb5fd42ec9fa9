/* Passing more of a local function's arguments in registers.

        sw	$2,16($sp)			move	$9,$2
        bal	f			=>	bal	f
        ...					...
   f:	lw	$3,16($sp)		   f:	addu	$2,$4,$9
        addu	$2,$4,$3

   The target asks here, while GCC expands a function or a call to it, so GCC
   itself knows where each argument is, and so does the debugger.  Each keeps
   its stack slot as a home.  The first answer for a function stands for all
   calls.

   A function qualifies only if:

     1. every call to it is direct, and is compiled here;
     2. nothing in it reads its arguments but by their names;
     3. nothing forbids the use of what is known about its body.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/passes/passes.h"
#include "tailor/analysis/callees.h"
#include "tailor/rtl/remarks.h"

namespace tailor
{

namespace
{

bool
has_plain_callers (cgraph_node *node)
{
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    {
      cgraph_node *caller
          = call->caller->inlined_to ? call->caller->inlined_to : call->caller;
      if (caller->thunk
          || lookup_attribute ("mips16", DECL_ATTRIBUTES (caller->decl)))
        return false;
    }
  return true;
}

bool
may_change_convention (tree function)
{
  cgraph_node *node = cgraph_node::get (function);
  tree type = TREE_TYPE (function);
  return !why_unknown (function) && node->local && node->can_change_signature
         && !node->used_from_other_partition && !node->has_aliases_p ()
         && !node->optimize_for_size_p () && !fndecl_built_in_p (function)
         && prototype_p (type) && !stdarg_p (type) && !profile_flag
         && !lookup_attribute ("mips16", DECL_ATTRIBUTES (function))
         && has_plain_callers (node);
}

} // namespace

bool
takes_more_registers (tree function)
{
  /* By DECL_UID.  */
  static std::map<unsigned, bool> answers;
  auto [answer, is_new] = answers.try_emplace (DECL_UID (function));
  if (is_new && may_change_convention (function))
    {
      set_remarking_pass ("calls");
      answer->second = approve (DECL_SOURCE_LOCATION (function), 0,
                                "passes more arguments to %s in registers",
                                fndecl_name (function));
    }
  return answer->second;
}

} // namespace tailor
