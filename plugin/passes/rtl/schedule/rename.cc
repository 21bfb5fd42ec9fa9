/* Renaming for the scheduler: give short webs registers that their neighbours
   do not use.

   The allocator reuses the same few registers, which ties together insns that
   are otherwise independent, and makes a result live on the other side of the
   branch that it could be lifted over.  A renamed web takes a scratch register
   that is free all around it, and dead at the branches that lead to it. Within
   one block it may also take a register that the prologue has saved.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/registers/saved.h"
#include "tailor/analysis/registers/webs.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

/* How many insns on each side count as neighbours.  */
constexpr int margin = 4;
constexpr size_t max_ranges = 3;
constexpr double least_frequency = 0.04;

/* The registers that would stop an insn at the top of BB from rising into
   its predecessors.  */
HARD_REG_SET
taken_above (basic_block bb)
{
  HARD_REG_SET taken = {};
  if (EDGE_COUNT (bb->preds) > 3)
    return taken;
  for (edge in : bb->preds)
    if (in->src->index != ENTRY_BLOCK)
      {
        for (edge out : in->src->succs)
          if (out != in && out->dest->index != EXIT_BLOCK
              && EDGE_COUNT (in->src->succs) <= 2)
            taken |= hard_live_in (out->dest);
        int seen = 0;
        for (rtx_insn *insn = BB_END (in->src);
             seen < margin && insn != BB_HEAD (in->src);
             insn = PREV_INSN (insn))
          if (NONDEBUG_INSN_P (insn) && (++seen, !CALL_P (insn)))
            find_all_hard_regs (PATTERN (insn), &taken);
      }
  return taken;
}

} // namespace

void
rename_for_schedule ()
{
  if (optimize_function_for_size_p (cfun) || !flag_schedule_insns_after_reload
      || !traits ().has_uniform_registers)
    return;
  web_set webs;
  block_map<HARD_REG_SET> saved = find_saved_registers ();
  for (web &w : webs.webs ())
    {
      if (w.pinned || w.ranges.size () > max_ranges)
        continue;
      auto def = boost::find_if (w.references, [] (const web::reference &r) {
        return r.role == operand_role::written;
      });
      if (def == w.references.end ()
          || frequency (BLOCK_FOR_INSN (def->insn)) < least_frequency)
        continue;

      basic_block bb = BLOCK_FOR_INSN (def->insn);
      bool is_local = w.ranges.size () == 1
                      && all_of (w.references, [&] (const web::reference &r) {
                           return BLOCK_FOR_INSN (r.insn) == bb
                                  && !prologue_epilogue_contains (r.insn);
                         });
      if (!is_local && !crtl->abi->clobbers_full_reg_p (w.regno))
        continue;

      HARD_REG_SET above = taken_above (bb);
      if (!TEST_HARD_REG_BIT (above, w.regno)
          && !webs.has_neighbour (w, margin))
        continue;
      std::vector<unsigned> targets = rename_targets (
          w.regno, w.mode, ~(webs.occupied (w, margin) | above),
          is_local ? saved[bb] : HARD_REG_SET{});
      if (targets.empty () && is_local && webs.has_neighbour (w, 1))
        targets = rename_targets (w.regno, w.mode, ~webs.occupied (w, 1),
                                  saved[bb]);
      /* Callers can use the registers that this function leaves alone.  */
      boost::stable_partition (targets, df_regs_ever_live_p);
      if (!targets.empty ())
        webs.recolour ({ { &w, targets[0] } }, [&] {
          return approve (
              def->insn, 0,
              "renames a register, so that its instructions can move");
        });
    }
  /* With other registers an insn may be one that has to be split.  */
  split_all_insns ();
}

} // namespace tailor
