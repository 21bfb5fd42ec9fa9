/* All that passes may know about the target, beyond GCC's own hooks.  The
   defaults suit any target; a subclass knows better about one.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/target/tuning.h"

namespace tailor
{

class pic_abi;

/* The overrides of GCC's hooks that a target may offer.  */
enum class target_hook
{
  /* Leave out or delay the set-up of the base register, and note what each
     function turns out to need.  */
  function_entry,
  /* Print a direct call as a branch.  */
  call_output,
  argument_registers,
  /* Use just the anchors that the function's context lists.  */
  anchors,
  block_copy
};

/* What the hooks ask of the passes.  */
struct hook_questions
{
  /* Whether to expand a short block copy without the target's loop.  */
  bool (*straightens_copy) (unsigned long bytes);
  /* Whether FUNCTION takes in registers what the ABI puts on the stack.  */
  bool (*takes_more_registers) (tree function);
};

/* Plain facts about the target, with the current function's flags.  */
struct target_traits
{
  /* Whether jumps and calls have a delay slot.  */
  bool has_delay_slots = false;
  /* The bytes that a branch of one instruction can span, if the assembler may
     make code longer than GCC takes it to be; or else 0.  */
  long branch_reach = 0;
  /* Whether GCC's form of a branch that spans more reads registers or memory
     that its pattern does not show.  */
  bool long_branches_read_frame = false;
  /* Whether programs for the target make backtraces by reading their own
     code, from any place at which they can fault.  */
  bool unwinders_scan_code = false;
  /* Whether a prologue needs scratch registers and labels of its own, so that
     only its plain saves can move.  */
  bool has_fixed_frame = false;
  /* The bytes of a near unconditional branch and its delay slot, if every one
     in the current function will have just so many; or else 0.  */
  int branch_table_stride = 0;
  /* Whether a word at any address takes at most two instructions to load or
     to store.  */
  bool has_unaligned_words = !STRICT_ALIGNMENT;
  /* Whether all products go through one pair of registers, in which they can
     also be summed.  */
  bool has_one_accumulator = false;
  /* Whether code is as small and as fast in any of its scratch registers.  */
  bool has_uniform_registers = true;
  /* Why the current function's register fields are not known, or null.  If
     they are, the general registers are hard registers 0 to 31.  */
  const char *unknown_fields = "register fields are known only for MIPS";
  /* A register that is not fixed, but that the prologue claims.  */
  unsigned reserved_register = INVALID_REGNUM;
  /* Whether the hook for anchors works.  */
  bool can_choose_anchors = false;
  /* Whether the options rule out linking this unit into a shared library.  */
  bool is_for_executable = !flag_shlib;
};

class machine_description
{
public:
  virtual ~machine_description () = default;

  /* The table for the core that the code is tuned for.  */
  virtual const tuning &tuned () const = 0;

  virtual target_traits
  traits () const
  {
    return {};
  }

  /* Install WHICH, if the target has it.  */
  virtual void
  override_hook (target_hook, const hook_questions &) const
  {
  }

  /* The current function's conventions for position-independent code, or null
     if there is nothing to save in them.  */
  virtual pic_abi *
  pic () const
  {
    return nullptr;
  }

  /* For a unit that goes only into a static executable, before any code is
     made: whether it would still be position-independent, though the user did
     not ask for that; whether the TEXT of an asm, or a register's name, may
     rely on it; and the change to fixed addresses.  */
  virtual bool
  can_fix_addresses () const
  {
    return false;
  }
  virtual bool
  may_need_table (std::string_view /* text */) const
  {
    return true;
  }
  virtual void
  fix_addresses () const
  {
  }
  /* Whether an asm or a register variable of FN may rely on it.  */
  bool may_rely_on_table (function *fn) const;

  /* Whether FUNCTION is in a compressed instruction set that its source did
     not ask for; and the change to the full one, before any code is made.  */
  virtual bool
  can_widen (tree /* function */) const
  {
    return false;
  }
  virtual void
  widen (tree /* function */) const
  {
  }

