/* Check every kernel in some reports: its MaxLive against a count over the
   whole schedule, and its dependences and resources by running it.  Print how
   many nests were covered.

   Usage: check-nests [--time] [--function NAME] REPORT...

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <chrono>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "../../tools/report/kernel.h"
#include "../../tools/report/live-count.h"

using namespace tailor;
using nlohmann::json;
using report::read_shape;
using report::read_variables;

namespace
{

/* The inner trip counts that are counted out, and those that are timed.  */
constexpr uint64_t checked_trips = 4;
constexpr uint64_t timed_trips = 16;

struct totals
{
  int nests = 0, covered = 0, levels = 0, kernels = 0, outer = 0, least = 0;
  int wrong = 0;
  double formula = 0, worst_formula = 0, counting = 0;
  std::map<std::string, int> reasons;
};

std::string
find_fault (const json &entry)
{
  modulo_schedule schedule{ read_shape (entry, checked_trips), {} };
  for (const char *file : { "int", "fp" })
    if (entry["max_live"][file]
        != count_max_live (schedule.shape, read_variables (entry, file)))
      return "MaxLive differs from the count";

  dependence_graph graph{ entry["depth"], entry["resources"], {}, {} };
  for (const json &op : entry["operations"])
    {
      schedule.times.push_back (op["time"]);
      graph.operations.push_back ({ op["segment"], {} });
      for (const json &use : op["reserves"])
        graph.operations.back ().reservations.push_back (
            { use[0], use[1], use[2] });
    }
  for (const json &edge : entry["dependences"])
    graph.dependences.push_back (
        { edge[0], edge[1], edge[2], edge[3], edge[4] });
  return check_schedule (graph, schedule);
}

/* The microseconds that METHOD takes for both of ENTRY's classes.  */
template <typename function>
double
microseconds (const json &entry, function method)
{
  kernel_shape shape = read_shape (entry, timed_trips);
  auto integers = read_variables (entry, "int");
  auto floats = read_variables (entry, "fp");
  auto start = std::chrono::steady_clock::now ();
  volatile int sink = method (shape, integers) + method (shape, floats);
  static_cast<void> (sink);
  return std::chrono::duration<double, std::micro> (
             std::chrono::steady_clock::now () - start)
      .count ();
}

void
add (totals &sum, const json &entry, bool timed)
{
  bool scheduled = entry.contains ("max_live");
  sum.levels++;
  sum.nests += entry["innermost"] ? 1 : 0;
  sum.covered += entry["selected"] ? 1 : 0;
  if (!scheduled)
    {
      std::string reason = entry["reason"];
      sum.reasons[reason.find ('\'') == std::string::npos ? reason
                  : reason.find ("overlap") == std::string::npos
                      ? "a memory dependence may be negative or backward"
                      : "pointers may overlap"]++;
      return;
    }
  sum.kernels++;
  sum.outer += entry["depth"] > 1 ? 1 : 0;
  sum.least += entry["trade_off"][0]["ii"]
                       == std::max (entry["res_mii"], entry["rec_mii"])
                   ? 1
                   : 0;
  if (std::string fault = find_fault (entry); !fault.empty ())
    {
      std::cerr << entry["file"] << ':' << entry["line"] << ": " << fault
                << '\n';
      sum.wrong++;
    }
  if (!timed)
    return;
  double time
      = microseconds (entry, [] (const auto &shape, const auto &values) {
          return compute_fat_cover (shape, values).max_live ();
        });
  sum.formula += time;
  sum.worst_formula = std::max (sum.worst_formula, time);
  sum.counting += microseconds (entry, count_max_live);
}

} // namespace

int
main (int argc, char **argv)
try
  {
    totals sum;
    bool timed = false;
    std::string function;
    for (int i = 1; i < argc; i++)
      if (std::string argument = argv[i]; argument == "--time")
        timed = true;
      else if (argument == "--function" && i + 1 < argc)
        function = argv[++i];
      else
        {
          json report = json::parse (std::ifstream (argument));
          for (const json &entry : report.at ("loop_nests"))
            if (function.empty () || entry["function"] == function)
              add (sum, entry, timed);
        }

    std::cout << sum.covered << " of " << sum.nests
              << " nests have a MaxLive\n"
              << sum.kernels << " of " << sum.levels << " levels scheduled, "
              << sum.outer << " of them outer; " << sum.least
              << " at the least interval; " << sum.wrong << " wrong\n";
    for (const auto &[reason, count] : sum.reasons)
      std::cout << "  " << count << " refused: " << reason << '\n';
    if (timed)
      std::cout << "microseconds a kernel: formula "
                << sum.formula / sum.kernels << " (worst " << sum.worst_formula
                << "), counting " << sum.counting / sum.kernels << '\n';
    return sum.wrong > 0 || sum.kernels == 0 ? 1 : 0;
  }
catch (const json::exception &failure)
  {
    std::cerr << "check-nests: not a report: " << failure.what () << '\n';
    return 2;
  }
