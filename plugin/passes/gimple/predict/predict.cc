/* Better guesses of branch probabilities, for a function with no profile.

   Every later choice leans on these: GCC's order of blocks and its spills, and
   all of tailor's prices.  GCC guesses early, before inlining, and seldom
   strays far from even.  This shows the features of each two-way branch, the
   guess so far among them, to a model that was fitted to real runs.  It runs
   before inlining, and again just before expansion, when more can be seen.  A
   branch that is all but certain, from __builtin_expect, a cold callee or a
   known trip count, is left alone.  No statement changes, so no result can.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fstream>
#include <sstream>

#include "dispatch.h"
#include "features.h"
#include "tailor/driver/arguments.h"
#include "tailor/driver/context.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/trees/statements.h"

#include "tree-scalar-evolution.h"

namespace tailor
{

namespace
{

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
    if (test_of (bb) && EDGE_COUNT (bb->succs) == 2
        && true_edge (bb)->probability.initialized_p ())
      found.push_back (bb);
  return found;
}

std::pair<const char *, int>
line_of (const gimple *statement)
{
  expanded_location at = expand_location (gimple_location (statement));
  return { at.file, at.line };
}

/* Whether GCC knows more of the branch at BB than its looks can tell.  */
bool
is_sure (basic_block bb)
{
  double guess = probability (true_edge (bb));
  /* Merging tests waters a hint down.  */
  return guess < sure_chance || guess > 1 - sure_chance
         || context ().hinted_lines.count (line_of (test_of (bb)));
}

/* What names the branch at BB in any build of its source.  */
std::string
key_of (basic_block bb, const branch_features &features)
{
  location_t where = gimple_location (test_of (bb));
  std::string key = features.kind;
  for (expanded_location at :
       { expand_location (where), expand_location_to_spelling_point (where) })
    key += ":" + std::to_string (htab_hash_string (at.file ? at.file : ""))
           + ":" + std::to_string (at.line) + ":" + std::to_string (at.column);
  return key;
}

/* Append a line for each branch to the file called NAME, to fit the model to:
   with a profile its runs and its true chance, and without one its
   features.  */
void
write_samples (const std::string &name, bool has_profile)
{
  std::ostringstream text;
  branch_reader reader;
  for (basic_block bb : branches ())
    if (gimple_has_location (test_of (bb))
        && (has_profile ? bb->count.ipa ().nonzero_p () : !is_sure (bb)))
      {
        branch_features features = reader.features_of (bb);
        text << htab_hash_string (getpwd ()) << ' ' << key_of (bb, features);
        if (has_profile)
          text << " runs=" << bb->count.ipa ().to_gcov_type ()
               << " chance=" << probability (features.holds);
        else
          for (auto [prefix, seen] : { std::pair ("", &features.test),
                                       { "yes/", &features.yes },
                                       { "no/", &features.no } })
            for (auto [feature, value] : *seen)
              text << ' ' << prefix << feature << '=' << value;
        text << '\n';
      }
  if (!(std::ofstream (name, std::ios::app) << text.str () << std::flush))
    error ("tailor: cannot write %qs: %m", name.c_str ());
}

double
chance_of (const branch_features &features)
{
  constexpr double least = 0.03;
  return std::clamp (1 / (1 + std::exp (-log_odds_of (features))), least,
                     1 - least);
}

constexpr double default_chance = 0.35;

/* GCC gives each arm of a switch an equal share, but the default of a small
   one stands for most values.  Return its edge, unless it is known to be
   rare.  */
edge
underrated_default (basic_block bb)
{
  auto *choice = safe_dyn_cast<gswitch *> (gsi_stmt (gsi_last_bb (bb)));
  if (!choice || EDGE_COUNT (bb->succs) > most_small_arms)
    return nullptr;
  edge e = gimple_switch_default_edge (cfun, choice);
  bool is_even = e->probability.initialized_p ()
                 && probability (e) > 0.4 / EDGE_COUNT (bb->succs);
  return is_even && probability (e) < default_chance ? e : nullptr;
}

/* Give E that CHANCE, and its fellows the rest.  */
void
set_chance (edge changed, double chance)
{
  profile_probability likely = guessed_probability (chance);
  profile_probability rest = changed->probability.invert ();
  for (edge e : changed->src->succs)
    e->probability
        = e == changed ? likely : e->probability / rest * likely.invert ();
}

/* Under -fno-guess-branch-probability GCC has inlined and optimised its loops
   without any guess, which is what keeps the code small.  But tailor's prices
   need some, or they would take each loop for one trip.  */
void
guess_afresh ()
{
  if (!approve ({}, 0, "guesses how often each block runs"))
    return;
  loop_optimizer_init (LOOPS_NORMAL);
  scev_initialize ();
  int usual = std::exchange (flag_guess_branch_prob, true);
  tree_estimate_probability (false);
  flag_guess_branch_prob = usual;
  scev_finalize ();
  loop_optimizer_finalize ();
  profile_status_for_fn (cfun) = PROFILE_GUESSED;
}

} // namespace

/* GCC removes the hints soon after inlining.  */
void
note_hints ()
{
  if (!cfun->cfg || (cfun->curr_properties & PROP_rtl))
    return;
  for (basic_block bb : all_blocks ())
    for (auto at = gsi_start_bb (bb); !gsi_end_p (at); gsi_next (&at))
      if (gimple *call = gsi_stmt (at);
          gimple_has_location (call)
          && (gimple_call_builtin_p (call, BUILT_IN_EXPECT)
              || gimple_call_builtin_p (call, BUILT_IN_EXPECT_WITH_PROBABILITY)
              || gimple_call_internal_p (call, IFN_BUILTIN_EXPECT)))
        context ().hinted_lines.insert (line_of (call));
}

void
predict_branches ()
{
  if (profile_status_for_fn (cfun) == PROFILE_ABSENT
      && symtab->state >= EXPANSION)
    guess_afresh ();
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
  std::vector<basic_block> dispatches;
  if (samples != options ().values.end ())
    write_samples (samples->second, has_profile);
  else
    {
      branch_reader reader;
      for (basic_block bb : branches ())
        if (!is_sure (bb))
          {
            branch_features features = reader.features_of (bb);
            changes.emplace_back (features.holds, chance_of (features));
          }
      for (basic_block bb : all_blocks ())
        if (edge e = underrated_default (bb))
          changes.emplace_back (e, default_chance);
      if (symtab->state >= EXPANSION)
        dispatches = find_dispatches ();
    }
  size_t count = changes.size () + dispatches.size ();
  bool revises
      = count
        && approve ({}, 0, "revises GCC's guess of the usual way for %s",
                    counted (count, "branch", "branches").c_str ());
  if (revises)
    {
      for (auto [changed, chance] : changes)
        set_chance (changed, chance);
      boost::for_each (dispatches, weigh_dispatch);
    }
  free_dominance_info (CDI_POST_DOMINATORS);
  loop_optimizer_finalize ();
  if (revises)
    rebuild_frequencies ();
}

/* The samples are of GCC's own guesses.  So must be those that place a
   profile's counters, or the build that reads them would expect them on other
   edges.  */
void
predict_for_inliner ()
{
  note_hints ();
  if (!options ().values.count ("predict-samples") && !profile_arc_flag)
    predict_branches ();
}

} // namespace tailor
