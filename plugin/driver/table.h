/* The tables of all that tailor adds to GCC or changes in it.  They drive
   registration, arguments and help.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/target/machine.h"
#include "tailor/verify/verify.h"

namespace tailor
{

enum class pass_kind
{
  speed,    /* On at -O2 and above, where the target gains.  */
  optional, /* Changes code, on request.  */
  report,   /* Changes nothing; "report=" turns it on.  */
  safeguard /* On just if some pass that changes code is.  */
};

/* A transformation or a study, as users name it.  */
struct pass_description
{
  const char *name;
  /* A name for it and others together, or null.  */
  const char *group;
  pass_kind kind;
  const char *job;
  /* A pass that is on whenever this is, or null.  */
  const char *needs = nullptr;
};

using pass_names = std::vector<const char *>;

enum class form
{
  ipa,
  gimple,
  rtl
};

/* What a stage asks of a function.  The driver says why if it is not so.  */
enum gate : unsigned
{
  /* Nothing: it finishes what another began, or keeps a promise.  */
  must_run = 0,
  /* The target supports the function, and it is not too large.  */
  supported = 1,
  /* Also, control enters and leaves by ordinary means.  */
  plain_flow = supported | 2,
  /* Also, it has no cold part in another section.  */
  one_section = plain_flow | 4,
  /* With any of those: the code may be in a compressed instruction set.  */
  any_encoding = 8
};

/* One run over each function, or over the call graph.  */
struct stage
{
  const char *name;
  /* It runs if any of these is on.  Remarks go under the first such.  */
  pass_names passes;
  form works_on;
  /* The pass of GCC's that it runs just before.  */
  const char *before;
  void (*run) ();
  /* Of gate.  */
  unsigned needs;
  verify::method check = verify::method::paths;
  /* The pass of GCC's that it may skip or steer, or null.  */
  const char *gcc_pass = nullptr;
};

/* Two stages or passes of GCC's whose order matters.  */
struct order_constraint
{
  const char *earlier, *later, *reason;
};

/* An override of GCC's target hooks, and the passes that need it.  */
struct hook_override
{
  target_hook which;
  pass_names passes;
};

/* What runs at one of GCC's plugin events, if any of PASSES may be on.  */
struct event_handler
{
  plugin_event event;
  void (*run) ();
  pass_names passes;
};

/* An argument that tunes a pass: "-fplugin-arg-tailor-NAME=VALUE".  */
struct parameter
{
  const char *name;
  /* The range of a number; equal for a value that is text.  */
  long least, most;
  const char *meaning;
};

extern const std::vector<pass_description> passes;
/* In running order.  */
extern const std::vector<stage> stages;
extern const std::vector<order_constraint> order_constraints;
extern const std::vector<hook_override> hook_overrides;
extern const hook_questions hook_answers;
extern const std::vector<event_handler> event_handlers;
extern const std::vector<parameter> parameters;

/* Give each row its place in GCC.  */
void register_stages (const char *plugin_name);

/* Have GCC call RUN at each EVENT.  */
void run_at (const char *plugin_name, plugin_event event, void (*run) ());

} // namespace tailor
