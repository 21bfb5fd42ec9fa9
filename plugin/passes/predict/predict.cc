/* Better guesses of branch probabilities, for a function with no profile.

   Every later choice leans on these: GCC's order of blocks and its spills, and
   all of tailor's prices.  GCC guesses early, before inlining, and seldom
   strays far from even.  This runs just before expansion.  It weighs the
   features of each two-way branch with a logistic model, whose weights were
   fitted to real runs, and blends that with GCC's guess.  A branch that GCC is
   sure of, from __builtin_expect, a cold callee or a known trip count, is left
   alone.  No statement changes, so no result can.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fstream>

#include "tailor/passes/passes.h"
#include "tailor/analysis/branch-features.h"
#include "tailor/options.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/remarks.h"

namespace tailor
{

namespace
{

const std::map<std::string_view, double> weights = {
#include "weights.def"
};

double
log_odds (double chance)
{
  return std::log (chance / (1 - chance));
}

edge
true_edge (basic_block bb)
{
  return EDGE_SUCC (bb, EDGE_SUCC (bb, 0)->flags & EDGE_TRUE_VALUE ? 0 : 1);
}

/* The blocks that end in two-way branches.  */
std::vector<basic_block>
branches ()
{
  std::vector<basic_block> found;
  for (basic_block bb : all_blocks ())
    if (safe_dyn_cast<gcond *> (gsi_stmt (gsi_last_bb (bb)))
        && EDGE_COUNT (bb->succs) == 2
        && true_edge (bb)->probability.initialized_p ())
      found.push_back (bb);
  return found;
}

double
chance_of (edge e)
{
  return double (e->probability.to_reg_br_prob_base ()) / REG_BR_PROB_BASE;
}

/* Append each branch's count, chance and features to the file called NAME,
   to fit the weights to.  */
void
write_samples (const std::string &name)
{
  std::string text;
  for (basic_block bb : branches ())
    if (bb->count.ipa ().nonzero_p ())
      {
        text += std::to_string (bb->count.ipa ().to_gcov_type ()) + " "
                + std::to_string (chance_of (true_edge (bb)));
        for (const auto &[feature, value] : features_of (bb))
          text += " " + feature + "=" + std::to_string (value);
        text += "\n";
      }
  if (!(std::ofstream (name, std::ios::app) << text << std::flush))
    error ("tailor: cannot write %qs: %m", name.c_str ());
}

/* A better chance for the true edge of BB, if there is one.  */
std::optional<double>
better_chance (basic_block bb)
{
  constexpr double sure = 0.105, gcc_share = 0.5, least = 0.03;
  double guess = chance_of (true_edge (bb));
  if (guess < sure || guess > 1 - sure)
    return std::nullopt;
  double score = 0;
  for (const auto &[feature, value] : features_of (bb))
    if (auto weight = weights.find (feature); weight != weights.end ())
      score += weight->second * value;
  score += gcc_share * log_odds (guess);
  return std::clamp (1 / (1 + std::exp (-score)), least, 1 - least);
}

constexpr double default_chance = 0.35;

/* GCC gives each arm of a switch an equal share, but the default of a small
   one stands for most values.  Return its edge, unless it is known to be
   rare.  */
edge
underrated_default (basic_block bb)
{
  constexpr unsigned max_arms = 16;
  auto *choice = safe_dyn_cast<gswitch *> (gsi_stmt (gsi_last_bb (bb)));
  if (!choice || EDGE_COUNT (bb->succs) > max_arms)
    return nullptr;
  edge e = gimple_switch_default_edge (cfun, choice);
  bool is_even = e->probability.initialized_p ()
                 && chance_of (e) > 0.4 / EDGE_COUNT (bb->succs);
  return is_even && chance_of (e) < default_chance ? e : nullptr;
}

} // namespace

void
predict_branches ()
{
  auto samples = options ().values.find ("predict-samples");
  bool has_profile = profile_status_for_fn (cfun) == PROFILE_READ;
  if (has_profile ? samples == options ().values.end ()
                  : profile_status_for_fn (cfun) != PROFILE_GUESSED
                        || flag_branch_probabilities)
    return;

  loop_optimizer_init (AVOID_CFG_MODIFICATIONS | LOOPS_HAVE_RECORDED_EXITS);
  calculate_dominance_info (CDI_DOMINATORS);
  calculate_dominance_info (CDI_POST_DOMINATORS);
  std::vector<std::pair<edge, double>> changes;
  if (has_profile)
    write_samples (samples->second);
  else
    {
      for (basic_block bb : branches ())
        if (auto chance = better_chance (bb))
          changes.emplace_back (true_edge (bb), *chance);
      for (basic_block bb : all_blocks ())
        if (edge e = underrated_default (bb))
          changes.emplace_back (e, default_chance);
    }
  free_dominance_info (CDI_POST_DOMINATORS);
  loop_optimizer_finalize ();

  if (changes.empty ()
      || !approve (DECL_SOURCE_LOCATION (current_function_decl), 0,
                   "guesses %zu branches anew", changes.size ()))
    return;
  for (auto [changed, chance] : changes)
    {
      auto likely = profile_probability::from_reg_br_prob_base (
                        int (chance * REG_BR_PROB_BASE))
                        .guessed ();
      profile_probability rest = changed->probability.invert ();
      for (edge e : changed->src->succs)
        e->probability
            = e == changed ? likely : e->probability / rest * likely.invert ();
    }
  rebuild_frequencies ();
}

} // namespace tailor
