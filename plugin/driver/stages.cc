/* Running the table's stages as passes of GCC's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "table.h"
#include "tailor/cost/budget.h"
#include "tailor/cost/prices.h"
#include "tailor/driver/arguments.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

/* A flag of GCC's that has another value until PASS has run.  */
struct steering
{
  std::string_view pass;
  std::function<void ()> undo;
  bool has_begun = false;
};

/* What only the driver knows of the function in hand.  */
struct function_state
{
  /* Why no stage may change it, once that has been asked of its trees or its
     insns; and whether its insns have been measured.  */
  std::optional<const char *> obstacle;
  bool is_measured = false;
  /* The passes that have said that they stand aside, and GCC's to skip.  */
  std::set<std::string_view> excused, skipped;
  std::vector<steering> steered;
  /* The pass of GCC's that the running stage may skip or steer.  */
  const char *gcc_pass = nullptr;
} state;

void
reset_function ()
{
  for (const steering &s : state.steered)
    s.undo ();
  context () = {};
  state = {};
}

/* Whether to skip the pass that is about to run.  */
bool
skips_current_pass ()
{
  if (!current_pass->name)
    return false;
  for (auto s = state.steered.begin (); s != state.steered.end ();)
    if (std::exchange (s->has_begun, s->pass == current_pass->name))
      {
        s->undo ();
        s = state.steered.erase (s);
      }
    else
      ++s;
  return !state.skipped.empty () && state.skipped.erase (current_pass->name);
}

/* Functions with more insns than this are left alone.  */
constexpr size_t max_insns = 150000;

/* Judge the size of the current function's insns.  */
void
measure_function ()
{
  if (all_insns ().size () > max_insns)
    state.obstacle = "the function is too large";
  if (long reach = traits ().branch_reach)
    context ().spans = double (likely_size ()) / double (reach);
  /* The guess is generous, and a few islands cost little.  */
  context ().has_far_branches
      = traits ().long_branches_read_frame && context ().spans >= 2;
}

const char *
unusual_control_flow ()
{
  if (cfun->calls_setjmp)
    return "the function calls setjmp";
  if (cfun->has_nonlocal_label || crtl->has_nonlocal_goto)
    return "the function takes part in a non-local goto";
  if (crtl->calls_eh_return || crtl->saves_all_registers)
    return "the function is part of an unwinder";
  if (cfun->can_throw_non_call_exceptions)
    return "any instruction may throw (-fnon-call-exceptions)";
  if (lookup_attribute ("naked", DECL_ATTRIBUTES (current_function_decl)))
    return "the function is naked";
  return context ().has_far_branches
             ? "a branch may be too far for one instruction"
             : nullptr;
}

/* Why S may not run on the current function, or null.  */
const char *
reason_to_stand_aside (const stage &s)
{
  if (s.needs == must_run)
    return nullptr;
  if (!state.obstacle)
    state.obstacle = machine ().unmeasurable_function ();
  if (s.works_on == form::rtl && !std::exchange (state.is_measured, true))
    measure_function ();
  const char *reason
      = machine ().unsupported_function (s.needs & any_encoding);
  if (!reason)
    reason = *state.obstacle;
  if (!reason && (s.needs & plain_flow) == plain_flow)
    reason = unusual_control_flow ();
  if (!reason && (s.needs & one_section) == one_section
      && crtl->has_bb_partition)
    reason = "the function has a cold part in another section";
  return reason;
}

/* The first of the passes of S that is on for the current function, or null.
   A stage on the call graph asks about each function for itself.  */
const char *
pass_of (const stage &s)
{
  for (const char *pass : s.passes)
    if (pass_enabled (pass, s.works_on == form::ipa ? NULL_TREE : cfun->decl))
      return pass;
  return nullptr;
}

void
run_stage (const stage &s, const char *row)
{
  /* Before inlining, functions take turns.  */
  bool is_early = symtab->state < EXPANSION;
  const char *pass = pass_of (s);
  remarking_scope remarking (pass);
  if (const char *reason = reason_to_stand_aside (s))
    {
      if (!is_early && state.excused.insert (pass).second)
        missed ({}, 0, "not run: %s", reason);
    }
  /* Once "bisect" allows no more changes, GCC's own passes must run.  */
  else if (s.needs == must_run || !s.gcc_pass
           || options ().bisect != changes_made ())
    {
      if (g_timer)
        g_timer->push_client_item (row);
      std::optional<automaton_scope> automaton;
      if (s.works_on == form::rtl)
        automaton.emplace ();
      if (!is_early)
        open_budget ();
      if (remarks_wanted () && s.works_on != form::ipa)
        note_counted_loops ();
      budget_scope budget;
      state.gcc_pass = s.gcc_pass;
      s.run ();
      state.gcc_pass = nullptr;
      if (g_timer)
        g_timer->pop_client_item ();
    }
  file_remarks ();
  if (s.works_on == form::ipa)
    context () = {};
  else if (is_early)
    reset_function ();
}

