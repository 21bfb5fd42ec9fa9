/* MaxLive over a whole build, as Douillet and Gao give it.  Each level of a
   nest is a schedule of its own, so an innermost loop that fits does not hide
   an outer one that does not.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "summary.h"

#include <algorithm>
#include <numeric>

namespace tailor::report
{

namespace
{

/* The schedules of some levels.  */
struct group
{
  void
  add (const loop &l)
  {
    ++levels;
    if (!l.scheduled)
      return;
    fit += l.fits;
    integer.push_back (l.max_live_int);
    floating.push_back (l.max_live_fp);
  }

  int levels = 0, fit = 0;
  /* The MaxLive of each that has a schedule.  */
  std::vector<int> integer, floating;
};

double
mean (const std::vector<int> &values)
{
  return std::accumulate (values.begin (), values.end (), 0.0)
         / double (values.size ());
}

int
most (const std::vector<int> &values)
{
  return *std::max_element (values.begin (), values.end ());
}

/* A row for each value of KEY, under TITLE.  AXIS names the key in the plot.
 */
table
max_live_by (const build &b, int loop::*key, const char *title,
             const char *axis)
{
  std::map<int, group> groups;
  for (const function &f : b.functions)
    for (const loop &l : f.loops)
      groups[l.*key].add (l);

  table result = { { "loops", "scheduled", "mean int", "most int", "mean fp",
                     "most fp", "fit", title } };
  plot &drawing = result.drawing.emplace (plot{ axis, "mean MaxLive" });
  for (const auto &[value, g] : groups)
    {
      std::vector<std::string> &cells = result.rows.emplace_back ().cells;
      auto scheduled = double (g.integer.size ());
      cells = { figure (g.levels), figure (scheduled) };
      if (scheduled > 0)
        {
          cells.insert (cells.end (), { figure (mean (g.integer), 1),
                                        figure (most (g.integer)),
                                        figure (mean (g.floating), 1),
                                        figure (most (g.floating)),
                                        percent (g.fit, scheduled) });
          drawing.integer.emplace_back (value, mean (g.integer));
          drawing.floating.emplace_back (value, mean (g.floating));
        }
      cells.resize (result.headings.size () - 1, "-");
      cells.push_back (std::to_string (value));
    }
  return result;
}

} // namespace

table
max_live_by_depth (const build &b)
{
  return max_live_by (b, &loop::depth, "MaxLive by depth",
                      "loops that are pipelined together");
}

table
max_live_by_level (const build &b)
{
  return max_live_by (b, &loop::level, "MaxLive by level",
                      "level, from the outermost");
}

table
share_that_fits (const build &b)
{
  constexpr int64_t fewest_registers = 8;
  group all;
  for (const function &f : b.functions)
    for (const loop &l : f.loops)
      all.add (l);
  table result = { { "int", "fp", "Schedules that fit" } };
  if (all.integer.empty ())
    return result;

  plot &drawing = result.drawing.emplace (plot{ "registers", "% that fit" });
  int enough = std::max (most (all.integer), most (all.floating));
  for (int64_t registers = fewest_registers;
       result.rows.empty () || registers / 2 < enough; registers *= 2)
    {
      auto share = [&] (const std::vector<int> &demands) {
        return 100.0
               * double (std::count_if (
                   demands.begin (), demands.end (),
                   [&] (int live) { return live <= registers; }))
               / double (demands.size ());
      };
      result.rows.push_back (
          { { percent (share (all.integer), 100),
              percent (share (all.floating), 100),
              "in " + std::to_string (registers) + " registers" } });
      drawing.integer.emplace_back (registers, share (all.integer));
      drawing.floating.emplace_back (registers, share (all.floating));
    }
  return result;
}

} // namespace tailor::report
