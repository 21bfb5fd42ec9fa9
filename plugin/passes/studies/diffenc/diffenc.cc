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
   assembled code.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdexcept>

#include "parts.h"
#include "tailor/driver/arguments.h"
#include "tailor/rtl/cfg.h"
#include "tailor/report/remarks.h"
#include "tailor/target/fields.h"
#include "tailor/target/machine.h"

namespace tailor
{

namespace
{

constexpr long default_sweeps = 48;

struct settings
{
  difference_code code;
  numbering_schemes schemes;
  bool reorders;
};

std::string
text_argument (const char *name, const char *otherwise)
{
  auto found = options ().values.find (name);
  return found == options ().values.end () ? otherwise : found->second;
}

/* What the arguments ask for, or nothing after an error.  */
std::optional<settings>
read_settings ()
try
  {
    settings s
        = { { int (options ()
                       .number ("diffenc-bits")
                       .value_or (difference_code::default_bits)),
              difference_code::parse_registers (text_argument (
                  "diffenc-reserved", difference_code::default_reserved)) },
            { false, false, false, false },
            false };
    const std::map<std::string, bool *> switches
        = { { "remap", &s.schemes.remap },
            { "select", &s.schemes.select },
            { "coalesce", &s.schemes.coalesce },
            { "swap", &s.schemes.swap },
            { "reorder", &s.reorders } };
    const char *all = "remap,select,coalesce,swap,reorder";
    for (const std::string &name :
         split_list (text_argument ("diffenc-schemes", all)))
      if (switches.count (name))
        *switches.at (name) = true;
      else
        throw std::invalid_argument ("'" + name + "' is not among " + all);
    return s;
  }
catch (const std::invalid_argument &fault)
  {
    error_at (DECL_SOURCE_LOCATION (current_function_decl),
              "tailor: diffenc: %s", fault.what ());
    return std::nullopt;
  }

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

void
choose_registers (const settings &s)
{
  function_numbering function (
      s.code, options ().number ("diffenc-frequency").value_or (0));
  const numbering_problem &problem = function.problem;
  numbering choice = renumber (
      problem, s.code, s.schemes,
      int (options ().number ("diffenc-sweeps").value_or (default_sweeps)));
  double before = problem.cost (s.code, problem.original ()),
         after = problem.cost (s.code, choice);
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

} // namespace

void
renumber_registers ()
{
  static const std::optional<settings> given = read_settings ();
  if (!given)
    return;
  if (const char *reason = traits ().unknown_fields)
    return missed ({}, 0, "not run: %s", reason);
  choose_registers (*given);
  if (given->reorders)
    for (basic_block bb : all_blocks ())
      reorder_for_differences (bb, given->code);
}

} // namespace tailor
