/* Standing in for a pass of GCC's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/gates.h"
#include "tailor/options.h"
#include "tailor/rtl/remarks.h"

namespace tailor
{

/* The DECL_UID of a function, and a pass to skip for it.  */
static std::set<std::pair<unsigned, std::string_view>> skipped;

void
skip_gcc_pass (const char *name)
{
  skipped.emplace (DECL_UID (current_function_decl), name);
}

bool
changes_are_over ()
{
  return options ().bisect == changes_made ();
}

bool
skips_current_pass ()
{
  return !skipped.empty () && current_function_decl && current_pass->name
         && skipped.erase (
             { DECL_UID (current_function_decl), current_pass->name });
}

} // namespace tailor
