/* What the checkers need to know of the target's ABI.  No pass uses this.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* The conventions that the current function follows.  */
struct calling_conventions
{
  /* The bytes below the stack pointer that signals leave alone.  */
  int red_zone = 0;
  /* Whether the prologue's RTL says all that it does.  */
  bool frame_is_explicit = true;
  /* The registers whose saves RTL does not show as moves.  */
  reg_class saved_opaquely = NO_REGS;
  /* The registers whose pairs have the second at the lower address.  */
  reg_class stored_reversed = NO_REGS;
  /* The registers that take two columns of the unwind table, a word in each.
   */
  reg_class in_two_columns = NO_REGS;
  /* A fixed register that is callee-saved all the same.  */
  unsigned saved_fixed_register = INVALID_REGNUM;
  /* The register that points at the global offset table, if calls may change
     it and the RTL restores it.  */
  unsigned table_pointer = INVALID_REGNUM;
  /* In final code: whether that is valid at the first insn; and whether the
     function needs its caller's, or its own address to set one up.  */
  bool has_table_on_entry = false, needs_callers_table = false,
       needs_own_address = false;
  /* A fictitious register that stands for changes to that table.  */
  unsigned table_version = INVALID_REGNUM;
  /* The bytes of an entry in a table of branches.  */
  int branch_entry_size = 0;
  /* The encoding of instructions, which a branch cannot change.  */
  std::string_view encoding = "standard";
  /* A mask of the registers in which only a private convention passes
     arguments.  */
  uint64_t private_arguments = 0;
};

calling_conventions conventions ();

/* The registers that must hold at each exit what they held on entry, but for
   the stack pointer.  That of the return address comes first, if any.  */
std::vector<unsigned> preserved_registers ();

/* The registers that the assembler's macro for CALL writes, unseen in RTL.  */
HARD_REG_SET written_by_macro (const rtx_insn *call);

/* If X is the target's way to read the high word of a pair of registers, the
   pair; or else null.  */
rtx pair_read_by (const_rtx x);

/* The rest is for final code that has a table pointer.  */

/* Whether INSN, no call, emits code that reads the table pointer.  */
bool reads_table_pointer (rtx_insn *insn);
/* The symbol that CALL goes to although its pattern says otherwise, or
   null.  */
const char *hidden_call_target (const rtx_insn *call);

} // namespace tailor
