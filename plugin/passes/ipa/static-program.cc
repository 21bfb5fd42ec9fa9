/* Compiling a static executable as one.

        lw	$25,%call16(malloc)($28)
        jalr	$25			=>	jal	malloc
        lw	$28,16($sp)

   Most MIPS compilers make position-independent code unless told otherwise,
   and go on doing so with -flto, although the linker then tells GCC what the
   output is.  In a static executable every address is known, and no function
   needs a table of them.  The linker itself bridges calls into the C library,
   which may still be position-independent.

   The first stage runs on the whole program, where the kind of output is
   known, and marks its functions.  The second runs before each partition is
   expanded, and changes the target's options for all of it.

     1. The output is an executable at a fixed address, with no dynamic linker,
        the usual start-up files and the usual layout.
     2. The user has not chosen the kind of code by the target's own options.
     3. The partition has no function in a section of its own choice, which
        may lie out of a call's reach; none that is compressed; and no asm
        that may rely on the table.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/arguments.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

/* No source can name this attribute.  */
constexpr const char *mark = "tailor static program";

/* Whether the driver was given an option that starts with TEXT.  */
bool
driver_has (const char *text)
{
  const char *options = getenv ("COLLECT_GCC_OPTIONS");
  return options && strstr (options, (std::string ("'") + text).c_str ());
}

/* Why the function NODE needs position-independent code, or null.  */
const char *
obstacle_in (cgraph_node *node)
{
  if (!pass_enabled ("static-program", node->decl)
      && lookup_attribute ("no_tailor", DECL_ATTRIBUTES (node->decl)))
    return "a function is to be left alone";
  if (node->get_section () && !node->implicit_section)
    return "a function has a section of its own";
  if (machine ().is_compressed (node->decl))
    return "a function is in a compressed instruction set";
  function *body = body_of (node);
  return body && machine ().may_rely_on_table (body)
             ? "an asm may rely on position-independent code"
             : nullptr;
}

} // namespace

void
mark_static_program ()
{
  if (!in_lto_p || flag_lto_linker_output != LTO_LINKER_OUTPUT_EXEC
      || !driver_has ("-static'") || driver_has ("-nostdlib'")
      || driver_has ("-nostartfiles'") || driver_has ("-T"))
    return;
  cgraph_node *node;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (pass_enabled ("static-program", node->decl))
      DECL_ATTRIBUTES (node->decl) = tree_cons (
          get_identifier (mark), NULL_TREE, DECL_ATTRIBUTES (node->decl));
}

void
use_fixed_addresses ()
{
  if (!in_lto_p || flag_wpa || !machine ().can_fix_addresses ())
    return;
  std::vector<cgraph_node *> nodes;
  cgraph_node *node, *marked = nullptr;
  FOR_EACH_DEFINED_FUNCTION (node)
    if (!node->in_other_partition)
      {
        nodes.push_back (node);
        if (lookup_attribute (mark, DECL_ATTRIBUTES (node->decl)))
          marked = node;
      }
  if (!marked)
    return;

  const char *reason = symtab->first_asm_symbol ()
                           ? "an asm outside the functions may rely on "
                             "position-independent code"
                           : nullptr;
  for (size_t i = 0; !reason && i < nodes.size (); ++i)
    reason = obstacle_in (nodes[i]);
  remarking_scope remarking ("static-program");
  location_t where = DECL_SOURCE_LOCATION (marked->decl);
  if (reason)
    missed (where, 0, "addresses stay in a table: %s", reason);
  else if (approve (where, 0,
                    "uses fixed addresses, as the program is static"))
    machine ().fix_addresses ();
  file_remarks (marked->decl);
}

} // namespace tailor
