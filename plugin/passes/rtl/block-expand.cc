/* Basic-block expansion: remove an unconditional jump by copying from its
   target.

        b	1f				lw	$2,0($4)
        ...			=>		bnez	$2,3f
      1:	lw	$2,0($4)			b	2f
        bnez	$2,3f
      2:

   After Ebcioglu, Groves, Kim, Silberman and Ziv, PLDI 1994.  GCC copies only
   the smallest blocks while it orders them.  This runs on the final order.  It
   follows the target through conditional branches, along their likelier sides,
   and stops where the jump that is left costs least: at a return, at another
   jump, at a branch to the block that comes next, or at a branch that seldom
   falls through.

     1. Copies are exact, unwind notes included, so only their place differs.
     2. No asm, jump table or call that can throw is copied.
     3. The function grows by no more than a fixed share.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

constexpr int max_copied_insns = 16;
constexpr size_t max_copied_blocks = 3;
constexpr double max_growth_share = 0.15;
/* A copy is priced as if each call fetched it once.  Jumps that are guessed to
   run less often than that have not been found to repay it.  */
constexpr double fetches = 1;

struct expansion
{
  std::vector<basic_block> blocks;
  double gain = 0;
  int growth = 0;
};

/* Whether BB will end in an unconditional jump once it is laid out.  */
bool
ends_in_jump (basic_block bb)
{
  return single_succ_p (bb) && (single_succ_edge (bb)->flags & EDGE_FALLTHRU)
         && single_succ (bb) != bb->next_bb
         && is_plain (single_succ_edge (bb));
}

/* The chance that a copy of BB, followed by NEXT, needs a jump to leave.  */
double
chance_of_jump (basic_block bb, basic_block next)
{
  if (EDGE_COUNT (bb->succs) == 0
      || (single_succ_p (bb) && single_succ (bb)->index == EXIT_BLOCK))
    return 0;
  double least = 1;
  for (edge e : bb->succs)
    least = e->dest == next ? 0 : std::min (least, probability (e));
  return least;
}

/* The best run of blocks to copy in place of the jump that ends BB.  */
expansion
best_expansion (basic_block bb)
{
  expansion best, run;
  double reach = frequency (bb), before = reach * jump_cost ();
  int size = -1;
  for (edge e = single_succ_edge (bb); run.blocks.size () < max_copied_blocks;)
    {
      basic_block target = e->dest;
      if (!is_plain (e) || target == bb || target == bb->next_bb
          || !can_duplicate (target) || EDGE_COUNT (target->succs) > 2
          || boost::count (run.blocks, target) || falls_to_exit (target))
        break;
      size += instruction_count (target);
      if (size > max_copied_insns)
        break;
      run.blocks.push_back (target);
      before += ends_in_jump (target) ? reach * jump_cost () : 0;

      double chance = chance_of_jump (target, bb->next_bb);
      run.gain = before - reach * chance * jump_cost ();
      run.growth = size + (chance > 0)
                   + (EDGE_COUNT (target->succs) == 2 && chance > 0);
      if (run.gain - run.growth * growth_price (fetches)
          > best.gain - best.growth * growth_price (fetches))
        best = run;
      if (chance == 0)
        break;
      e = likeliest_successor (target);
      reach *= probability (e);
      before = std::min (before, frequency (bb) * jump_cost () * 2);
    }
  return best;
}

void
expand (basic_block bb, const expansion &plan)
{
  for (basic_block target : plan.blocks)
    bb = copy_for_edge (find_edge (bb, target), bb);
}

} // namespace

void
expand_blocks ()
{
  if (targetm.cannot_modify_jumps_p ())
    return;
  std::vector<basic_block> jumps = all_blocks ();
  if (none_of (jumps,
               [] (basic_block bb) { return simplejump_p (BB_END (bb)); }))
    return;

  layout_scope layout;
  jumps = hottest_first (all_blocks ());
  int size = 0;
  for (basic_block bb : jumps)
    size += instruction_count (bb);
  double budget = max_copied_insns + size * max_growth_share;
  for (basic_block bb : jumps)
    {
      if (!ends_in_jump (bb))
        continue;
      expansion plan = best_expansion (bb);
      if (plan.blocks.empty ())
        missed (bb, frequency (bb) * jump_cost (),
                "a jump stays: its target is too long for the gain, or cannot "
                "be copied");
      else if (plan.growth <= budget
               && pays (plan.gain, plan.growth, bb, fetches)
               && approve (BB_END (bb), plan.gain,
                           "replaces a jump with %zu copied blocks",
                           plan.blocks.size ()))
        {
          budget -= plan.growth;
          expand (bb, plan);
        }
    }
  delete_unreachable_blocks ();
}

} // namespace tailor
