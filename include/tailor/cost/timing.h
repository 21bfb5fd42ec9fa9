/* How long a run of machine code takes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/rtl/effects.h"

namespace tailor
{

/* An insn, with what is known about it.  */
struct operation
{
  explicit operation (rtx_insn *insn);

  rtx_insn *insn;
  effects does;
  /* Machine instructions; none for an insn that only informs GCC.  */
  int size;
  /* The cycles beyond those for which it keeps any other from starting.  */
  int wait;
  /* A bound on the cycles until its result is ready.  */
  int longest;
};

using operation_list = std::vector<const operation *>;

/* The cycles after FIRST issues at which SECOND can, for the sake of a
   result.  */
int result_gap (const operation &first, const operation &second);

/* The same for the sake of a functional unit.  */
int unit_gap (const operation &first, const operation &second);

/* The cycles that RUN takes on a single-issue core.  A null stands for a
   nop.  */
int cycles_of (const operation_list &run);

/* Whether the insn JUMP_OR_CALL has a delay slot that needs filling.  */
bool has_delay_slot (const operation &jump_or_call);

/* Whether CANDIDATE, which comes just before OWNER, may run in its slot.  */
bool may_fill_slot (const operation &candidate, const operation &owner);

} // namespace tailor
