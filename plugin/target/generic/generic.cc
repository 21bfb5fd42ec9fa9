/* The target interface for a target that has no folder of its own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/conventions.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

#ifdef TAILOR_X86
/* Before a tail call, GCC closes a frame of 2 GiB by way of %rbp, whether or
   not it has saved that.  Any change could leave it unsaved.  */
constexpr int most_frame_bytes = 1 << 30;
#endif

class generic_description final : public machine_description
{
  /* Each table is for its family's usual ABI under Linux.  */
  const tuning &
  tuned () const override
  {
#if !defined(OPTION_GLIBC)
    return tuning_unmeasured;
#elif defined(TAILOR_X86)
    /* "help" asks before GCC has made these agree.  */
    return TARGET_64BIT && TARGET_LP64 && !TARGET_X32 ? tuning_x86_64
                                                      : tuning_unmeasured;
#elif defined(TAILOR_RISCV)
    return TARGET_64BIT ? tuning_riscv64 : tuning_unmeasured;
#elif defined(TAILOR_AARCH64)
    return TARGET_ILP32 ? tuning_unmeasured : tuning_aarch64;
#elif defined(TAILOR_POWERPC)
    return TARGET_64BIT ? tuning_unmeasured : tuning_powerpc;
#else
    return tuning_unmeasured;
#endif
  }

  target_traits
  traits () const override
  {
    target_traits t;
#ifdef TAILOR_RISCV
    /* Most compressed instructions reach only eight registers.  */
    t.has_uniform_registers = !TARGET_RVC;
#elif defined(TAILOR_POWERPC)
    t.has_fixed_frame = true;
#endif
    return t;
  }

#if defined(TAILOR_RISCV) || defined(TAILOR_AARCH64) || defined(TAILOR_POWERPC)
  /* An address or a wide constant takes several.  */
  int
  instruction_count (rtx_insn *insn) const override
  {
    constexpr int bytes_each = 4;
    return NONJUMP_INSN_P (insn)
               ? std::max (get_attr_min_length (insn) / bytes_each, 1)
               : 1;
  }
#endif

#ifdef TAILOR_X86
  const char *
  unsupported_function (bool in_any_encoding) const override
  {
    double bytes = double (get_frame_size ().to_constant ());
    unsigned i;
    tree local;
    FOR_EACH_LOCAL_DECL (cfun, i, local)
    if (VAR_P (local) && !is_global_var (local))
      bytes += double (int_size_in_bytes (TREE_TYPE (local)));
    return bytes > most_frame_bytes
               ? "the frame is too large"
               : machine_description::unsupported_function (in_any_encoding);
  }
#endif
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
  abi.frame_is_explicit = known_le (get_frame_size (), most_frame_bytes);
#elif defined(TAILOR_POWERPC)
  abi.red_zone = DEFAULT_ABI == ABI_V4 ? 0 : 288;
  abi.frame_is_explicit = TARGET_64BIT || !TARGET_POWERPC64;
#elif defined(TAILOR_RISCV)
  abi.frame_is_explicit = !TARGET_SAVE_RESTORE;
#elif defined(TAILOR_AARCH64)
  /* A signed return address is not the one that came in, and the vector ABIs
     have saves that the unwind table leaves out.  GCC's table is wrong for one
     insn where it closes a large frame that has a frame pointer.  */
  abi.frame_is_explicit
      = !epilogue_completed
        || (!aarch64_return_address_signing_enabled ()
            && !aarch64_track_speculation
            && crtl->abi->id () == ARM_PCS_AAPCS64
            && get_frame_size ().is_constant () && !frame_pointer_needed);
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
