/* Calls that report addresses to runtime/alias-probe.c.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops/loops.h"
#include "probes.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/changes.h"
#include "tailor/rtl/effects.h"

#include "dojump.h"

namespace tailor
{

namespace
{

/* These bound the size of "struct activation".  */
constexpr int header_bytes = 256, bytes_per_reference = 64;
/* A probe's arguments are the activation, the address, and the
   reference's number plus its size shifted by this.  */
constexpr int size_shift = 16, probe_arguments = 4;

/* The insns of BB before which a call would destroy nothing: no hard register
   holds a value, and no argument is on the stack.  FLAGS gets the
   ones where condition codes are live.  */
std::set<int>
quiet_points (basic_block bb, std::set<int> &flags)
{
  std::set<int> quiet;
  walk_liveness (
      bb, [] (rtx_insn *, const_bitmap) {},
      [&] (rtx_insn *insn, const_bitmap live) {
        bool busy = holds_flags (live);
        if (busy)
          flags.insert (INSN_UID (insn));
        for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
          busy |= bitmap_bit_p (live, regno) && !fixed_regs[regno]
                  && crtl->abi->clobbers_at_least_part_of_reg_p (regno);
        if (!busy)
          quiet.insert (INSN_UID (insn));
      });
  bool passing = false;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      if (passing)
        quiet.erase (INSN_UID (insn));
      passing = !CALL_P (insn)
                && (passing
                    || reg_mentioned_p (stack_pointer_rtx, PATTERN (insn)));
    }
  return quiet;
}

} // namespace

char
probe_code (alias_verdict verdict)
{
  switch (verdict.answer)
    {
    case alias_answer::dependent:
      return '0';
    case alias_answer::independent:
      return '1';
    case alias_answer::unknown:
      return '2';
    default:
      return char ('3' + int (verdict.stage) - int (alias_stage::gcc_types));
    }
}

void
reserve_probe_arguments ()
{
  for (unsigned *alignment :
       { &crtl->stack_alignment_needed, &crtl->stack_alignment_estimated,
         &crtl->preferred_stack_boundary })
    *alignment = std::max<unsigned> (*alignment, PREFERRED_STACK_BOUNDARY);
  if (ACCUMULATE_OUTGOING_ARGS)
    crtl->outgoing_args_size = upper_bound (crtl->outgoing_args_size,
                                            probe_arguments * UNITS_PER_WORD);
}

void
insert_probes (const std::vector<memory_reference> &references,
               const std::string &answers)
{
  std::string text = std::to_string (references.size ()) + ' ' + answers
                     + function_name (cfun);
  tree string = build_string_literal (text.size () + 1, text.c_str ());
  rtx table = XEXP (
      output_constant_def (TREE_OPERAND (TREE_OPERAND (string, 0), 0), 0), 0);
  rtx activation = assign_stack_local (
      BLKmode, header_bytes + bytes_per_reference * references.size (), 64);
  tree callee
      = build_fn_decl ("__tailor_alias_probe",
                       build_function_type_list (void_type_node, NULL_TREE));
  rtx probe = XEXP (DECL_RTL (callee), 0);

  for (size_t next = 0; next < references.size ();)
    {
      basic_block bb = BLOCK_FOR_INSN (references[next].insn);
      std::set<int> flags, quiet = quiet_points (bb, flags);
      /* An address waits in a register for the next quiet point.  */
      std::vector<std::pair<rtx, size_t>> waiting;
      for (rtx_insn *insn : nondebug_insns_of (bb))
        {
          for (; next < references.size () && references[next].insn == insn;
               next++)
            if (rtx address = XEXP (references[next].mem, 0);
                !flags.count (INSN_UID (insn)) && GET_MODE (address) == Pmode)
              {
                rtx saved = gen_reg_rtx (Pmode);
                emit_insn_before (
                    sequence_of ([&] {
                      rtx_insn *plain = emit_insn (
                          gen_rtx_SET (saved, copy_rtx (address)));
                      if (!insn_invalid_p (plain, false))
                        return;
                      remove_insn (plain);
                      emit_move_insn (
                          saved, force_operand (copy_rtx (address), NULL_RTX));
                    }),
                    insn);
                waiting.emplace_back (
                    saved, next | references[next].size << size_shift);
              }
          if (quiet.count (INSN_UID (insn)) && !waiting.empty ())
            emit_insn_before (
                sequence_of ([&] {
                  for (auto [address, which] : std::exchange (waiting, {}))
                    emit_library_call (
                        probe, LCT_NORMAL, VOIDmode,
                        copy_to_mode_reg (Pmode, XEXP (activation, 0)), Pmode,
                        address, Pmode, GEN_INT (which), Pmode);
                  do_pending_stack_adjust ();
                }),
                insn);
        }
    }

  /* A table in the first word tells the library that the activation is new. */
  basic_block start
      = split_edge (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun)));
  emit_insn_after (sequence_of ([&] {
                     emit_move_insn (adjust_address (activation, Pmode, 0),
                                     force_reg (Pmode, table));
                   }),
                   BB_END (start));
}

} // namespace tailor
