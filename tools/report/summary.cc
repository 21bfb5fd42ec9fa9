/* The summary of a build, in one screen.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"

#include <cstdio>
#include <map>

namespace tailor::report
{

namespace
{

constexpr size_t max_rows = 5;

/* What a user can do about a remark that holds the first string.  */
constexpr std::pair<const char *, const char *> advice[] = {
  { "another definition may replace",
    "make it static or hidden, or use -fno-semantic-interposition" },
  { "has a frame pointer", "avoid alloca and variable-length arrays here, and "
                           "-fno-omit-frame-pointer" },
  { "calls setjmp", "move the setjmp into a small function of its own" },
  { "may overlap", "declare the pointers restrict, if they never do" },
  { "holds a call",
    "let the callee be inlined, or move the call out of the loop" },
  { "might fault", "read it into a local variable before the loop" },
  { "an asm", "move the asm into a function of its own" },
  { "slot stays empty",
    "if the branch is lopsided, say so with __builtin_expect" },
  { "jump stays",
    "if this path is the usual one, say so with __builtin_expect" },
};

struct tally
{
  double cycles = 0;
  int count = 0;
};
using tallies = std::map<std::string, tally>;

/* The LIMIT entries of ALL with the most cycles.  */
std::vector<std::pair<std::string, tally>>
largest (const tallies &all, size_t limit)
{
  std::vector<std::pair<std::string, tally>> rows (all.begin (), all.end ());
  std::stable_sort (rows.begin (), rows.end (), [] (auto &a, auto &b) {
    return a.second.cycles > b.second.cycles;
  });
  rows.resize (std::min (limit, rows.size ()));
  return rows;
}

std::string
where (const json &entry)
{
  return std::filesystem::path (entry["file"].get<std::string> ())
             .filename ()
             .string ()
         + ":" + entry["line"].dump ();
}

void
print_gains (const char *title, const tallies &all, size_t limit)
{
  if (!all.empty ())
    printf ("\n%s\n", title);
  for (const auto &[name, sum] : largest (all, limit))
    printf ("  %10.1f %7d  %s\n", sum.cycles, sum.count, name.c_str ());
}

void
print_missed (const tallies &missed)
{
  if (!missed.empty ())
    printf ("\nLargest missed chances\n");
  for (const auto &[text, sum] : largest (missed, max_rows))
    {
      printf ("  %10.1f  %s\n", sum.cycles, text.c_str ());
      for (auto [cause, remedy] : advice)
        if (text.find (cause) != std::string::npos)
          printf ("%14s%s\n", "Try: ", remedy);
    }
}

void
print_nests (const build &b)
{
  size_t shown = 0;
  for (const json &nest : b.loop_nests)
    if (nest["selected"] && shown++ < max_rows)
      printf ("%s  %s: %s: %s\n", shown == 1 ? "\nLoop nests\n" : "",
              where (nest).c_str (), nest.value ("function", "").c_str (),
              nest.value ("note", "").c_str ());
  if (shown > max_rows)
    printf ("  and %zu more\n", shown - max_rows);
  json by_depth = b.totals.value ("by_depth", json ());
  for (const auto &[depth, count] : by_depth.items ())
    printf ("  Depth %s: %.0f nests, %.0f with a MaxLive, %.0f%% fit the "
            "registers\n",
            depth.c_str (), count.value ("nests", 0.0),
            count.value ("scheduled", 0.0),
            100 * count.value ("fit", 0.0)
                / std::max (1.0, count.value ("nests", 0.0)));
}

void
print_alias (const json &counts)
{
  double all = 0;
  for (const json &count : counts)
    all += count.is_number () ? count.get<double> () : 0;
  if (all > 0)
    printf ("\nAlias queries: %.0f; %.1f%% answered, %.1f%% proved\n", all,
            100 - 100 * counts.value ("unknown", 0.0) / all,
            100
                * (counts.value ("dependent", 0.0)
                   + counts.value ("independent", 0.0))
                / all);
}

} // namespace

void
print_summary (const build &b)
{
  tallies by_pass, by_function, missed;
  for (const json &function : b.functions)
    for (const json &remark : function["remarks"])
      {
        auto add = [&] (tally &sum) {
          sum.cycles += remark["cycles"].get<double> ();
          ++sum.count;
        };
        std::string pass = remark["pass"];
        if (remark["kind"] == "applied")
          {
            add (by_pass[pass]);
            add (by_function[function["name"].get<std::string> () + " ("
                             + where (function) + ")"]);
          }
        else
          add (missed[where (remark) + ": " + pass + ": "
                      + remark["message"].get<std::string> ()]);
      }

  printf ("%d units, %zu functions.  Cycles are estimates, for one call of "
          "each function.\n",
          b.units, b.functions.size ());
  print_gains ("      cycles changes  by pass", by_pass, by_pass.size ());
  print_gains ("      cycles changes  by function", by_function, max_rows);
  print_missed (missed);
  print_nests (b);
  print_alias (b.totals.value ("alias", json ()));
}

} // namespace tailor::report