  /* Whether FUNCTION is in such a set; or, if that is null, whether functions
     are unless they say otherwise.  */
  virtual bool
  is_compressed (tree /* function */) const
  {
    return false;
  }

  /* For compressed code that reaches the base register only by copies: that
     register, or else null; and the
     register in which a call passes an address that such a callee never reads.
   */
  virtual rtx
  copied_base () const
  {
    return NULL_RTX;
  }
  virtual unsigned
  unread_address_register () const
  {
    return INVALID_REGNUM;
  }

  /* Why tailor must leave the current function alone, or null.  If
     IN_ANY_ENCODING, the question is from a stage that suits compressed code.
   */
  virtual const char *unsupported_function (bool in_any_encoding
                                            = false) const;

  /* The same, for something in it that a branch may not get past.  */
  const char *unmeasurable_function () const;

  /* How many machine instructions the recognised INSN stands for.  */
  virtual int instruction_count (rtx_insn *insn) const;

  /* For final code and a target with a branch_reach: the most bytes that the
     assembler can make of INSN, which may be a label.  */
  virtual long
  size_bound (rtx_insn *) const
  {
    return 0;
  }

  /* If the second of two final insns only stands for a nop that the assembler
     should add after the first, and the assembler forgets that one: a real
     nop's pattern.  */
  virtual rtx
  forgotten_nop (rtx_insn *, rtx_insn *) const
  {
    return NULL_RTX;
  }

  /* The registers that the assembler or the linker may overwrite on the way
     to CALLEE, although neither the call nor CALLEE does.  */
  virtual std::vector<unsigned>
  hidden_call_clobbers (tree) const
  {
    return {};
  }

  /* Whether a call leaves its return address in REGNO.  */
  virtual bool is_link_register (unsigned regno) const;

  /* The pattern that adds STEP to the stack pointer and changes no other
     register.  */
  virtual rtx stack_step (HOST_WIDE_INT step) const;

  /* Whether INSN, of a prologue, is as good as one of the body.  */
  virtual bool
  is_plain_setup (rtx_insn *) const
  {
    return false;
  }

  /* Whether INSN loads from a table that is always there, by an unspec.  */
  virtual bool
  is_table_load (rtx_insn *) const
  {
    return false;
  }

  /* The constant address for which INSN computes the base of a LO_SUM, or
     null.  */
  virtual rtx high_part_of (rtx_insn *insn) const;

  /* How many insns after FIRST the insn SECOND must come if no nop is to be
     put between them, although it needs nothing from FIRST; or 0.  */
  virtual int
  hazard_gap (rtx_insn * /* first */, rtx_insn * /* second */) const
  {
    return 0;
  }

  /* For a target with one accumulator: whether INSN needs it, and the insns
     that copy the double word SUM by way of it to LOW and HIGH, either of
     which may be null.  */
  virtual bool
  uses_accumulator (rtx_insn *) const
  {
    return false;
  }
  virtual void
  emit_halves (rtx /* sum */, rtx /* low */, rtx /* high */) const
  {
  }

  /* Tell debuggers that the function just written cannot be called by the
     ABI's rules.  */
  virtual void
  forbid_debugger_calls () const
  {
  }
};

/* Whether the functions A and B are compiled for one instruction set.  */
bool has_same_isa (tree a, tree b);

/* Whether DECL, which this unit does not define, is the C library's or GCC's.
 */
bool is_library (tree decl);

/* Give FUNCTION options of its own.  CHANGE gets their values, and which of
   them the user chose.  */
void change_options (
    tree function,
    const std::function<void (gcc_options &, const gcc_options &)> &change);

/* The most bytes that the alignment of one label can take.  */
long most_label_padding ();

/* The description of the target that this plugin was built for.  */
const machine_description &machine ();

inline target_traits
traits ()
{
  return machine ().traits ();
}

} // namespace tailor
