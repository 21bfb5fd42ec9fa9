/* The tables of measured cycles.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/changes.h"
#include "summary.h"

#include <numeric>

namespace tailor::report
{

namespace
{

std::vector<std::string>
headings (const build &b, const std::string &subject)
{
  if (b.stock_run)
    return { "stock", "cycles", "share", "gain", subject };
  return { "cycles", "share", subject };
}

/* The cells under those headings, for what took BEFORE cycles in stock code
   and takes AFTER of the TOTAL now.  */
std::vector<std::string>
cells (const build &b, double before, double after, double total,
       const std::string &subject)
{
  if (b.stock_run)
    return { figure (before), figure (after), percent (after, total),
             figure (before - after), subject };
  return { figure (after), percent (after, total), subject };
}

} // namespace

std::string
chief_causes (const cycle_counts &cycles)
{
  /* Those with less than this part of the cycles are left out.  */
  constexpr uint64_t least_part = 10;
  std::array<size_t, cause_count> order;
  std::iota (order.begin (), order.end (), 0);
  std::stable_sort (order.begin (), order.end (), [&] (size_t a, size_t b) {
    return cycles.by_cause[a] > cycles.by_cause[b];
  });
  std::string text;
  for (size_t i : order)
    if (uint64_t part = cycles.by_cause[i];
        part && part * least_part >= cycles.cycles ())
      text += (text.empty () ? "" : ", ") + std::string (cause_names[i].key)
              + " " + figure (100 * double (part) / double (cycles.cycles ()))
              + "%";
  return text;
}

table
cycles_by_cause (const build &b)
{
  cycle_counts after = b.run->total (),
               before = b.stock_run ? b.stock_run->total () : cycle_counts ();
  table result = { headings (b, "Measured by cause") };
  for (size_t i = 0; i < cause_count; ++i)
    if (before.by_cause[i] || after.by_cause[i])
      result.rows.push_back ({ cells (
          b, double (before.by_cause[i]), double (after.by_cause[i]),
          double (after.cycles ()),
          cause_names[i].key + std::string (": ") + cause_names[i].title) });
  return result;
}

/* The row of a function and its clones leads to the one that took longest.  */
table
cycles_by_function (const build &b)
{
  std::map<std::string, const function *> busiest;
  for (const function &f : b.functions)
    if (const function *&best = busiest[origin_of (f.symbol)];
        !best || f.measured.cycles () > best->measured.cycles ())
      best = &f;

  double total = double (b.run->total ().cycles ());
  const profile none;
  ranking rows;
  for (const function_change &change :
       function_changes (b.stock_run ? *b.stock_run : none, *b.run))
    {
      const function *f = busiest[change.name];
      double before = double (change.before.cycles ()),
             after = double (change.after.cycles ());
      std::string name
          = readable (change.name)
            + (f ? " (" + short_name (f->where) + ")" : " (in no report)");
      rows.push_back ({ after,
                        { cells (b, before, after, total, name),
                          f ? index_of (*f, b) : -1 } });
    }
  return ranked (headings (b, "Measured by function"), rows);
}

/* A line that was inlined into several functions has a row for each.  */
table
cycles_by_line (const build &b)
{
  double total = double (b.run->total ().cycles ());
  ranking rows;
  for (const function &f : b.functions)
    for (const auto &[where, counts] : f.lines)
      {
        double cycles = double (counts.cycles ());
        rows.push_back ({ cycles,
                          { { figure (cycles), percent (cycles, total),
                              short_name (where) + ", in " + f.name + ": "
                                  + chief_causes (counts) },
                            index_of (f, b),
                            "",
                            where } });
      }
  return ranked ({ "cycles", "share", "Measured by line" }, rows);
}

} // namespace tailor::report
