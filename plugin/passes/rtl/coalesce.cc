/* Coalescing the copies that allocation leaves.

        lw	$2,8($16)			lw	$4,8($16)
        beqz	$2,1f		=>		beqz	$4,1f
        move	$4,$2				jal	f
        jal	f

   The allocator colours each pseudo once, so a value is often one move away
   from the argument or result register that wants it.  For each copy, hottest
   first, this gives one of its two webs the other's register, moving aside a
   few webs that are in the way.

     1. Two webs share a register only if no point is in both.
     2. A pinned web never moves, and none moves to a callee-saved register
        that the function did not already use.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/registers/webs.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

constexpr size_t max_evictions = 3;

/* The moves that put W in REGNO, if there are any.  */
std::optional<std::vector<web_set::move>>
plan (web_set &webs, web &w, unsigned regno, const web &partner)
{
  if (w.pinned || !can_rename (w.regno, regno, w.mode))
    return std::nullopt;
  std::optional<std::vector<web *>> blockers
      = webs.blockers (w, regno, max_evictions);
  if (!blockers)
    return std::nullopt;
  std::vector<web_set::move> moves;
  for (web *blocker : *blockers)
    {
      /* Moving a web that is the end of a vanished copy would bring that
         back.  */
      bool is_tied
          = any_of (blocker->references, [] (const web::reference &r) {
              auto copy = hard_copy (r.insn);
              return copy && copy->first == copy->second;
            });
      std::vector<unsigned> free
          = rename_targets (regno, blocker->mode, ~webs.occupied (*blocker));
      if (blocker == &partner || is_tied || free.empty ())
        return std::nullopt;
      moves.push_back ({ blocker, free[0] });
    }
  moves.push_back ({ &w, regno });
  return moves;
}

bool
is_tied_elsewhere (const web &w, double at_least)
{
  double lost = 0;
  for (const web::reference &r : w.references)
    if (auto copy = hard_copy (r.insn); copy && copy->first == copy->second)
      lost += frequency (BLOCK_FOR_INSN (r.insn));
  return lost >= at_least;
}

void
coalesce (web_set &webs, rtx_insn *copy)
{
  auto [to, from] = *hard_copy (copy);
  web *dest = webs.find (copy, to, operand_role::written),
      *source = webs.find (copy, from, operand_role::read);
  if (!dest || !source || to == from)
    return;
  double gain = frequency (BLOCK_FOR_INSN (copy));
  for (auto [w, partner] :
       { std::pair (source, dest), std::pair (dest, source) })
    {
      /* A callee-saved register would have to be saved on more paths.  */
      if (!crtl->abi->clobbers_full_reg_p (partner->regno)
          && crtl->abi->clobbers_full_reg_p (w->regno)
          && w->ranges.size () > 1)
        continue;
      auto moves = is_tied_elsewhere (*w, gain)
                       ? std::nullopt
                       : plan (webs, *w, partner->regno, *partner);
      if (moves && webs.recolour (*moves, [&] {
            return approve (copy, gain,
                            "coalesces a copy, by giving %s other registers",
                            counted (moves->size (), "value").c_str ());
          }))
        return;
    }
}

} // namespace

void
coalesce_webs ()
{
  std::vector<rtx_insn *> copies;
  for (basic_block bb : hottest_first (all_blocks ()))
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (hard_copy (insn) && frequency (bb) > 0)
        copies.push_back (insn);
  if (copies.empty ())
    return;

  web_set webs;
  for (rtx_insn *copy : copies)
    coalesce (webs, copy);
  for (rtx_insn *copy : copies)
    if (noop_move_p (copy))
      delete_insn (copy);
}

} // namespace tailor
