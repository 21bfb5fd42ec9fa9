/* The target interface for a target that has no folder of its own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/conventions.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

class generic_description final : public machine_description
{
  /* No core has been measured, so the 24K's numbers stand in.  */
  const tuning &
  tuned () const override
  {
    static const tuning table = [] {
      tuning guess = tuning_24k;
      guess.is_measured = false;
#if defined(TAILOR_X86) || defined(GCC_AARCH64_H)
      /* Even the small cores of these families have long pipelines.  */
      guess.misprediction *= 2;
#endif
      return guess;
    }();
    return table;
  }
};

} // namespace

const machine_description &
machine ()
{
  static const generic_description generic;
  return generic;
}

calling_conventions
conventions ()
{
  calling_conventions abi;
  if (fixed_regs[HARD_FRAME_POINTER_REGNUM])
    abi.saved_fixed_register = HARD_FRAME_POINTER_REGNUM;
#if defined(TAILOR_X86)
  abi.red_zone = RED_ZONE_SIZE;
#elif defined(TAILOR_POWERPC)
  abi.red_zone = DEFAULT_ABI == ABI_V4 ? 0 : 288;
#elif defined(TAILOR_RISCV)
  abi.frame_is_explicit = !TARGET_SAVE_RESTORE;
#endif
  return abi;
}

HARD_REG_SET
written_by_macro (const rtx_insn *) { return {}; }

rtx
pair_read_by (const_rtx)
{
  return NULL_RTX;
}

bool
reads_table_pointer (rtx_insn *)
{
  return false;
}

const char *
hidden_call_target (const rtx_insn *)
{
  return nullptr;
}

} // namespace tailor
