/* Reading a kernel back from a report.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "kernel.h"
#include "live-count.h"

namespace tailor::report
{

using nlohmann::json;

namespace
{

/* A first, a middle and a last iteration show all that an inner loop does.  */
constexpr uint64_t drawn_trips = 3;
/* Far past any kernel that ssp schedules.  */
constexpr int max_levels = 8, max_interval = 1 << 13, max_stages = 1 << 12;
/* The most cycles, over all outer iterations, that are counted out.  */
constexpr double max_counted = 1e7;

int64_t
within (const json &number, int64_t least, int64_t most)
{
  if (!number.is_number_integer () || number.get<int64_t> () < least
      || number.get<int64_t> () > most)
    throw std::runtime_error ("a kernel has " + number.dump ()
                              + " out of its range");
  return number;
}

} // namespace

void
check_kernel (const json &entry)
{
  const json &levels = entry.at ("levels");
  within (levels.size (), 1, max_levels);
  int64_t first = within (levels.at (0).at ("first_stage"), 0, 0);
  int64_t last = within (levels.at (0).at ("last_stage"), 0, max_stages);
  int64_t end = (last + 1) * within (entry.at ("ii"), 1, max_interval);
  for (const json &level : levels)
    {
      first = within (level.at ("first_stage"), first, last);
      last = within (level.at ("last_stage"), first, last);
      if (const json &trips = level.at ("trips"); !trips.is_null ())
        trips.get<uint64_t> ();
    }
  for (const json &value : entry.at ("values"))
    {
      value.at ("class").get<std::string> ();
      for (const json &time : value.at ("defs"))
        within (time, 0, end - 1);
      for (const json &use : value.at ("uses"))
        {
          within (use.at (0), 0, end - 1);
          within (use.at (1), 0, max_stages);
        }
    }
  for (const json &operation : entry.at ("operations"))
    {
      within (operation.at ("time"), 0, end - 1);
      operation.at ("insn").get<std::string> ();
    }
}

kernel_shape
read_shape (const json &entry, uint64_t most_trips)
{
  kernel_shape shape{ entry["ii"], {} };
  for (const json &level : entry["levels"])
    {
      uint64_t trips = level["trips"].is_null ()
                           ? most_trips
                           : level["trips"].get<uint64_t> ();
      shape.levels.push_back ({ level["first_stage"], level["last_stage"],
                                std::clamp<uint64_t> (trips, 1, most_trips) });
    }
  /* Values may be read from as far back as any dependence reaches.  */
  shape.levels[0].trips = steady_trips (shape) + most_trips;
  return shape;
}

std::vector<kernel_variable>
read_variables (const json &entry, const std::string &file)
{
  std::vector<kernel_variable> variables;
  for (const json &value : entry["values"])
    if (value["class"] == file)
      {
        variables.push_back ({ value["defs"], {} });
        for (const json &use : value["uses"])
          variables.back ().uses.push_back ({ use[0], use[1] });
      }
  return variables;
}

std::vector<int>
live_in_period (const json &entry, const std::string &file)
{
  kernel_shape shape = read_shape (entry, drawn_trips);
  std::vector<kernel_variable> variables = read_variables (entry, file);

  /* The period starts with a group that is far enough from both ends.  */
  int reach = 0;
  for (const kernel_variable &variable : variables)
    for (kernel_use use : variable.uses)
      reach = std::max (reach, use.omega);
  int group = shape.levels.back ().stages ();
  int leader = ((shape.levels[0].stages () + reach) / group + 1) * group;
  shape.levels[0].trips = 2 * leader + group;

  double cycles = double (shape.interval) * shape.levels[0].stages ();
  for (const kernel_level &level : shape.levels)
    cycles *= double (*level.trips);
  if (cycles > max_counted)
    return {};

  nest_run run (shape);
  std::vector<int> live = count_live (shape, run, variables);
  if (live.empty ())
    return {};
  int next = leader + (shape.levels.size () == 1 ? 1 : group);
  return { live.begin () + run.starts[leader][0],
           live.begin () + run.starts[next][0] };
}

} // namespace tailor::report
