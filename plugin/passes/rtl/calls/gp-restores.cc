/* Restoring the base register of position-independent code only where it is
   needed, and returning with it intact where that is cheap.

        bal	f				bal	f
        lw	$28,16($sp)		=>	lw	$2,%got(x)($28)
        lw	$2,%got(x)($28)

   GCC restores after every call and then drops only the dead restores.  This
   runs once the prologue exists, and places them afresh, as a minimum cut.

     1. The register is valid on entry, and after a restore.
     2. It stays valid across a call only if the callee is known to keep it.  A
        callee that merely binds locally may return with another module's.
     3. It is valid at every use and, if this function promises to keep it, at
        every return and tail call.
     4. It is not valid where an exception lands.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "callers.h"
#include "tailor/core/min-cut.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/target/pic.h"

namespace tailor
{

namespace
{

/* One placement of the restores.  */
class restore_plan
{
public:
  restore_plan (pic_abi &abi, bool keep);

  /* Whether the register survives CALL.  */
  bool survives (rtx_insn *call) const;

  /* The insns that a restore follows.  */
  std::vector<rtx_insn *> points;
  double cycles = 0;
  bool possible = true;

private:
  struct block_facts
  {
    /* A use comes before any call that loses the register.  */
    bool needs = false;
    /* The last such call, unless a use follows it.  */
    rtx_insn *lost_at = nullptr;
    bool transparent = true;
  };

  block_facts scan (basic_block bb);
  void restore_after (rtx_insn *insn);

  pic_abi &m_abi;
  bool m_keep;
};

bool
restore_plan::survives (rtx_insn *call) const
{
  tree callee = named_callee (call);
  if (!callee || why_stranger (callee, "gp-restores"))
    return false;
  return callee == current_function_decl ? m_keep
                                         : m_abi.facts (callee).keeps_base;
}

void
restore_plan::restore_after (rtx_insn *insn)
{
  points.push_back (insn);
  cycles += frequency (BLOCK_FOR_INSN (insn));
}

/* Describe BB, and place the restores between its own calls and uses.  */
restore_plan::block_facts
restore_plan::scan (basic_block bb)
{
  block_facts facts;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      bool exits
          = returnjump_p (insn) || (CALL_P (insn) && SIBLING_CALL_P (insn));
      if (m_abi.uses_base (insn) || (m_keep && exits))
        {
          facts.needs |= facts.transparent;
          facts.transparent = false;
          if (rtx_insn *call = std::exchange (facts.lost_at, nullptr))
            restore_after (call);
        }
      if (CALL_P (insn) && !survives (insn))
        {
          possible &= !(m_keep && exits);
          facts.lost_at = insn;
          facts.transparent = false;
        }
    }
  return facts;
}

restore_plan::restore_plan (pic_abi &abi, bool keep)
    : m_abi (abi), m_keep (keep)
{
  /* A block's start and end are nodes, and are inside where the register is
     not valid.  */
  cut_problem problem (2 * last_basic_block_for_fn (cfun));
  auto start = [] (basic_block bb) { return 2 * bb->index; };
  auto end = [] (basic_block bb) { return 2 * bb->index + 1; };
  std::vector<std::pair<basic_block, block_facts>> blocks;
  for (basic_block bb : all_blocks ())
    {
      block_facts facts = scan (bb);
      blocks.emplace_back (bb, facts);
      double cost = frequency (bb) + growth_price ();
      if (bb_has_eh_pred (bb))
        problem.force_inside (start (bb));
      if (facts.needs)
        problem.charge (start (bb), problem.outside (), cost);
      if (facts.transparent)
        problem.charge (start (bb), end (bb), cost);
      if (facts.lost_at)
        problem.charge (
            problem.inside (), end (bb),
            facts.lost_at == terminator (bb) ? cut_problem::forbidden : cost);
      for (edge e : bb->succs)
        problem.charge (end (bb), start (e->dest), cut_problem::forbidden);
    }

  std::vector<bool> lost = problem.solve ().is_inside;
  for (auto &[bb, facts] : blocks)
    {
      if (lost[start (bb)]
          && (facts.needs || (facts.transparent && !lost[end (bb)])))
        restore_after (bb_note (bb));
      if (facts.lost_at && !lost[end (bb)])
        restore_after (facts.lost_at);
    }
}

/* The cheaper of keeping the base register for callers and not.  Without a
   slot to restore it from, only calls that keep it themselves allow that.  */
std::pair<restore_plan, bool>
choose_plan (pic_abi &abi, bool can_restore)
{
  restore_plan plain (abi, false);
  if (!cgraph_node::get (current_function_decl)->callers
      || why_stranger (current_function_decl, "gp-restores"))
    return { plain, false };
  restore_plan keeping (abi, true);
  /* The first restore costs a save too.  */
  double extra = keeping.cycles - plain.cycles;
  extra += plain.points.empty () ? std::min (1.0, keeping.cycles) : 0;
  int growth = int (keeping.points.size ()) - int (plain.points.size ());
  if (keeping.possible && (can_restore || keeping.points.empty ())
      && (growth <= 0
          || pays (tuned ().kept_base_gain - extra, growth,
                   ENTRY_BLOCK_PTR_FOR_FN (cfun)))
      && extra < tuned ().kept_base_gain)
    return { keeping, true };
  return { plain, false };
}

/* The remark for a function that had BEFORE restores and will have AFTER.  */
std::string
describe (size_t before, size_t after, bool keep)
{
  std::string text = "restores the global pointer ";
  if (after == 0 && before == 0)
    return "keeps the global pointer, so that callers need not restore it";
  if (after == 0)
    text = "no longer restores the global pointer after calls";
  else if (after < before)
    text += "at " + counted (after, "place") + " instead of "
            + std::to_string (before);
  else
    text += "where it is needed, rather than after each call";
  return keep ? text + ", and keeps it for callers" : text;
}

} // namespace

void
place_base_restores ()
{
  pic_abi *abi = machine ().pic ();
  if (!abi)
    return;
  const char *reason = abi->base_is_pinned ();
  if (reason)
    {
      missed ({}, 0, "restores of the global pointer stay: %s", reason);
      return;
    }

  bool can_restore = abi->expose_base ();
  auto [plan, keep] = choose_plan (*abi, can_restore);
  std::vector<rtx_insn *> old_restores, calls;
  double gain = (keep ? tuned ().kept_base_gain : 0) - plan.cycles;
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (abi->restores_base (insn))
        {
          old_restores.push_back (insn);
          gain += frequency (bb);
        }
      else if (CALL_P (insn) && plan.survives (insn))
        calls.push_back (insn);
  if ((!keep && old_restores.empty ())
      || !approve (
          {}, gain, "%s",
          describe (old_restores.size (), plan.points.size (), keep).c_str ()))
    return;

  for (rtx_insn *insn : old_restores)
    delete_insn (insn);
  for (rtx_insn *insn : plan.points)
    abi->restore_base_after (insn);
  if (can_restore)
    for (rtx_insn *call : calls)
      abi->keep_base_across (call);
  if (plan.points.empty ())
    abi->drop_base_save ();
  if (keep)
    abi->keep_base_on_return ();
}

} // namespace tailor