template <typename Base> class stage_pass final : public Base
{
public:
  template <typename... More>
  stage_pass (const stage &what, const pass_data &data, More... more)
      : Base (data, g, more...), m_stage (what)
  {
  }

  bool
  gate (function *) override
  {
    return pass_of (m_stage);
  }

  unsigned
  execute (function *) override
  {
    run_stage (m_stage, this->name);
    return m_stage.works_on == form::rtl ? TODO_df_finish : 0;
  }

private:
  const stage &m_stage;
};

/* The pass for S, and the prefix of its dump's name.  */
std::pair<opt_pass *, std::string>
make_pass (const stage &s)
{
  pass_data data = { RTL_PASS,
                     xasprintf ("tailor-%s", s.name),
                     OPTGROUP_OTHER,
                     TV_PLUGIN_RUN,
                     0,
                     0,
                     0,
                     0,
                     0 };
  if (s.works_on == form::rtl)
    return { new stage_pass<rtl_opt_pass> (s, data), "rtl-" };
  if (s.works_on == form::gimple)
    {
      data.type = GIMPLE_PASS;
      data.properties_required = PROP_cfg;
      return { new stage_pass<gimple_opt_pass> (s, data), "tree-" };
    }
  data.type = IPA_PASS;
  data.optinfo_flags = OPTGROUP_INLINE;
  return { new stage_pass<ipa_opt_pass_d> (s, data, nullptr, nullptr, nullptr,
                                           nullptr, nullptr, nullptr, 0,
                                           nullptr, nullptr),
           "ipa-" };
}

/* Add to ORDER the names of the passes in LIST, and of those within them.  */
void
list_passes (const opt_pass *list, std::vector<std::string_view> &order)
{
  for (; list; list = list->next)
    {
      order.emplace_back (list->name ? list->name : "");
      list_passes (list->sub, order);
    }
}

/* The target and other plugins add passes too, so this waits for them.  */
void
check_order ()
{
  std::vector<std::string_view> order;
  const gcc::pass_manager *manager = g->get_passes ();
  for (const opt_pass *list :
       { manager->all_small_ipa_passes, manager->all_regular_ipa_passes,
         manager->all_passes })
    list_passes (list, order);
  auto named = [] (std::string_view name) {
    return [name] (std::string_view pass) {
      return name == pass.substr (pass.rfind ("tailor-", 0) == 0 ? 7 : 0);
    };
  };
  for (const order_constraint &c : order_constraints)
    if (std::any_of (boost::find_if (order, named (c.later)), order.end (),
                     named (c.earlier)))
      fatal_error (UNKNOWN_LOCATION,
                   "tailor: %qs must run before %qs, as %s; this compiler or "
                   "another plugin has changed their order",
                   c.earlier, c.later, c.reason);
}

bool
any_may_run (const pass_names &names)
{
  return any_of (
      names, [] (const char *name) { return pass_enabled (name, NULL_TREE); });
}

} // namespace

function_context &
context ()
{
  static function_context current;
  return current;
}

void
skip_gcc_pass ()
{
  gcc_assert (state.gcc_pass);
  state.skipped.insert (state.gcc_pass);
}

bool
gcc_pass_is_skipped ()
{
  gcc_assert (state.gcc_pass);
  return state.skipped.count (state.gcc_pass);
}

void
after_gcc_pass (std::function<void ()> undo)
{
  gcc_assert (state.gcc_pass);
  state.steered.push_back ({ state.gcc_pass, std::move (undo) });
}

void
run_at (const char *plugin_name, plugin_event event, void (*run) ())
{
  register_callback (
      plugin_name, event,
      [] (void *, void *f) { reinterpret_cast<void (*) ()> (f) (); },
      reinterpret_cast<void *> (run));
}

void
register_stages (const char *plugin_name)
{
  for (const hook_override &row : hook_overrides)
    if (any_may_run (row.passes))
      machine ().override_hook (row.which, hook_answers);
  for (const event_handler &row : event_handlers)
    if (any_may_run (row.passes))
      run_at (plugin_name, row.event, row.run);
  run_at (plugin_name, PLUGIN_START_UNIT, check_order);
  run_at (plugin_name, PLUGIN_ALL_PASSES_END, [] {
    file_remarks ();
    reset_function ();
  });
  register_callback (
      plugin_name, PLUGIN_OVERRIDE_GATE,
      [] (void *runs, void *) {
        *static_cast<bool *> (runs) &= !skips_current_pass ();
      },
      nullptr);

  auto insert = [&] (opt_pass *pass, const char *before) {
    register_pass_info position = { pass, before, 1, PASS_POS_INSERT_BEFORE };
    register_callback (plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr,
                       &position);
  };
  if (options ().verify)
    insert (verify::make_final_pass (plugin_name), "final");
  for (const stage &s : stages)
    {
      auto [pass, prefix] = make_pass (s);
      bool checked = options ().verify && s.works_on == form::rtl;
      if (checked)
        insert (verify::make_recording_pass (s.passes[0], s.check), s.before);
      insert (pass, s.before);
      if (checked)
        insert (verify::make_values_pass (s.passes[0], s.check), s.before);
      if (any_of (s.passes, is_dumped))
        g->get_dumps ()->dump_switch_p ((prefix + pass->name).c_str ());
    }
}

} // namespace tailor
