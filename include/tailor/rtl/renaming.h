/* Giving values other hard registers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/rtl/changes.h"

namespace tailor
{

enum class operand_role
{
  read,
  written,
  any
};

HARD_REG_SET hard_live_in (basic_block bb);
HARD_REG_SET hard_live_out (basic_block bb);

/* The destination and source of INSN, if it copies one whole hard register
   to another.  */
std::optional<std::pair<unsigned, unsigned>> hard_copy (const rtx_insn *insn);

/* The widest mode in which INSN mentions REGNO, or VOIDmode if some mention
   cannot be renamed: it is fixed by the ABI or an asm, or part of a pair.  */
machine_mode renameable_mode (rtx_insn *insn, unsigned regno);

/* The hard registers that INSN's pattern writes whole.  */
HARD_REG_SET whole_writes (const rtx_insn *insn);

/* Drop every note that gives a value in terms of a register.  */
void drop_register_notes ();

/* Whether register TO is fit to hold a value of MODE that is now in FROM.  */
bool can_rename (unsigned from, unsigned to, machine_mode mode);

/* Whether the function is asked to clear scratch registers as it returns. GCC
   chooses them before the last stages, which must then take no others.  */
bool clears_registers ();

/* The registers among FREE that can hold a value of MODE that is now in REGNO,
   in the target's order of preference.  They are scratch registers, or are
   among those whose callers' values are SAVED.  */
std::vector<unsigned> rename_targets (unsigned regno, machine_mode mode,
                                      const HARD_REG_SET &free,
                                      const HARD_REG_SET &saved = {});

/* Make INSN use TO for FROM where that has ROLE.  The group is invalid if TO
   cannot hold each mode that it is given.  */
void rename (change_group &changes, rtx_insn *insn, unsigned from, unsigned to,
             operand_role role);

/* Make debug insn INSN use TO for FROM.  */
void rename_debug_use (rtx_insn *insn, unsigned from, unsigned to);

/* After the values of FROM in BB have moved to TO, and before liveness is
   recomputed: update the debug insns and notes that mention either.  */
void rename_debug_uses (basic_block bb, unsigned from, unsigned to);

} // namespace tailor
