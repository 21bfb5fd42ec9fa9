/* layout: order the blocks of small code so that fewer jumps run.

     1:	beq	$4,$5,2f			b	2f
        ...			=>	     1:	...
        b	1b			     2:	bne	$4,$5,1b
     2:

   When it optimises for size, GCC orders blocks with no regard to how often
   they run, and leaves most loops with a jump at the bottom.  Many orders need
   the same number of jumps.  This takes one in which they run less, just after
   GCC has chosen its own.  No block is copied, and the number of jumps does
   not rise.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/dataflow.h"
#include "tailor/core/chains.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

/* BB, whose successors are known by their NUMBERS.  */
static chain_block
describe (basic_block bb, const block_map<int> &numbers)
{
  rtx_insn *jump = JUMP_P (BB_END (bb)) ? BB_END (bb) : nullptr;
  edge onward = jump && simplejump_p (jump) ? single_succ_edge (bb)
                                            : find_fallthru_edge (bb->succs);
  if (!onward || onward->dest == EXIT_BLOCK_PTR_FOR_FN (cfun))
    return {};
  if (!jump || !any_condjump_p (jump) || !onlyjump_p (jump)
      || EDGE_COUNT (bb->succs) != 2
      || reversed_comparison_code (XEXP (SET_SRC (pc_set (jump)), 0), jump)
             == UNKNOWN)
    return { { numbers[onward->dest] }, frequency (onward) };
  edge likely = BRANCH_EDGE (bb), rare = onward;
  if (probability (likely) <= probability (rare))
    std::swap (likely, rare);
  if (likely->dest == EXIT_BLOCK_PTR_FOR_FN (cfun)
      || rare->dest == EXIT_BLOCK_PTR_FOR_FN (cfun))
    return { { numbers[onward->dest] }, frequency (onward) };
  return { { numbers[likely->dest], numbers[rare->dest] }, frequency (rare) };
}

static std::vector<chain_block>
describe (const std::vector<basic_block> &blocks)
{
  block_map<int> numbers;
  for (size_t i = 0; i < blocks.size (); ++i)
    numbers[blocks[i]] = int (i);
  std::vector<chain_block> problem;
  problem.reserve (blocks.size ());
  for (basic_block bb : blocks)
    problem.push_back (describe (bb, numbers));
  return problem;
}

void
lay_out_blocks ()
{
  constexpr size_t max_blocks = 2000;
  /* Fewer cycles than this are not worth a less regular order.  */
  constexpr double least_gain = 0.2;
  std::vector<basic_block> blocks = all_blocks ();
  if (!optimize_function_for_size_p (cfun) || !flag_reorder_blocks
      || blocks.size () > max_blocks
      || profile_status_for_fn (cfun) == PROFILE_ABSENT
      || targetm.cannot_modify_jumps_p () || any_of (blocks, falls_to_exit))
    return;
  std::vector<chain_block> problem = describe (blocks);
  std::vector<int> present (blocks.size ());
  std::iota (present.begin (), present.end (), 0);
  jump_count before = jumps_in (problem, present),
             after = jumps_in (problem, chain_blocks (problem));
  double gain = (before.runs - after.runs) * jump_cost ();
  if ((after.places == before.places && gain < least_gain)
      || !approve ({}, std::max (gain, 0.0),
                   "orders the blocks so that fewer jumps run"))
    return;

  /* This removes the blocks that hold only a jump, so the order is found
     again.  It cannot come first: it changes code, even if that is refused. */
  layout_scope layout;
  place_after (single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun)),
               ENTRY_BLOCK_PTR_FOR_FN (cfun));
  blocks = all_blocks ();
  std::vector<int> order = chain_blocks (describe (blocks));
  for (size_t i = 1; i < order.size (); ++i)
    place_after (blocks[order[i]], blocks[order[i - 1]]);
}

} // namespace tailor
