/* A loop and the loops within it as one scheduling problem.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/loops/loop-memory.h"
#include "tailor/core/distance.h"
#include "tailor/core/max-live.h"
#include "tailor/cost/resources.h"

namespace tailor
{

/* A web of definitions and uses.  It names operations in place of times.  */
struct nest_variable
{
  machine_mode mode;
  kernel_variable ops;
};

struct nest_graph
{
  /* Why the outermost loop cannot be pipelined.  If this is not empty, the
     rest may be incomplete.  */
  std::string refusal;
  /* The loops, outermost first, and their extents.  */
  std::vector<class loop *> loops;
  std::vector<level_extent> extents;
  std::vector<rtx_insn *> insns;
  dependence_graph graph;
  std::vector<nest_variable> variables;
  /* The registers that the nest reads and never writes.  */
  register_counts invariants = {};
  /* The pointers that are taken to overlap because they might.  */
  std::set<std::pair<std::string, std::string>> overlaps;

  /* The variables of FILE under SCHEDULE, once for each register that each
     takes.  */
  std::vector<kernel_variable> timed (const modulo_schedule &schedule,
                                      register_file file) const;
};

/* The problem whose levels go from LOOP down to INNERMOST.  VALUES covers the
   function.  */
nest_graph build_nest_graph (const loop_scope &loops, class loop *loop,
                             class loop *innermost, evolution &values);

/* Whether LOOP does no work, but is what GCC makes of the iterations in which
   an inner loop runs no trip.  */
bool only_skips (const loop_scope &loops, const class loop *loop);

/* What is known of LOOP's trip count.  */
level_extent extent_of (const loop_scope &loops, class loop *loop,
                        evolution &values);

/* EXTENT's trip count, if it is a constant.  */
std::optional<uint64_t> known_trips (const level_extent &extent);

/* The array or pointer through which ACCESS goes, as the source names it.  */
std::string source_name (const loop_access &access);

} // namespace tailor
