/* The overrides of GCC's hooks for MIPS, and what they ask of o32.cc.  Each
   has a file that says what it assumes of GCC, and defers to GCC's own hook
   unless a pass has asked for something else.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/target/machine.h"
#include "tailor/target/pic.h"

namespace tailor
{

void override_function_entry ();
void override_call_output ();
void override_argument_registers (const hook_questions &ask);
void override_anchors ();
void override_block_copy (const hook_questions &ask);

/* Mark the debug entry of the function just written as one not to call.  */
void mark_uncallable ();

/* Compile the unit as with -mno-shared -mplt.  */
void override_for_fixed_addresses ();

/* Whether tailor has made this unit's code for fixed addresses.  */
inline bool mips_has_fixed_addresses;

/* The conventions, if the current function follows them.  */
pic_abi *o32_pic ();

/* Whether the current function takes $gp from its callers, and so does
   without ".cpload".  */
bool mips_inherits_gp ();

/* The label to write at the very start of the current function in place of
   ".cpload", which it does later, or null.  */
const char *mips_late_setup_label ();

/* The symbol that INSN branches to instead of calling through $25, or
   null.  */
const char *mips_direct_callee_name (const rtx_insn *insn);

/* Whether the direct call INSN must compute its target instead.  */
bool mips_is_far_call (const rtx_insn *insn);

/* Note that the current function has been written.  */
void mips_function_written ();

} // namespace tailor
