/* Spending a limit on growth on the busiest functions of code that is built to
   be small.

   Under -Os or -mips16 every function gives up speed for size, although a few
   of them take most of the time.  Under "grow=", this picks those that do most
   for each of their bytes: by the meter's feedback, by a profile, or by GCC's
   guesses.  They are compiled for speed, and in the full instruction set.  It
   runs just after the inliner, on the whole program at link time, so that
   every caller sees a function's final mode.

     1. A function keeps a mode or an optimisation that its source asks for.
     2. One with an asm keeps its mode, which the asm may need.  So does one
        that passes floating-point values: between modes those go through
        stubs, which the linker may discard and the unwinder may not pass.
     3. So does one that shares its mode with a nested function or a local
        class, or whose body the linker may take from another unit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/budget.h"
#include "tailor/cost/feedback.h"
#include "tailor/driver/arguments.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/cfg.h"
#include "tailor/target/inline-asm.h"
#include "tailor/target/machine.h"

#include "summaries.h"

namespace tailor
{

namespace
{

/* The share of its size that a function gains when it is compiled for speed,
   and when it leaves a compressed instruction set.  */
constexpr double speed_growth = 0.15, width_growth = 0.45;
/* A function is not worth its growth unless its average statement is guessed
   to run so often, or it takes this share of the measured cycles a byte.  */
constexpr double least_guess = 2, least_density = 1e-7;

struct candidate
{
  cgraph_node *node;
  double density, size;
  bool widens, speeds_up;

  double
  growth () const
  {
    return widens * width_growth + speeds_up * speed_growth;
  }
};

bool
passes_floats (const gcall *call)
{
  for (unsigned i = 0; i < gimple_call_num_args (call); ++i)
    if (FLOAT_TYPE_P (TREE_TYPE (gimple_call_arg (call, i))))
      return true;
  return FLOAT_TYPE_P (TREE_TYPE (gimple_call_fntype (call)));
}

/* Why the body of NODE, with what it has inlined, needs its mode; or null.  */
const char *
obstacle_in (cgraph_node *node)
{
  constexpr const char *floats = "it passes floating-point values";
  function *body = body_of (node);
  if (!body || !asm_texts (body).empty ())
    return "it has an asm";
  for (tree p = DECL_ARGUMENTS (body->decl); p; p = DECL_CHAIN (p))
    if (FLOAT_TYPE_P (TREE_TYPE (p)))
      return floats;
  if (FLOAT_TYPE_P (TREE_TYPE (TREE_TYPE (body->decl))))
    return floats;
  basic_block bb;
  FOR_EACH_BB_FN (bb, body)
    for (auto at = gsi_start_bb (bb); !gsi_end_p (at); gsi_next (&at))
      if (auto *call = dyn_cast<gcall *> (gsi_stmt (at));
          call && !gimple_call_internal_p (call) && passes_floats (call))
        return floats;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (const char *reason
        = call->inline_failed ? nullptr : obstacle_in (call->callee))
      return reason;
  return nullptr;
}

/* How busy NODE is, or 0 if it is not worth any growth.  */
double
density_of (cgraph_node *node, double size)
{
  if (has_feedback ())
    {
      auto run = measured (node->decl);
      return run && run->density > least_density ? run->density : 0;
    }
  double density = ipa_fn_summaries->get (node)->time.to_double () / size;
  if (profile_count count = node->count.ipa (); count.initialized_p ())
    return node->frequency == NODE_FREQUENCY_HOT
               ? density * double (count.to_gcov_type ())
               : 0;
  double calls = 0;
  for (cgraph_edge *call = node->callers; call; call = call->next_caller)
    calls += call->sreal_frequency ().to_double ();
  density *= std::max (1.0, calls);
  return node->frequency != NODE_FREQUENCY_UNLIKELY_EXECUTED
                 && density > least_guess
             ? density
             : 0;
}

void
optimize_for_speed (gcc_options &values, const gcc_options &chosen)
{
  values.x_optimize_size = 0;
  if (!chosen.x_flag_reorder_blocks_algorithm)
    values.x_flag_reorder_blocks_algorithm = REORDER_BLOCKS_ALGORITHM_STC;
}

/* The candidates, busiest first.  Add the size of every function to TOTAL.  */
std::vector<candidate>
find_candidates (double &total)
{
  std::set<tree> parents;
  cgraph_node *node;
  FOR_EACH_FUNCTION (node)
    parents.insert (decl_function_context (node->decl));
  std::vector<candidate> found;
  FOR_EACH_DEFINED_FUNCTION (node)
    {
      tree decl = node->decl;
      if (node->inlined_to || node->alias || node->thunk
          || DECL_EXTERNAL (decl) || !ipa_fn_summaries->get (node))
        continue;
      double size = 1 + ipa_size_summaries->get (node)->size;
      total += size;
      if (!pass_enabled ("hot-functions", decl)
          || lookup_attribute ("optimize", DECL_ATTRIBUTES (decl))
          || lookup_attribute ("cold", DECL_ATTRIBUTES (decl)))
        continue;
      candidate c
          = { node, density_of (node, size), size, machine ().can_widen (decl),
              bool (opt_for_fn (decl, optimize_size)) };
      if (c.density > 0 && c.growth () > 0
          && (c.widens || !machine ().is_compressed (decl))
          && !(c.widens
               && (parents.count (decl) || decl_function_context (decl)
                   || DECL_ONE_ONLY (decl) || DECL_WEAK (decl)
                   || node->has_aliases_p ())))
        found.push_back (c);
    }
  boost::stable_sort (found, [] (const candidate &a, const candidate &b) {
    return a.density > b.density;
  });
  return found;
}

} // namespace

void
favour_hot_functions ()
{
  if (growth_limit ().value_or (0) == 0 || !ipa_fn_summaries)
    return;
  double share = double (*growth_limit ()) / 100, total = 0, spent = 0;
  for (const candidate &c : find_candidates (total))
    {
      tree decl = c.node->decl;
      /* Feedback ranks a function within the whole program.  */
      if (has_feedback () ? measured (decl)->rank * c.growth () > share
                          : spent + c.size * c.growth () > share * total)
        continue;
      const char *reason = c.widens ? obstacle_in (c.node) : nullptr;
      if (reason)
        missed (DECL_SOURCE_LOCATION (decl), 0,
                "stays compressed, although it is busy: %s", reason);
      else if (approve (DECL_SOURCE_LOCATION (decl), 0,
                        "is busy, and so is compiled %s",
                        c.widens ? "in the full instruction set"
                                 : "for speed"))
        {
          spent += c.size * c.growth ();
          if (c.speeds_up)
            change_options (decl, optimize_for_speed);
          if (c.widens)
            machine ().widen (decl);
        }
      file_remarks (decl);
    }
}

} // namespace tailor
