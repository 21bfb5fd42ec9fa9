/* diffenc: renumber registers for differential encoding.

        lw	$3,0($4)			lw	$9,0($4)
        sll	$2,$3,2		=>		sll	$13,$9,2
        addu	$2,$25,$2			addu	$2,$13,$25

   A differential field holds the distance upwards from the register of the
   field before, and one that is out of range needs a repair.  The allocator
   knows nothing of that.  This runs on scheduled code, chooses new registers
   for all its webs at once, and then moves insns that can go anywhere.

     1. Two webs share a register only if no point is in both.
     2. A pinned web never moves.  Saves and restores are pinned, so unwind
        tables do not change.
     3. A web takes a callee-saved register only where that has been saved.
     4. Operands that an insn needs equal stay equal, and those that it needs
        different stay different.

   It adds no insn.  The repairs are placed by tailor-diffenc, which sees the
   assembled code.  On the narrow machine, hold.cc has already chosen how many
   registers there are, and the cost here is in cycles.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "parts.h"
#include "tailor/cost/prices.h"
#include "tailor/cost/timing.h"
#include "tailor/driver/arguments.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/renaming.h"
#include "tailor/report/remarks.h"
#include "tailor/target/fields.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

/* A trial searches this many times less, as there are several.  */
constexpr int trial_haste = 3;

using move_list = std::vector<std::pair<unsigned, unsigned>>;

/* Make MOVES in INSN as if at once, by calling MOVE for one at a time.  A
   cycle goes through a register that INSN does not use.  */
template <typename Move>
void
move_in_turn (const rtx_insn *insn, move_list moves, Move move)
{
  while (!moves.empty ())
    {
      auto ready = boost::find_if (moves, [&] (auto m) {
        return none_of (moves, [&] (auto n) { return n.first == m.second; });
      });
      if (ready != moves.end ())
        {
          move (ready->first, ready->second);
          moves.erase (ready);
          continue;
        }
      unsigned spare = 1;
      while (refers_to_regno_p (spare, PATTERN (insn))
             || reg_set_p (regno_reg_rtx[spare], insn))
        ++spare;
      move (std::exchange (moves[0].first, spare), spare);
    }
}

/* The insns to change, and how.  */
struct plan
{
  plan (function_numbering &function, const numbering &choice);

  std::map<rtx_insn *, move_list, by_uid> reads, writes, debug;
  std::vector<rtx_insn *> swaps;
  insn_set vanishing;
  int webs = 0;
};

plan::plan (function_numbering &function, const numbering &choice)
{
  for (const web &w : function.webs ())
    {
      int node = function.node_of (w);
      if (node < 0 || choice.regs[node] == int (w.regno))
        continue;
      ++webs;
      std::pair<unsigned, unsigned> move (w.regno, choice.regs[node]);
      for (auto [insn, role] : w.references)
        (role == operand_role::written ? writes : reads)[insn].push_back (
            move);
      for (rtx_insn *insn : w.debug_uses)
        debug[insn].push_back (move);
    }
  for (size_t i = 0; i < function.insns.size (); ++i)
    if (const numbering_problem::insn &insn = function.problem.insns[i];
        insn.is_copy
        && choice.regs[insn.fields[0]] == choice.regs[insn.fields[1]])
      vanishing.insert (function.insns[i]);
    else if (choice.swapped[i])
      swaps.push_back (function.insns[i]);
}

void
stage_changes (change_group &changes, const plan &p)
{
  for (operand_role role : { operand_role::read, operand_role::written })
    for (const auto &entry : role == operand_role::read ? p.reads : p.writes)
      move_in_turn (entry.first, entry.second,
                    [&] (unsigned from, unsigned to) {
                      rename (changes, entry.first, from, to, role);
                    });
  for (rtx_insn *insn : p.swaps)
    {
      rtx x = commutative_operation (insn), first = XEXP (x, 0);
      changes.replace (insn, &XEXP (x, 0), XEXP (x, 1));
      changes.replace (insn, &XEXP (x, 1), first);
    }
}

/* Give FUNCTION the registers of CHOICE, if the cost falls.  */
void
recolour (function_numbering &function, const numbering &choice, double before,
          double after)
{
  if (after >= before)
    return;

  plan p (function, choice);
  location_t where = DECL_SOURCE_LOCATION (current_function_decl);
  change_group changes;
  stage_changes (changes, p);
  if (!changes.valid ())
    return missed (where, 0,
                   "the target rejects an instruction's new registers");
  if (!approve (where, 0,
                "recolours %d webs, swaps %zu pairs of operands and coalesces "
                "%zu copies: the cost falls from %.1f to %.1f",
                p.webs, p.swaps.size (), p.vanishing.size (), before, after))
    return;
  changes.commit ();

  for (const auto &entry : p.debug)
    move_in_turn (entry.first, entry.second, [&] (unsigned from, unsigned to) {
      rename_debug_use (entry.first, from, to);
    });
  for (const auto &entry : p.writes)
    for (auto move : entry.second)
      df_set_regs_ever_live (move.second, true);
  for (rtx_insn *copy : p.vanishing)
    delete_insn (copy);
  drop_register_notes ();
}

void
reorder (const diffenc_settings &s, const difference_code &code)
{
  if (s.reorders)
    for (basic_block bb : all_blocks ())
      reorder_for_differences (bb, code);
}

void
lower_differences (const diffenc_settings &s)
{
  function_numbering function (
      s.code, options ().number ("diffenc-frequency").value_or (0)
                  ? numbering_goal::differences_run
                  : numbering_goal::differences);
  const numbering_problem &problem = function.problem;
  numbering choice = renumber (problem, s.code, s.schemes, s.sweeps);
  recolour (function, choice, problem.cost (s.code, problem.original ()),
            problem.cost (s.code, choice));
  reorder (s, s.code);
}

/* The same on the narrow machine, where the cost is in cycles.  Return the
   code of the mode that the function takes.  */
difference_code
lower_cycles (const diffenc_settings &s, const narrow_machine &narrow)
{
  function_numbering function (s.code, numbering_goal::cycles);
  moded_numbering best
      = choose_mode (function.problem, narrow, s.schemes,
                     is_on_trial () ? s.sweeps / trial_haste : s.sweeps);
  recolour (function, best.choice, best.before, best.after);
  difference_code code = narrow.code (best.mode);
  reorder (s, code);
  return code;
}

function_price
price_of_function (const diffenc_settings &s, const difference_code &code)
{
  const numbering_problem problem
      = function_numbering (s.code, numbering_goal::cycles).problem;
  function_price price
      = { 0, repairs_run (problem, code, problem.original ()) };
  for (basic_block bb : all_blocks ())
    {
      std::deque<operation> operations;
      operation_list run;
      for (rtx_insn *insn : nondebug_insns_of (bb))
        run.push_back (&operations.emplace_back (insn));
      price.cycles += frequency (bb) * cycles_of (run);
    }
  return price;
}

} // namespace

void
renumber_registers ()
{
  const std::optional<diffenc_settings> &given = given_settings ();
  if (!given)
    return;
  if (const char *reason = traits ().unknown_fields)
    return missed ({}, 0, "not run: %s", reason);
  if (clears_registers ())
    return missed ({}, 0, "not run: it clears its registers as it returns");
  if (!given->narrow)
    return lower_differences (*given);
  difference_code code = lower_cycles (*given, *given->narrow);
  if (is_on_trial ())
    finish_trial (price_of_function (*given, code));
}

} // namespace tailor
