/* Summing up a build: the estimated gains, and the missed chances.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "summary.h"
#include "advice.h"
#include "tailor/core/wording.h"

namespace tailor::report
{

namespace
{

/* The cycles of R, for as many calls of F as the figures are for.  */
double
estimate (const function &f, const remark &r)
{
  return f.calls.value_or (1) * r.cycles;
}

std::string
cycles_or_dash (double cycles, int decimals)
{
  return cycles != 0 ? figure (cycles, decimals) : "-";
}

/* Some changes, and which part of tailor made them.  */
struct tally
{
  double cycles = 0;
  int count = 0;
  std::map<std::string, std::pair<double, int>> parts;

  void
  add (const function &f, const remark &r, const std::string &part)
  {
    cycles += estimate (f, r);
    count += r.count;
    parts[part].first += estimate (f, r);
    parts[part].second += r.count;
  }

  const std::string &
  chief_part () const
  {
    return std::max_element (
               parts.begin (), parts.end (),
               [] (auto &a, auto &b) { return a.second < b.second; })
        ->first;
  }

  ranking::value_type
  as_row (double total, const std::string &subject, int function = -1) const
  {
    return { cycles,
             { { cycles_or_dash (cycles, 1),
                 cycles != 0 && total > 0 ? percent (cycles, total) : "-",
                 figure (count), subject },
               function } };
  }
};

tally
gain_of (const function &f)
{
  tally sum;
  for (const remark &r : f.remarks)
    if (r.applied)
      sum.add (f, r, r.pass);
  return sum;
}

/* A group of passes is described by the one that gains most.  */
table
gain_by_pass (const build &b, double total)
{
  std::map<std::string, tally> sums;
  for (const function &f : b.functions)
    for (const remark &r : f.remarks)
      if (r.applied)
        sums[r.pass].add (f, r, r.name);
  ranking rows;
  for (const auto &[pass, sum] : sums)
    {
      auto job = b.jobs.find (sum.chief_part ());
      rows.push_back (sum.as_row (
          total, job == b.jobs.end () ? pass : pass + ": " + job->second));
    }
  table result
      = ranked ({ "cycles", "share", "changes", "Gain by pass" }, rows);
  result.ranked = 0;
  return result;
}

table
gain_by_function (const build &b, double total)
{
  ranking rows;
  for (const function &f : b.functions)
    if (tally sum = gain_of (f); sum.count)
      rows.push_back (sum.as_row (
          total,
          title (f) + (sum.cycles > 0 ? ", most by " + sum.chief_part () : ""),
          index_of (f, b)));
  return ranked ({ "cycles", "share", "changes", "Gain by function" }, rows);
}

/* Whether R only says that another pass took the chance.  */
bool
is_lost_to_better (const remark &r)
{
  return r.message.find ("pays more") != std::string::npos;
}

bool
has_lines (const build &b)
{
  return std::any_of (b.functions.begin (), b.functions.end (),
                      [] (const function &f) { return !f.lines.empty (); });
}

/* The cycles by which the missed chance R of F is ranked.  */
double
stake (const build &b, const function &f, const remark &r)
{
  if (!b.run)
    return estimate (f, r);
  if (f.lines.empty ())
    return double (f.measured.cycles ());
  auto line = f.lines.find (r.where);
  return line == f.lines.end () ? 0 : double (line->second.cycles ());
}

/* A line that was inlined into several functions has one row, which leads to
   the function where it costs most.  */
table
missed_chances (const build &b)
{
  struct chance
  {
    double cycles = 0, most = -1;
    int count = 0;
    const function *owner = nullptr;
  };
  std::map<std::pair<std::string, place>, chance> chances;
  for (const function &f : b.functions)
    for (const remark &r : f.remarks)
      if (!r.applied && !is_lost_to_better (r))
        {
          chance &c = chances[{ short_name (r.where) + ": " + r.pass + ": "
                                    + r.message,
                                r.where }];
          double cycles = stake (b, f, r);
          c.cycles += cycles;
          c.count += r.count;
          if (cycles > c.most)
            {
              c.most = cycles;
              c.owner = &f;
            }
        }
  ranking rows;
  for (const auto &[key, c] : chances)
    if (!b.run || c.cycles > 0)
      rows.push_back ({ c.cycles,
                        { { cycles_or_dash (c.cycles, b.run ? 0 : 1),
                            figure (c.count), key.first },
                          index_of (*c.owner, b),
                          advice_for (key.first, c.owner->calls.has_value ()),
                          key.second } });
  return ranked (
      { "cycles", "places",
        !b.run ? "Missed chances"
        : has_lines (b)
            ? "Missed chances, with the cycles of their lines"
            : "Missed chances, with the cycles of their functions" },
      rows);
}

/* What the cycles in the tables are.  */
std::string
meaning (const build &b)
{
  if (b.functions.empty ())
    return "Passes run at -O2 and above; with -flto, the link needs tailor's "
           "flags too.";
  if (!b.run)
    return std::any_of (b.functions.begin (), b.functions.end (),
                        [] (const function &f) { return f.calls; })
               ? "Cycles are estimates, for the calls in the profile."
               : "Cycles are guesses, for one call of each function.\n"
                 "The hot code may not come first: to rank by measured "
                 "cycles, use --run.";
  double cycles = double (b.run->total ().cycles ());
  std::string text = "The run took " + figure (cycles) + " modelled cycles";
  if (b.stock_run)
    text += ", at "
            + figure (double (b.stock_run->total ().cycles ()) / cycles, 3)
            + " times the speed of stock code";
  return text
         + (has_lines (b)
                ? "."
                : ".\nFor the cycles of each line, compile with -g.");
}

} // namespace

summary
summarise (const build &b, size_t top, bool studies)
{
  summary result = { counted (b.units, "unit") + ", "
                         + counted (b.functions.size (), "function") + ".  "
                         + meaning (b),
                     {},
                     top,
                     {} };
  double total = 0;
  for (const function &f : b.functions)
    total += result.gains.emplace_back (gain_of (f).cycles);

  auto add = [&] (std::initializer_list<table> tables) {
    for (const table &t : tables)
      if (!t.rows.empty ())
        result.tables.push_back (t);
  };
  if (b.run)
    add ({ cycles_by_cause (b), cycles_by_function (b), cycles_by_line (b) });
  else
    add ({ gain_by_pass (b, total), gain_by_function (b, total) });
  add ({ missed_chances (b) });
  if (studies)
    add ({ hungriest_nests (b), max_live_by_depth (b), max_live_by_level (b),
           share_that_fits (b), interleaved_nests (b), alias_precision (b),
           bundle_sizes (b) });
  add ({ difference_costs (b) });
  return result;
}

} // namespace tailor::report
