/* ssp: report the registers that each loop nest would need if it were
   software-pipelined at each of its levels.  No code changes.

   For every loop, the nest from that loop inwards is modulo-scheduled as one
   multi-level kernel, and MaxLive is found in closed form.  While it exceeds
   the registers, the interval is raised.  Of the levels around each innermost
   loop, the one with the fewest cycles that fits is selected.  doc/ssp.md has
   the method and the report's fields.

   It runs on pseudo registers, after combine.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/report/report.h"

#include "nest-graph.h"
#include "tailor/driver/arguments.h"
#include "tailor/cost/prices.h"

#include "langhooks.h"

namespace tailor
{

namespace
{

using nlohmann::json;

/* The trip count taken for an unknown one, to rank the levels.  */
constexpr uint64_t assumed_trips = 100;
/* How often the interval is raised, by an eighth, to save registers.  */
constexpr size_t max_attempts = 12;
constexpr int max_interval = 4096;

/* The machine that the report is about.  */
struct machine_model
{
  int width = options ().number ("ssp-issue-width").value_or (issue_width ());
  register_counts registers = available_registers ();

  machine_model ()
  {
    int &integer = registers[int_file];
    int &floating = registers[fp_file];
    integer = options ().number ("ssp-int-registers").value_or (integer);
    floating = options ().number ("ssp-fp-registers").value_or (floating);
  }
};

/* A schedule at one interval.  */
struct attempt
{
  modulo_schedule schedule;
  register_counts max_live, olp, iles;
  bool fits = true;
};

/* The nest from one loop inwards.  */
struct candidate
{
  nest_graph nest;
  location_t location;
  int resource_bound = 0;
  int recurrence_bound = 0;
  /* By rising interval.  The last is the one that is reported.  */
  std::vector<attempt> attempts;
  cycle_total cycles;
  bool selected = false;

  bool
  fits () const
  {
    return !attempts.empty () && attempts.back ().fits;
  }
};

attempt
measure (const nest_graph &nest, modulo_schedule schedule,
         const machine_model &model)
{
  for (size_t k = 0; k < nest.extents.size (); k++)
    schedule.shape.levels[k].trips = known_trips (nest.extents[k]);
  attempt result{ std::move (schedule), {}, {}, {} };
  for (register_file file : register_files)
    {
      fat_cover cover = compute_fat_cover (result.schedule.shape,
                                           nest.timed (result.schedule, file));
      result.olp[file] = cover.olp;
      result.iles[file] = cover.iles;
      result.max_live[file] = cover.max_live ();
      result.fits &= cover.max_live () <= model.registers[file];
    }
  return result;
}

/* Schedule LEVEL at rising intervals until it fits MODEL.  If it never does,
   keep only the first schedule.  */
void
schedule_level (candidate &level, const machine_model &model)
{
  dependence_graph &graph = level.nest.graph;
  set_issue_width (graph, model.width);
  level.resource_bound = resource_bound (graph);
  level.recurrence_bound = recurrence_bound (graph);
  int interval = std::max (level.resource_bound, level.recurrence_bound);
  while (!level.fits () && level.attempts.size () < max_attempts)
    {
      auto schedule = schedule_from (graph, interval, max_interval);
      if (!schedule)
        break;
      if (options ().verify)
        if (std::string fault = check_schedule (graph, *schedule);
            !fault.empty ())
          error_at (level.location, "tailor: bad schedule: %s",
                    fault.c_str ());
      interval = schedule->shape.interval * 9 / 8 + 1;
      level.attempts.push_back (measure (level.nest, *schedule, model));
    }
  if (level.attempts.empty ())
    level.nest.refusal = "no schedule was found";
  else if (!level.fits ())
    level.attempts.resize (1);
}

candidate
try_level (const loop_scope &loops, class loop *loop, class loop *innermost,
           evolution &values, const machine_model &model)
{
  candidate level;
  level.nest = build_nest_graph (loops, loop, innermost, values);
  level.location = loops.where (loop).location ();
  if (level.nest.refusal.empty ())
    schedule_level (level, model);
  if (!level.nest.refusal.empty ())
    return level;

  std::vector<std::optional<uint64_t>> enclosing;
  for (loop = loop_outer (loop); loop_outer (loop); loop = loop_outer (loop))
    enclosing.push_back (known_trips (extent_of (loops, loop, values)));
  level.cycles = total_cycles (level.attempts.back ().schedule.shape,
                               enclosing, assumed_trips);
  return level;
}

/* The most profitable of LEVELS, which are innermost first, or null.  */
candidate *
select_level (std::vector<candidate> &levels)
{
  candidate *best = nullptr;
  for (candidate &level : levels)
    if (!level.attempts.empty ()
        && (!best || level.fits () > best->fits ()
            || (level.fits () == best->fits ()
                && level.cycles < best->cycles)))
      best = &level;
  return best;
}

/* Add the problem and its solution to ENTRY, so that they can be checked.  */
void
describe_kernel (json &entry, const nest_graph &nest,
                 const modulo_schedule &schedule)
{
  for (const kernel_level &level : schedule.shape.levels)
    entry["levels"].push_back (
        { { "first_stage", level.first_stage },
          { "last_stage", level.last_stage },
          { "trips", level.trips ? json (*level.trips) : json () } });

  for (const char *list : { "values", "operations", "dependences" })
    entry[list] = json::array ();
  for (register_file file : register_files)
    for (const kernel_variable &variable : nest.timed (schedule, file))
      {
        json uses = json::array ();
        for (kernel_use use : variable.uses)
          uses.push_back ({ use.time, use.omega });
        entry["values"].push_back (
            { { "class", file == fp_file ? "fp" : "int" },
              { "defs", variable.defs },
              { "uses", uses } });
      }

  entry["resources"] = nest.graph.capacities;
  for (int op = 0; op < nest.graph.size (); op++)
    {
      json needs = json::array ();
      for (reservation use : nest.graph.operations[op].reservations)
        needs.push_back ({ use.resource, use.amount, use.cycles });
      int code = recog_memoized (nest.insns[op]);
      entry["operations"].push_back (
          { { "insn", code < 0 ? "?" : get_insn_name (code) },
            { "line", LOCATION_LINE (place (nest.insns[op]).location ()) },
            { "time", schedule.times[op] },
            { "segment", nest.graph.operations[op].segment },
            { "reserves", needs } });
    }
  for (const dependence &edge : nest.graph.dependences)
    entry["dependences"].push_back (
        { edge.from, edge.to, edge.latency, edge.distance, edge.inner_level });
}

