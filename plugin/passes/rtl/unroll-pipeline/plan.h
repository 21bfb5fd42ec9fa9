/* Choosing between unrolling and pipelining a loop, and carrying the choice
   out.  The passes "unroll" and "pipeline" share this, and so decide together.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "body.h"
#include "tailor/core/loop-layout.h"

namespace tailor
{

enum class loop_method
{
  unroll,
  pipeline
};

/* Whether GCC's flags allow METHOD.  */
bool method_allowed (loop_method method);

struct loop_plan
{
  loop_layout layout;
  /* The stalls of the kernel, which pointer steps can fill.  */
  std::vector<int> stalls;
  overlap_checks checks;
  /* For a pipelined loop, its interval and the lower bound on its registers.
   */
  int interval = 0;
  register_counts max_live = {};
  /* The registers that the kernel really takes.  */
  register_counts demand = {};
  /* Cycles saved each time the loop is entered, and insns added.  */
  double gain = 0;
  int growth = 0;
  /* The gain less the price of the growth.  */
  double merit = 0;
  /* How often the kernel is expected to repeat, and the cycles of a pass.  */
  double passes = 1, pass_cycles = 0;
};

/* How many iterations BODY is taken to run, if it is entered ENTRIES times in
   each call.  */
double expected_trips (const loop_body &body, double entries);

/* The best plan by METHOD for so many TRIPS, or why there is none.  */
std::variant<loop_plan, std::string> plan_loop (const loop_body &body,
                                                double trips, double entries,
                                                loop_method method);

/* Emit BODY as PLAN says into PATH, and finish that.  Return whether the
   target can do it.  */
bool emit_plan (loop_body &body, const loop_plan &plan, guarded_path &path);

} // namespace tailor
