/* The target interface for MIPS.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/machine.h"
#include "tailor/rtl/cost.h"

#include "insn-codes.h"

namespace tailor
{

#ifdef TAILOR_MIPS

namespace
{

class mips_description final : public machine_description
{
public:
  bool
  gains_from (std::string_view) const override
  {
    return true;
  }

  const char *
  unsupported_function () const override
  {
    if (TARGET_MIPS16)
      return "MIPS16 code is left as GCC makes it";
    return machine_description::unsupported_function ();
  }

  int
  instruction_count (rtx_insn *insn) const override
  {
    if (get_attr_type (insn) == TYPE_GHOST)
      return 0;
    return NONJUMP_INSN_P (insn) ? std::max (1, get_attr_insn_count (insn))
                                 : 1;
  }

  bool
  is_plain_setup (rtx_insn *insn) const override
  {
    rtx set = single_set (insn);
    return (set && SET_DEST (set) == pic_offset_table_rtx
            && !MEM_P (SET_SRC (set)))
           || recog_memoized (insn) == CODE_FOR_use_cprestore_si
           || INSN_CODE (insn) == CODE_FOR_cprestore_si
           || INSN_CODE (insn) == CODE_FOR_potential_cprestore_si;
  }

  bool
  is_table_load (rtx_insn *insn) const override
  {
    rtx load = SET_SRC (single_set (insn));
    return recog_memoized (insn) >= 0 && get_attr_got (insn) == GOT_LOAD
           && rtx_equal_p (XVECEXP (load, 0, 0), pic_offset_table_rtx);
  }

  rtx
  high_part_of (rtx_insn *insn) const override
  {
    rtx source = SET_SRC (single_set (insn));
    if (GET_CODE (source) != UNSPEC || !is_table_load (insn))
      return machine_description::high_part_of (insn);
    rtx entry = XVECEXP (source, 0, 1),
        address = mips_strip_unspec_address (entry);
    return rtx_equal_p (entry,
                        mips_unspec_address (address, SYMBOL_GOTOFF_PAGE))
               ? address
               : NULL_RTX;
  }

  bool
  has_uniform_registers () const override
  {
    return !TARGET_MICROMIPS;
  }

  bool
  pairs_are_swapped () const override
  {
    return TARGET_BIG_ENDIAN;
  }

  /* It would load its target through $gp, or through $gp's stack slot.  */
  bool
  has_far_branches () const override
  {
    return !TARGET_ABSOLUTE_JUMPS
           && size_bound () >= (TARGET_MICROMIPS ? 64 : 128) * 1024;
  }

  /* Older cores need nops for their hazards, and Release 6 drops slots.  */
  int
  branch_table_stride () const override
  {
    bool is_padded = align_labels.levels[0].log > 2
                     || (TUNE_MIPS4130 && TARGET_VR4130_ALIGN);
    return mips_isa_rev >= 1 && mips_isa_rev <= 5 && !TARGET_COMPRESSION
                   && !TARGET_RTP_PIC && !is_padded
               ? 8
               : 0;
  }

  /* In n32 and n64, a leaf function has its global pointer in a scratch
     register that was unused when registers were allocated.  */
  bool
  is_reserved (unsigned regno) const override
  {
    return regno == cfun->machine->global_pointer;
  }

  bool
  has_delay_slots () const override
  {
    return TARGET_CB_NEVER || mips_cb == MIPS_CB_OPTIMAL;
  }
};

} // namespace

const machine_description &
machine ()
{
  static const mips_description mips;
  return mips;
}

#endif

} // namespace tailor
