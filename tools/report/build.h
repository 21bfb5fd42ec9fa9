/* The reports of a whole build, merged.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_BUILD_H
#define TAILOR_REPORT_BUILD_H

#include "../lib/profile.h"

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

namespace tailor::report
{

using nlohmann::json;

struct place
{
  /* Absolute.  */
  std::string file;
  int line = 0;

  bool
  operator<(const place &other) const
  {
    return std::tie (file, line) < std::tie (other.file, other.line);
  }
};

/* All the remarks of a function that say the same of one line.  */
struct remark
{
  place where;
  bool applied = false;
  /* The group or, failing that, the pass; and the pass itself.  */
  std::string pass, name, message;
  /* Their sum, for one call of the function.  */
  double cycles = 0;
  int count = 0;
};

/* One level of a loop nest.  */
struct loop
{
  place where;
  int level = 0, depth = 0;
  /* The line about its nest, if it is the level that stands for that.  */
  std::string note;
  bool scheduled = false, fits = false;
  int max_live_int = 0, max_live_fp = 0;
  /* As the report has it, with the machine's "registers".  */
  json entry;
};

using counters = std::map<std::string, double>;

/* The kernel of a nest whose outer iterations run in step.  */
struct interleaved_nest
{
  int line, lanes, bytes;
  /* The inner iterations in a pass, and the cycles that it was to take.  */
  int copies;
  double cycles;
  std::map<std::string, int> max_live, registers;
  /* The cycles of a pass in a run of the meter.  */
  std::optional<double> measured = {};
};

struct function
{
  std::string name, symbol;
  place where;
  /* The functions that were inlined into it.  */
  std::vector<std::string> inlined;
  /* How often it was called, if it was compiled with a profile.  */
  std::optional<double> calls;
  std::vector<remark> remarks;
  std::vector<loop> loops;
  std::vector<interleaved_nest> interleaved;
  /* As the report has "prolog".  */
  json blocks;
  counters alias, bundles;
  /* Its cycles in a run of the meter, in all and by source line.  */
  cycle_counts measured;
  std::map<place, cycle_counts> lines;
};

struct build
{
  int units = 0;
  /* Each function once, however many units define it; none from a system
     header.  */
  std::vector<function> functions;
  /* Every file that was taken for a report or a run, or for its code.  */
  std::vector<std::string> inputs;
  /* A line for each file that could not be read.  */
  std::vector<std::string> damaged;
  /* The sources that have changed since they were compiled.  */
  std::set<std::string> stale;
  /* What each pass does.  */
  std::map<std::string, std::string> jobs;
  /* Runs of the meter: of this build, and of one without tailor.  */
  std::optional<profile> run, stock_run;
};

/* Read every report in FOLDER.  Throw if there is none.  */
build read_build (const std::filesystem::path &folder);

/* SYMBOL as the source spells it.  */
std::string readable (const std::string &symbol);

/* Give B's functions and lines their cycles in the run saved in PATH.  Throw
   if that cannot be read, or its program has changed.  */
void add_run (build &b, const std::string &path);

} // namespace tailor::report

#endif
