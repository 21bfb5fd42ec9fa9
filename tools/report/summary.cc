/* Summing up a build.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "summary.h"
#include "advice.h"
#include "figures.h"

#include <cstdio>

namespace tailor::report
{

namespace
{

std::string
counted (size_t count, const std::string &noun)
{
  return std::to_string (count) + " " + noun + (count == 1 ? "" : "s");
}

std::string
short_name (const place &where)
{
  return std::filesystem::path (where.file).filename ().string () + ":"
         + std::to_string (where.line);
}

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

/* How many calls of F the figures are for.  */
double
weight (const function &f)
{
  return f.calls.value_or (1);
}

using ranking = std::vector<std::pair<double, row>>;

/* A table of the TOP rows of ALL, by their numbers.  */
table
ranked (std::vector<std::string> headings, ranking all, size_t top)
{
  std::stable_sort (all.begin (), all.end (),
                    [] (auto &a, auto &b) { return a.first > b.first; });
  table result = { std::move (headings) };
  for (size_t i = 0; i < std::min (top, all.size ()); ++i)
    result.rows.push_back (std::move (all[i].second));
  result.more = all.size () - result.rows.size ();
  return result;
}

struct tally
{
  double cycles = 0;
  int count = 0;

  void
  add (const function &f, const remark &r)
  {
    cycles += weight (f) * r.cycles;
    count += r.count;
  }

  ranking::value_type
  as_row (const std::string &subject, int function = -1) const
  {
    return { cycles,
             { { cycles != 0 ? figure (cycles, 1) : "-", figure (count),
                 subject },
               function } };
  }
};

tally
gain_of (const function &f)
{
  tally sum;
  for (const remark &r : f.remarks)
    if (r.applied)
      sum.add (f, r);
  return sum;
}

table
gain_by_pass (const build &b)
{
  std::map<std::string, tally> sums;
  for (const function &f : b.functions)
    for (const remark &r : f.remarks)
      if (r.applied)
        sums[r.pass].add (f, r);
  ranking rows;
  for (const auto &[pass, sum] : sums)
    rows.push_back (sum.as_row (pass));
  return ranked ({ "cycles", "changes", "Gain by pass" }, rows, rows.size ());
}

table
gain_by_function (const build &b, size_t top)
{
  ranking rows;
  for (const function &f : b.functions)
    if (tally sum = gain_of (f); sum.count)
      rows.push_back (sum.as_row (f.name + " (" + short_name (f.where) + ")",
                                  int (&f - b.functions.data ())));
  return ranked ({ "cycles", "changes", "Gain by function" }, rows, top);
}

/* Whether R only says that another pass took the chance.  */
bool
is_lost_to_better (const remark &r)
{
  return r.message.find ("pays more") != std::string::npos;
}

/* A line that was inlined into several functions has one row, which leads to
   the function where it costs most.  */
table
missed_chances (const build &b, size_t top)
{
  struct chance
  {
    tally sum;
    double most = -1;
    int function = -1;
  };
  std::map<std::pair<std::string, std::string>, chance> chances;
  for (const function &f : b.functions)
    for (const remark &r : f.remarks)
      if (!r.applied && !is_lost_to_better (r))
        {
          chance &c = chances[{ short_name (r.where) + ": " + r.pass + ": "
                                    + r.message,
                                r.where.file }];
          c.sum.add (f, r);
          if (weight (f) * r.cycles > c.most)
            {
              c.most = weight (f) * r.cycles;
              c.function = int (&f - b.functions.data ());
            }
        }
  ranking rows;
  for (const auto &[key, c] : chances)
    {
      rows.push_back (c.sum.as_row (key.first, c.function));
      rows.back ().second.advice = advice_for (key.first);
    }
  return ranked ({ "cycles", "places", "Missed chances" }, rows, top);
}

/* Those that do not fit come first, and those with no MaxLive last.  */
table
hungriest_nests (const build &b, size_t top)
{
  constexpr double misfit = 1e6;
  ranking rows;
  for (const function &f : b.functions)
    for (const loop &l : f.loops)
      if (!l.note.empty ())
        {
          auto live
              = [&] (int count) { return l.scheduled ? figure (count) : "-"; };
          rows.push_back ({ l.scheduled ? l.max_live_int + l.max_live_fp
                                              + (l.fits ? 0 : misfit)
                                        : -1,
                            { { live (l.max_live_int), live (l.max_live_fp),
                                short_name (l.where) + ": " + f.name + ": "
                                    + abridged (l.note) },
                              int (&f - b.functions.data ()),
                              advice_for (abridged (l.note)) } });
        }
  return ranked ({ "int", "fp", "MaxLive by nest" }, rows, top);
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

std::string
headline (const build &b)
{
  bool profiled = std::any_of (b.functions.begin (), b.functions.end (),
                               [] (const function &f) { return f.calls; });
  return counted (b.units, "unit") + ", "
         + counted (b.functions.size (), "function") + ".  "
         + (b.functions.empty () ? "Passes run at -O2 and above; with -flto, "
                                   "the link needs tailor's flags too."
            : profiled
                ? "Cycles are estimates, for the calls in the profile."
                : "Cycles are estimates, for one call of each function.");
}

} // namespace

summary
summarise (const build &b, size_t top)
{
  summary result = { headline (b), {}, {} };
  for (const table &t :
       { gain_by_pass (b), gain_by_function (b, top), missed_chances (b, top),
         hungriest_nests (b, top), max_live_by_depth (b),
         max_live_by_level (b), share_that_fits (b), alias_precision (b),
         bundle_sizes (b), difference_costs (b) })
    if (!t.rows.empty ())
      result.tables.push_back (t);
  for (const function &f : b.functions)
    result.gains.push_back (gain_of (f).cycles);
  return result;
}

} // namespace tailor::report