json
describe (const candidate &level)
{
  const nest_graph &nest = level.nest;
  expanded_location source = expand_location (level.location);
  json entry
      = { { "function", lang_hooks.decl_printable_name (cfun->decl, 1) },
          { "file", source.file ? source.file : "" },
          { "line", source.line },
          { "level", loop_depth (nest.loops[0]) },
          { "depth", nest.loops.size () },
          { "innermost", !nest.loops[0]->inner },
          { "selected", level.selected },
          { "may_overlap", nest.overlaps } };
  if (level.attempts.empty ())
    {
      entry["reason"] = nest.refusal;
      return entry;
    }

  const attempt &kept = level.attempts.back ();
  entry.update ({ { "ii", kept.schedule.shape.interval },
                  { "res_mii", level.resource_bound },
                  { "rec_mii", level.recurrence_bound },
                  { "max_live", by_file (kept.max_live) },
                  { "fat_cover_olp", by_file (kept.olp) },
                  { "fat_cover_iles", by_file (kept.iles) },
                  { "invariants", by_file (nest.invariants) },
                  { "fits", kept.fits },
                  { "cycles", level.cycles.digits } });
  for (const attempt &tried : level.attempts)
    entry["trade_off"].push_back (
        { { "ii", tried.schedule.shape.interval },
          { "max_live", by_file (tried.max_live) } });
  describe_kernel (entry, nest, kept.schedule);
  return entry;
}

std::string
summary (const attempt &tried)
{
  return "II " + std::to_string (tried.schedule.shape.interval) + ", MaxLive "
         + std::to_string (tried.max_live[int_file]) + " int and "
         + std::to_string (tried.max_live[fp_file]) + " fp";
}

/* One line about the nest whose LEVELS were tried.  */
std::string
note (const std::vector<candidate> &levels, const candidate *best)
{
  std::string text = "nest of depth " + std::to_string (levels.size ());
  auto name = [] (const candidate &level) {
    return "level " + std::to_string (loop_depth (level.nest.loops[0]));
  };
  if (best)
    {
      text += ": " + name (*best) + " selected, "
              + summary (best->attempts.back ());
      if (best->attempts.size () > 1)
        text += " (raised from " + summary (best->attempts[0]) + ")";
      if (!best->fits ())
        text += ", which does not fit";
      for (const auto &[a, b] : best->nest.overlaps)
        text.append ("; ").append (a).append (" and ").append (b).append (
            " may overlap");
    }
  auto refused = boost::find_if (
      levels, [] (const candidate &level) { return level.attempts.empty (); });
  if (refused != levels.end ())
    text += "; " + name (*refused) + " refused: " + refused->nest.refusal;
  return text;
}

/* Count a nest of DEPTH in the unit's summary.  It would fit if its outermost
   schedulable level, of LEVELS, does so at its first interval.  */
void
tally (json &report, const machine_model &model,
       const std::vector<candidate> &levels, const candidate *best)
{
  json &ssp = report["ssp"];
  ssp["machine"] = { { "issue_width", model.width },
                     { "registers", by_file (model.registers) } };
  json &row = ssp["by_depth"][std::to_string (levels.size ())];
  auto outermost = std::find_if (
      levels.rbegin (), levels.rend (),
      [] (const candidate &level) { return !level.attempts.empty (); });
  auto count = [&] (const char *key, bool holds) {
    row[key] = (row.contains (key) ? row[key].get<int> () : 0) + holds;
  };
  count ("nests", true);
  count ("scheduled", best);
  count ("fit", best && best->fits ());
  count ("fit_at_full_rate", best && outermost->attempts[0].fits);
}

} // namespace

void
ssp ()
{
  loop_scope loops;
  std::vector<class loop *> innermost = loops.innermost ();
  boost::remove_erase_if (
      innermost, [&] (class loop *loop) { return only_skips (loops, loop); });
  if (innermost.empty ())
    return;
  calculate_dominance_info (CDI_DOMINATORS);
  evolution values (loops, current_loops->tree_root,
                    evolution::past_exits::supposed);
  machine_model model;

  for (class loop *last : innermost)
    {
      std::vector<candidate> levels;
      for (class loop *loop = last; loop_outer (loop);
           loop = loop_outer (loop))
        levels.push_back (try_level (loops, loop, last, values, model));
      candidate *best = select_level (levels);
      if (best)
        best->selected = true;

      json *report = unit_report ();
      if (!report)
        {
          inform ((best ? *best : levels[0]).location, "tailor: ssp: %s",
                  note (levels, best).c_str ());
          continue;
        }
      tally (*report, model, levels, best);
      for (auto level = levels.rbegin (); level != levels.rend (); ++level)
        {
          json entry = describe (*level);
          if (&*level == (best ? best : &levels[0]))
            entry["note"] = note (levels, best);
          (*report)["loop_nests"].push_back (entry);
        }
    }
}

} // namespace tailor
