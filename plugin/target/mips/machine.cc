/* The target interface for MIPS.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <regex>

#include "tailor/gcc.h"

#include "tailor/target/inline-asm.h"
#include "hooks.h"

#include "insn-codes.h"

namespace tailor
{

namespace
{

class mips_description final : public machine_description
{
public:
  /* Where the user names only an architecture, the 24K stands for it.  */
  const tuning &
  tuned () const override
  {
    if (!mips_tune_info || TUNE_24K
        || startswith (mips_tune_info->name, "mips32r")
        || startswith (mips_tune_info->name, "mips64r"))
      return tuning_24k;
    return mips_tune == PROCESSOR_R4300   ? tuning_vr4300
           : mips_tune == PROCESSOR_R3000 ? tuning_r3000
                                          : tuning_unmodelled;
  }

  target_traits
  traits () const override
  {
    target_traits t;
    t.has_delay_slots = TARGET_CB_NEVER || mips_cb == MIPS_CB_OPTIMAL;
    t.branch_reach = (TARGET_MICROMIPS ? 64 : 128) * 1024 - 16;
    /* It loads its target through $gp, or through $gp's stack slot.  */
    t.long_branches_read_frame = !TARGET_ABSOLUTE_JUMPS;
    /* Kernels and bare-metal programs do.  Others have unwind tables.  */
    t.unwinders_scan_code = !TARGET_ABICALLS;
    /* Older cores need nops for their hazards, and Release 6 drops slots.  */
    bool is_padded = align_labels.levels[0].log > 2
                     || (TUNE_MIPS4130 && TARGET_VR4130_ALIGN);
    t.branch_table_stride = mips_isa_rev >= 1 && mips_isa_rev <= 5
                                    && !TARGET_COMPRESSION && !TARGET_RTP_PIC
                                    && !is_padded
                                ? 8
                                : 0;
    /* A user who gives -mmemcpy wants calls.  */
    t.has_unaligned_words
        = (ISA_HAS_LWL_LWR || !STRICT_ALIGNMENT)
          && !(target_flags_explicit & target_flags & MASK_MEMCPY);
    t.has_one_accumulator = !TARGET_64BIT && ISA_HAS_HILO && !ISA_HAS_DSP
                            && !TARGET_MIPS16 && !TARGET_FIX_R4000
                            && !ISA_HAS_MACCHI && !fixed_regs[LO_REGNUM]
                            && !fixed_regs[HI_REGNUM];
    t.has_uniform_registers = !TARGET_MICROMIPS;
    t.unknown_fields = TARGET_COMPRESSION
                           ? "compressed code has other register fields"
                           : nullptr;
    /* Otherwise GCC hands an anchor to "ll" and "sc" as a macro's operand,
       where no macro is allowed.  */
    t.can_choose_anchors = TARGET_EXPLICIT_RELOCS;
    /* The linker takes any position-independent object into a library, even
       one that was compiled for PIE.  */
    t.is_for_executable
        = !flag_shlib && (!TARGET_ABICALLS || TARGET_ABSOLUTE_ABICALLS);
    /* In n32 and n64, a leaf function has its global pointer in a scratch
       register that was unused when registers were allocated.  */
    t.reserved_register = cfun && cfun->machine ? cfun->machine->global_pointer
                                                : INVALID_REGNUM;
    return t;
  }

  void
  override_hook (target_hook which, const hook_questions &ask) const override
  {
    switch (which)
      {
      case target_hook::function_entry:
        return override_function_entry ();
      case target_hook::call_output:
        return override_call_output ();
      case target_hook::argument_registers:
        return override_argument_registers (ask);
      case target_hook::anchors:
        return override_anchors ();
      case target_hook::block_copy:
        return override_block_copy (ask);
      }
  }

  pic_abi *
  pic () const override
  {
    return o32_pic ();
  }

  bool
  can_fix_addresses () const override
  {
    return TARGET_ABICALLS_PIC2 && mips_abi == ABI_32 && TARGET_EXPLICIT_RELOCS
           && !mips_base_compression_flags && !TARGET_LONG_CALLS
           && !global_regs[GLOBAL_POINTER_REGNUM]
           && !global_options_set.x_TARGET_PLT
           && !(TARGET_SHARED && global_options_set.x_TARGET_SHARED);
  }

  /* The assembler adapts its own macros, but a jump would reach less far.  It
     would ignore the directives that set $gp up, and any other directive may
     bring those in.  */
  bool
  may_need_table (std::string_view text) const override
  {
    static const std::regex sign (
        R"(\$(25|28|t9|gp|jp)|^\*?(25|28|t9|gp)$|%(got|call|gp|tls)|\bj(al)?\s|(^|[\s;:])\.(?!set\b))");
    return std::regex_search (text.begin (), text.end (), sign);
  }

  void
  fix_addresses () const override
  {
    override_for_fixed_addresses ();
  }

  void
  forbid_debugger_calls () const override
  {
    mark_uncallable ();
  }

  bool
  is_compressed (tree function) const override
  {
    if (!function)
      return mips_base_compression_flags;
    auto has = [&] (const char *name) {
      return lookup_attribute (name, DECL_ATTRIBUTES (function));
    };
    return has ("mips16") || has ("micromips")
           || (mips_base_compression_flags && !has ("nomips16")
               && !has ("nomicromips") && !has ("nocompression"));
  }

  bool
  can_widen (tree function) const override
  {
    return (mips_base_compression_flags & MASK_MIPS16)
           && is_compressed (function)
           && !lookup_attribute ("mips16", DECL_ATTRIBUTES (function))
           && !lookup_attribute ("micromips", DECL_ATTRIBUTES (function));
  }

  void
  widen (tree function) const override
  {
    DECL_ATTRIBUTES (function) = tree_cons (
        get_identifier ("nomips16"), NULL_TREE, DECL_ATTRIBUTES (function));
    /* A jump cannot change the mode, and other units are likely to be MIPS16.
       Unless it is told so, GCC would make one for a tail call.  */
    if (!TARGET_INTERLINK_COMPRESSED)
      change_options (function, [] (gcc_options &values, const gcc_options &) {
        values.x_flag_optimize_sibling_calls = false;
      });
  }

  rtx
  copied_base () const override
  {
    return TARGET_MIPS16 && TARGET_ABICALLS_PIC2 && mips_abi == ABI_32
                   && !global_regs[GLOBAL_POINTER_REGNUM]
               ? pic_offset_table_rtx
               : NULL_RTX;
  }

  /* MIPS16 code finds $gp from the program counter.  */
  unsigned
  unread_address_register () const override
  {
    return copied_base () ? PIC_FUNCTION_ADDR_REGNUM : INVALID_REGNUM;
  }

  const char *
  unsupported_function (bool in_any_encoding) const override
  {
    if (TARGET_MIPS16 && !in_any_encoding)
      return "the pass does not suit MIPS16 code";
    return machine_description::unsupported_function (in_any_encoding);
  }

  int
  instruction_count (rtx_insn *insn) const override
  {
    if (get_attr_type (insn) == TYPE_GHOST)
      return 0;
    /* Before it has registers, a double is counted as if it were in two
       general ones.  */
    if (rtx set = single_set (insn);
        set && !reload_completed && TARGET_HARD_FLOAT_ABI
        && TARGET_DOUBLE_FLOAT && ISA_HAS_LDC1_SDC1
        && GET_MODE (SET_DEST (set)) == DFmode && OBJECT_P (SET_SRC (set)))
      return 1;
    /* GCC cannot count a move of a MEM's subreg, which lasts until reload.  */
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (x, array, PATTERN (insn), NONCONST)
      if (*x && SUBREG_P (*x) && MEM_P (SUBREG_REG (*x)))
        return 1;
    return NONJUMP_INSN_P (insn) ? std::max (1, get_attr_insn_count (insn))
                                 : 1;
  }

  /* Before MIPS IV, nothing may write HI or LO just after they are read.  */
  int
  hazard_gap (rtx_insn *first, rtx_insn *second) const override
  {
    return !ISA_HAS_HILO_INTERLOCKS && recog_memoized (first) >= 0
                   && get_attr_hazard (first) == HAZARD_HILO
                   && !CALL_P (second) && uses_accumulator (second)
               ? 3
               : 0;
  }

  bool
  uses_accumulator (rtx_insn *insn) const override
  {
    if (recog_memoized (insn) < 0)
      return is_opaque_asm (insn);
    attr_type type = get_attr_type (insn);
    return CALL_P (insn) || type == TYPE_IMUL || type == TYPE_IMUL3
           || type == TYPE_IMADD || type == TYPE_IDIV;
  }

  void
  emit_halves (rtx sum, rtx low, rtx high) const override
  {
    rtx pair = gen_rtx_REG (DImode, MD_REG_FIRST);
    emit_move_insn (pair, sum);
    if (low)
      emit_move_insn (low, gen_rtx_REG (SImode, LO_REGNUM));
    if (high)
      emit_insn (gen_mfhisi_di (high, pair));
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

  /* The assembler's options are not known here, so allow for all of them.  */
  long
  size_bound (rtx_insn *insn) const override
  {
    if (LABEL_P (insn))
      return std::max (0L, (1L << label_to_alignment (insn).levels[0].log)
                               - (TARGET_COMPRESSION ? 2 : 4));
    if (!NONDEBUG_INSN_P (insn) && !JUMP_TABLE_DATA_P (insn))
      return 0;
    long bytes = get_attr_length (insn);
    if (is_opaque_asm (insn))
      return std::max (bytes, long (std::min (asm_size_bound (asm_text (insn)),
                                              double (INT_MAX))));
    /* Outside ".set noreorder" it expands macros, and adds nops for hazards
       and errata: at most four after the first of a pair of insns.  */
    if (!cfun->machine->all_noreorder_p && !simplejump_p (insn))
      bytes *= 3;
    auto *pair = dyn_cast<rtx_sequence *> (PATTERN (insn));
    rtx_insn *first = pair ? pair->insn (0) : insn;
    if (!INSN_P (first) || recog_memoized (first) < 0)
      return bytes;
    if (mips_direct_callee_name (first))
      return bytes + (mips_is_far_call (first) ? 28 : 0);
    /* For Loongson's errata it puts three insns before a jump through a
       register, and "sync" around a loop of "ll" and "sc".  */
    attr_type type = get_attr_type (first);
    return bytes
           + (type == TYPE_JUMP || type == TYPE_CALL || type == TYPE_SYNCLOOP
                  ? 12
                  : 0);
  }

  /* Outside ".set noreorder", gas overlooks the delay of "lwc1" on MIPS I.  */
  rtx
  forgotten_nop (rtx_insn *previous, rtx_insn *insn) const override
  {
    return !cfun->machine->all_noreorder_p
                   && recog_memoized (insn) == CODE_FOR_hazard_nop
                   && recog_memoized (previous) >= 0
                   && get_attr_type (previous) == TYPE_FPLOAD
               ? gen_nop ()
               : NULL_RTX;
  }

  /* The macro "jal" loads $25.  So does the stub that passes floating-point
     arguments to MIPS16 code, in integer registers.  */
  std::vector<unsigned>
  hidden_call_clobbers (tree callee) const override
  {
    if (TARGET_HARD_FLOAT_ABI && !has_same_isa (current_function_decl, callee))
      return { PIC_FUNCTION_ADDR_REGNUM, 4, 5, 6, 7 };
    if (TARGET_USE_GOT && !TARGET_EXPLICIT_RELOCS)
      return { PIC_FUNCTION_ADDR_REGNUM };
    return {};
  }
};

} // namespace

const machine_description &
machine ()
{
  static const mips_description mips;
  return mips;
}

} // namespace tailor
