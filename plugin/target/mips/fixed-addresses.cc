/* Code for fixed addresses, where the user asked for none in particular.

   A call through the table reaches any address and any instruction set.  A
   "jal" reaches only its own 256 MiB, and a "j" cannot change the set.  So a
   function from outside the program's own objects is called through a
   register, unless it is the C library's; and to that, no tail call is made.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "hooks.h"

namespace tailor
{

namespace
{

decltype (targetm.encode_section_info) stock_encode;
decltype (targetm.function_ok_for_sibcall) stock_allows_tail_call;

bool
is_foreign (tree decl)
{
  if (!decl || TREE_CODE (decl) != FUNCTION_DECL)
    return false;
  cgraph_node *node = cgraph_node::get (decl);
  if (node && node->weakref)
    return true;
  return DECL_EXTERNAL (decl) && !(node && node->in_other_partition);
}

void
encode (tree decl, rtx rtl, int first)
{
  stock_encode (decl, rtl, first);
  if (is_foreign (decl) && !is_library (decl))
    SYMBOL_REF_FLAGS (XEXP (rtl, 0)) |= SYMBOL_FLAG_LONG_CALL;
}

bool
allows_tail_call (tree callee, tree call)
{
  return !(is_foreign (callee) && is_library (callee))
         && stock_allows_tail_call (callee, call);
}

} // namespace

void
override_for_fixed_addresses ()
{
  TARGET_SHARED = false;
  TARGET_PLT = mips_has_fixed_addresses = true;
  flag_pic = flag_pie = flag_shlib = 0;
  fputs ("\t.option\tpic0\n", asm_out_file);
  stock_encode = std::exchange (targetm.encode_section_info, encode);
  stock_allows_tail_call
      = std::exchange (targetm.function_ok_for_sibcall, allows_tail_call);
}

} // namespace tailor
