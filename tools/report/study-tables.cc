/* The tables of the studies, but for those of nest-tables.cc.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "advice.h"
#include "summary.h"
#include "tailor/core/wording.h"

namespace tailor::report
{

namespace
{

/* NOTE without those of its last clauses that would fill the screen.  */
std::string
abridged (const std::string &note)
{
  constexpr size_t longest = 120;
  size_t cut = note.rfind ("; ", longest);
  return note.size () <= longest || cut == std::string::npos
             ? note
             : note.substr (0, cut) + "; ...";
}

} // namespace

/* Those that do not fit come first, and those with no MaxLive last.  */
table
hungriest_nests (const build &b)
{
  constexpr double misfit = 1e6;
  ranking rows;
  for (const function &f : b.functions)
    for (const loop &l : f.loops)
      if (!l.note.empty ())
        {
          auto live
              = [&] (int count) { return l.scheduled ? figure (count) : "-"; };
          rows.push_back (
              { l.scheduled
                    ? l.max_live_int + l.max_live_fp + (l.fits ? 0 : misfit)
                    : -1,
                { { live (l.max_live_int), live (l.max_live_fp),
                    short_name (l.where) + ": " + f.name + ": "
                        + abridged (l.note) },
                  index_of (f, b),
                  advice_for (abridged (l.note), f.calls.has_value ()),
                  l.where } });
        }
  return ranked ({ "int", "fp", "MaxLive by nest" }, rows);
}

table
interleaved_nests (const build &b)
{
  table result = {
    { "lanes", "MaxLive", "used", "predicted", "measured",
      "Interleaved nests: int+fp registers, and cycles an inner iteration" }
  };
  auto both = [] (const std::map<std::string, int> &counts) {
    return std::to_string (counts.at ("int")) + "+"
           + std::to_string (counts.at ("fp"));
  };
  for (const function &f : b.functions)
    for (const interleaved_nest &nest : f.interleaved)
      {
        double iterations = nest.lanes * nest.copies;
        place where = { f.where.file, nest.line };
        result.rows.push_back (
            { { std::to_string (nest.lanes), both (nest.max_live),
                both (nest.registers), figure (nest.cycles / iterations, 1),
                nest.measured ? figure (*nest.measured / iterations, 1) : "-",
                f.name + ", line " + std::to_string (nest.line) },
              index_of (f, b),
              "",
              where });
      }
  return result;
}

table
alias_precision (const build &b)
{
  counters sums;
  double all = 0;
  for (const function &f : b.functions)
    for (const auto &[answer, count] : f.alias)
      {
        sums[answer] += count;
        all += count;
      }
  table result = { { "queries", "answered", "proved", "Alias precision" } };
  if (all > 0)
    result.rows.push_back (
        { { figure (all), percent (all - sums["unknown"], all),
            percent (sums["dependent"] + sums["independent"], all),
            "pairs of hot accesses" } });
  return result;
}

table
bundle_sizes (const build &b)
{
  std::map<double, counters> by_slots;
  for (const function &f : b.functions)
    if (f.bundles.count ("slots"))
      for (const auto &[key, count] : f.bundles)
        by_slots[f.bundles.at ("slots")][key] += count;
  table result = { { "bytes", "bits/op", "Size in VLIW bundles" } };
  for (auto &[slots, sums] : by_slots)
    for (auto [key, name] : { std::pair ("uncompressed_bits", "uncompressed"),
                              std::pair ("mask_bits", "with masks"),
                              std::pair ("template_bits", "with templates") })
      if (sums["operations"] > 0)
        result.rows.push_back ({ { figure (sums[key] / 8),
                                   figure (sums[key] / sums["operations"], 1),
                                   figure (slots) + " slots, " + name } });
  return result;
}

/* diffenc gives its figures only in its remarks.  */
table
difference_costs (const build &b)
{
  double before = 0, after = 0;
  size_t functions = 0;
  for (const function &f : b.functions)
    for (const remark &r : f.remarks)
      if (double from, to;
          r.pass == "diffenc"
          && sscanf (r.message.c_str (),
                     "%*[^:]: the cost falls from %lf to %lf", &from, &to)
                 == 2)
        {
          before += from;
          after += to;
          ++functions;
        }
  table result = { { "before", "after", "Differential encoding" } };
  if (functions)
    result.rows.push_back (
        { { figure (before), figure (after),
            "repairs and copies, in the " + counted (functions, "function")
                + " that diffenc renumbered" } });
  return result;
}

} // namespace tailor::report
