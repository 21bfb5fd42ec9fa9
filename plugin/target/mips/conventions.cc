/* The ABIs of MIPS, for the checkers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "hooks.h"
#include "tailor/target/conventions.h"

namespace tailor
{

calling_conventions
conventions ()
{
  calling_conventions abi;
  abi.frame_is_explicit = !TARGET_MIPS16;
  abi.stored_reversed = TARGET_BIG_ENDIAN ? FP_REGS : NO_REGS;
  abi.saved_opaquely = ISA_HAS_LDC1_SDC1 ? NO_REGS : FP_REGS;
  abi.branch_entry_size = 8;
  abi.encoding = TARGET_MIPS16      ? "MIPS16"
                 : TARGET_MICROMIPS ? "microMIPS"
                                    : abi.encoding;
  if (mips_abi == ABI_32)
    {
      abi.in_two_columns = TARGET_FLOAT64 ? FP_REGS : NO_REGS;
      /* $8 to $14.  */
      abi.private_arguments = 0x7f << (GP_ARG_LAST + 1);
    }
  abi.table_version = GOT_VERSION_REGNUM;
  /* If it is not needed, its save and set-up are insns that emit nothing.  */
  if (TARGET_CALL_SAVED_GP && mips_must_initialize_gp_p ()
      && !global_regs[GLOBAL_POINTER_REGNUM])
    abi.saved_fixed_register = GLOBAL_POINTER_REGNUM;
  if (TARGET_CALL_CLOBBERED_GP && TARGET_EXPLICIT_RELOCS
      && !TARGET_ABICALLS_PIC0)
    abi.table_pointer = GLOBAL_POINTER_REGNUM;
  if (mips_must_initialize_gp_p ())
    {
      abi.has_table_on_entry = mips_current_loadgp_style () == LOADGP_OLDABI
                               && !mips_late_setup_label ();
      abi.needs_callers_table = mips_inherits_gp ();
      abi.needs_own_address = !mips_inherits_gp ();
    }
  return abi;
}

HARD_REG_SET
written_by_macro (const rtx_insn *call)
{
  HARD_REG_SET written = {};
  if (rtx x = get_call_rtx_from (call);
      x && !REG_P (XEXP (XEXP (x, 0), 0)) && TARGET_ABICALLS_PIC2
      && !TARGET_EXPLICIT_RELOCS && !TARGET_MIPS16)
    SET_HARD_REG_BIT (written, PIC_FUNCTION_ADDR_REGNUM);
  return written;
}

rtx
pair_read_by (const_rtx x)
{
  return GET_CODE (x) == UNSPEC && XINT (x, 1) == UNSPEC_MFHI
                 && GET_MODE (x) == word_mode
             ? XVECEXP (x, 0, 0)
             : NULL_RTX;
}

bool
reads_table_pointer (rtx_insn *insn)
{
  /* With explicit relocations, the final RTL shows each use.  */
  return recog_memoized (insn) >= 0 && get_attr_type (insn) != TYPE_GHOST
         && reg_referenced_p (regno_reg_rtx[GLOBAL_POINTER_REGNUM],
                              PATTERN (insn));
}

const char *
hidden_call_target (const rtx_insn *call)
{
  return mips_direct_callee_name (call);
}

} // namespace tailor
