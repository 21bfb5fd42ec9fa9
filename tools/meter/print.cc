/* Prints the summary of a run, and the comparison of two.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "print.h"
#include "../lib/changes.h"
#include "../lib/estimate.h"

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

/* The causes that depend on placement.  */
constexpr cause placed_causes[]
    = { cause_mispredictions, cause_icache, cause_dcache };

/* The cycles of ONE cause, or of all, in each of RUN's first COUNT placements.
 */
std::vector<double>
samples (const profile &run, size_t count, std::optional<cause> one = {})
{
  std::vector<double> values;
  for (const cycle_counts &counts : run.placed_totals ())
    values.push_back (double (one ? counts.by_cause[*one] : counts.cycles ()));
  values.resize (count);
  return values;
}

/* The mean of A less FACTOR times B.  The samples are in pairs.  */
estimate
paired_difference (std::vector<double> a, double factor,
                   const std::vector<double> &b)
{
  for (size_t i = 0; i < a.size (); i++)
    a[i] -= factor * b[i];
  return estimate (a);
}

void
print_placed_summary (FILE *out, const profile &run)
{
  const size_t count = run.placements.size ();
  const estimate total (samples (run, count));
  std::fprintf (out,
                "\nMean of %zu placements: %.0f +/- %.0f modelled "
                "cycles\n\n%12s %9s  cause\n",
                count, total.mean, total.error, "mean", "+/-");
  for (cause one : placed_causes)
    {
      const estimate part (samples (run, count, one));
      std::fprintf (out, "%12.0f %9.0f  %s\n", part.mean, part.error,
                    cause_names[one].title);
    }
}

void
print_placed_comparison (FILE *out, const profile &before,
                         const profile &after)
{
  const size_t count
      = std::min (before.placements.size (), after.placements.size ());
  const std::vector<double> a = samples (before, count),
                            b = samples (after, count);
  const estimate first (a), second (b);
  const double ratio = first.mean / second.mean;
  std::fprintf (out,
                "\nMean of %zu placements: %.0f +/- %.0f -> %.0f +/- %.0f "
                "modelled cycles: %.4fx +/- %.4f\n",
                count, first.mean, first.error, second.mean, second.error,
                ratio, paired_difference (a, ratio, b).error / second.mean);
  std::fprintf (out, "\n%12s %12s %11s %9s  cause\n", "before", "after",
                "change", "+/-");
  for (cause one : placed_causes)
    {
      const std::vector<double> from = samples (before, count, one),
                                to = samples (after, count, one);
      const estimate change = paired_difference (to, 1, from);
      std::fprintf (out, "%12.0f %12.0f %+11.0f %9.0f  %s\n",
                    estimate (from).mean, estimate (to).mean, change.mean,
                    change.error, cause_names[one].title);
    }
}

}

void
print_notes (FILE *out, const profile &run, const std::string &prefix)
{
  for (const std::string &note : run.notes)
    std::fprintf (out, "%s%s\n", prefix.c_str (), note.c_str ());
}

void
print_summary (FILE *out, const profile &run, size_t top)
{
  auto heading = [out] (const char *subject) {
    std::fprintf (out, "\n%12s %6s  %s\n", "cycles", "%", subject);
  };
  const cycle_counts total = run.total ();
  std::fprintf (out, "%" PRIu64 " modelled cycles, %" PRIu64 " instructions",
                total.cycles (), total.instructions);
  if (run.processes > 1)
    std::fprintf (out, ", %" PRIu64 " processes", run.processes);
  if (run.core != default_core)
    std::fprintf (out, ", on %s", run.core.c_str ());
  std::fputc ('\n', out);
  heading ("cause");
  for (size_t i = 0; i < cause_count; i++)
    print_share (out, cause_names[i].title, total.by_cause[i],
                 total.cycles ());
  if (top > 0)
    heading ("function");
  for (size_t i = 0; i < std::min (top, run.functions.size ()); i++)
    print_share (out, function_title (run, run.functions[i]).c_str (),
                 run.functions[i].counts.cycles (), total.cycles ());
  if (!run.placements.empty ())
    print_placed_summary (out, run);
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
  if (before.core != after.core)
    std::fprintf (out, "The cores differ: %s -> %s\n", before.core.c_str (),
                  after.core.c_str ());
  else if (before.core != default_core)
    std::fprintf (out, "The core is %s\n", before.core.c_str ());
  heading ("cause");
  for (size_t i = 0; i < cause_count; i++)
    print_change (out, cause_names[i].title, first.by_cause[i],
                  second.by_cause[i], first.cycles ());

  std::vector<function_change> changes = function_changes (before, after);
  changes.resize (std::min (top, changes.size ()));
  while (!changes.empty () && changes.back ().size () == 0)
    changes.pop_back ();
  if (!changes.empty ())
    heading ("function (main cause)");
  for (const function_change &change : changes)
    print_change (out, change.name + " (" + change.main_cause () + ")",
                  change.before.cycles (), change.after.cycles (),
                  first.cycles ());
  if (!before.placements.empty () && !after.placements.empty ())
    print_placed_comparison (out, before, after);
  else if (!before.placements.empty () || !after.placements.empty ())
    std::fputs ("\nOnly one of the runs has placements.\n", out);
}

}
