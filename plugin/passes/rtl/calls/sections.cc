/* Keeping a local function in the section of its callers.

   Under -ffunction-sections the linker may put any two functions far apart, so
   no call can be a branch.  A local function that only one other function can
   reach is needed just when that one is, and the linker loses nothing if they
   share a section.  This runs before a function is expanded, which is before
   its callers are, and gives it that section.

     1. GCC could have inlined the function, so no linker script can count on
        its having a section of its own.
     2. Neither function was given a section, or is in a group of sections.
     3. It needs nothing from outside the unit but the C library.  GCC may yet
        remove its last call, and a link may then count on dropping it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "callers.h"
#include "tailor/report/remarks.h"
#include "tailor/target/machine.h"
#include "tailor/target/pic.h"

namespace tailor
{

namespace
{

/* The DECL_UIDs of what needs a symbol that the link may not have.  */
std::set<unsigned> may_lack_symbol;

void
spread_lack (symtab_node *node)
{
  auto *function = dyn_cast<cgraph_node *> (node);
  /* An inlined copy shares its original's declaration.  */
  if (function && function->inlined_to)
    return spread_lack (function->inlined_to);
  if (!may_lack_symbol.insert (DECL_UID (node->decl)).second)
    return;
  ipa_ref *ref;
  for (unsigned i = 0; node->iterate_referring (i, ref); ++i)
    spread_lack (ref->referring);
  for (cgraph_edge *call = function ? function->callers : nullptr; call;
       call = call->next_caller)
    spread_lack (call->caller);
}

bool
has_usual_section (cgraph_node *node)
{
  return (!node->get_section () || node->implicit_section)
         && !DECL_ONE_ONLY (node->decl) && !DECL_PRESERVE_P (node->decl)
         && !node->thunk && !node->in_other_partition
         && !lookup_attribute ("retain", DECL_ATTRIBUTES (node->decl));
}

/* The function whose section NODE shares, which may be itself.  */
cgraph_node *
owner_of (cgraph_node *node, int depth = 0)
{
  constexpr int max_depth = 16;
  /* By DECL_UID.  In a cycle of calls, the first that is met owns itself.  */
  static std::map<unsigned, tree> owners;
  auto [known, is_new]
      = owners.try_emplace (DECL_UID (node->decl), node->decl);
  if (!is_new)
    {
      cgraph_node *owner = cgraph_node::get (known->second);
      return owner ? owner : node;
    }
  if (!node->local || node->has_aliases_p ()
      || may_lack_symbol.count (DECL_UID (node->decl))
      || node->used_from_other_partition || DECL_UNINLINABLE (node->decl)
      || !has_usual_section (node) || TREE_ASM_WRITTEN (node->decl)
      || depth == max_depth)
    return node;
  cgraph_node *owner = nullptr;
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    {
      cgraph_node *its = owner_of (
          call->caller->inlined_to ? call->caller->inlined_to : call->caller,
          depth + 1);
      if (its != node && (!has_usual_section (its) || (owner && its != owner)))
        return node;
      owner = its == node ? owner : its;
    }
  if (owner)
    known->second = owner->decl;
  return owner ? owner : node;
}

} // namespace

void
find_foreign_needs ()
{
  symtab_node *node;
  if (flag_function_sections)
    FOR_EACH_SYMBOL (node)
      if (DECL_EXTERNAL (node->decl) && !node->in_other_partition
          && !is_library (node->decl))
        spread_lack (node);
}

void
share_sections ()
{
  pic_abi *abi = machine ().pic ();
  if (!flag_function_sections || !abi || !abi->has_direct_calls ())
    return;
  cgraph_node *node = cgraph_node::get (current_function_decl),
              *owner = owner_of (node);
  if (owner == node
      || !approve ({}, 0, "goes in the section of %s, which alone reaches it",
                   owner->name ()))
    return;
  resolve_unique_section (owner->decl, 0, true);
  node->set_section (owner->get_section ());
  node->implicit_section = true;
}

} // namespace tailor
