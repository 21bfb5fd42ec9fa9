/* Prints the summary of a run, and the comparison of two.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"

#include <algorithm>
#include <cinttypes>

namespace tailor::meter
{
namespace
{

void
print_share (FILE *out, const char *name, uint64_t cycles, uint64_t total)
{
  std::fprintf (out, "%12" PRIu64 " %6.2f  %s\n", cycles,
                100 * double (cycles) / double (total), name);
}

int64_t
difference (uint64_t before, uint64_t after)
{
  return int64_t (after - before);
}

void
print_change (FILE *out, const std::string &name, uint64_t before,
              uint64_t after, uint64_t total)
{
  int64_t change = difference (before, after);
  std::fprintf (out, "%12" PRIu64 " %12" PRIu64 " %+11" PRId64 " %+7.2f  %s\n",
                before, after, change, 100 * double (change) / double (total),
                name.c_str ());
}

struct function_change
{
  std::string name;
  cycle_counts before, after;

  int64_t
  size () const
  {
    return std::abs (difference (before.cycles (), after.cycles ()));
  }

  /* The key of the cause that changed most.  */
  std::string
  main_cause () const
  {
    auto change = [this] (size_t i) {
      return std::abs (difference (before.by_cause[i], after.by_cause[i]));
    };
    size_t best = 0;
    for (size_t i = 1; i < cause_count; i++)
      if (change (i) > change (best))
        best = i;
    return cause_names[best].key;
  }
};

/* The functions of either run, the most changed first.  Clones and split
   parts, whose names go on after a dot, count with their origin.  */
std::vector<function_change>
function_changes (const profile &before, const profile &after)
{
  std::map<std::string, function_change> by_name;
  auto entry = [&] (const function_profile &function) -> function_change & {
    const std::string &name = function.where.name;
    return by_name[name.substr (0, name.find ('.', 1))];
  };
  for (const function_profile &function : before.functions)
    entry (function).before += function.counts;
  for (const function_profile &function : after.functions)
    entry (function).after += function.counts;

  std::vector<function_change> changes;
  for (const auto &[name, change] : by_name)
    if (change.size () != 0)
      changes.push_back ({ name, change.before, change.after });
  std::stable_sort (
      changes.begin (), changes.end (),
      [] (const auto &a, const auto &b) { return a.size () > b.size (); });
  return changes;
}

}

void
print_summary (FILE *out, const profile &run, size_t top)
{
  auto heading = [out] (const char *subject) {
    std::fprintf (out, "\n%12s %6s  %s\n", "cycles", "%", subject);
  };
  const cycle_counts total = run.total ();
  std::fprintf (out, "%" PRIu64 " modelled cycles, %" PRIu64 " instructions\n",
                total.cycles (), total.instructions);
  heading ("cause");
  for (size_t i = 0; i < cause_count; i++)
    print_share (out, cause_names[i].title, total.by_cause[i],
                 total.cycles ());
  if (top > 0)
    heading ("function");
  for (size_t i = 0; i < std::min (top, run.functions.size ()); i++)
    print_share (out, run.functions[i].where.name.c_str (),
                 run.functions[i].counts.cycles (), total.cycles ());
}

void
print_comparison (FILE *out, const profile &before, const profile &after,
                  size_t top)
{
  auto heading = [out] (const char *subject) {
    std::fprintf (out, "\n%12s %12s %11s %7s  %s\n", "before", "after",
                  "change", "% all", subject);
  };
  const cycle_counts first = before.total (), second = after.total ();
  std::fprintf (out, "%" PRIu64 " -> %" PRIu64 " modelled cycles: %.3fx\n",
                first.cycles (), second.cycles (),
                double (first.cycles ()) / double (second.cycles ()));
  heading ("cause");
  for (size_t i = 0; i < cause_count; i++)
    print_change (out, cause_names[i].title, first.by_cause[i],
                  second.by_cause[i], first.cycles ());

  std::vector<function_change> changes = function_changes (before, after);
  changes.resize (std::min (top, changes.size ()));
  if (!changes.empty ())
    heading ("function (main cause)");
  for (const function_change &change : changes)
    print_change (out, change.name + " (" + change.main_cause () + ")",
                  change.before.cycles (), change.after.cycles (),
                  first.cycles ());
}

}
