/* The live values in every cycle of a whole schedule.  The page draws these,
   and the tests check the closed form of MaxLive against them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_LIVE_COUNT_H
#define TAILOR_REPORT_LIVE_COUNT_H

#include <numeric>

#include "tailor/core/max-live.h"
#include "tailor/core/nest-run.h"

namespace tailor
{

/* Enough outer iterations for SHAPE to reach its steady state.  */
inline uint64_t
steady_trips (const kernel_shape &shape)
{
  return shape.levels[0].stages () + 2 * shape.levels.back ().stages () + 6;
}

/* The cycles in which outer iteration I of RUN reaches kernel time TIME.  */
inline std::vector<int>
cycles_of (const nest_run &run, int interval, size_t i, int time)
{
  std::vector<int> cycles;
  for (size_t step = 0; step < run.steps.size (); step++)
    if (run.steps[step].stage == time / interval)
      cycles.push_back (run.starts[i][step] + time % interval);
  return cycles;
}

/* How many of VARIABLES are live in each cycle of RUN, which is of SHAPE.  The
   result is empty if a value is read before it is written.  */
inline std::vector<int>
count_live (const kernel_shape &shape, const nest_run &run,
            const std::vector<kernel_variable> &variables)
{
  std::vector<int> change (run.starts.back ().back () + shape.interval + 1);
  for (const kernel_variable &variable : variables)
    for (size_t i = 0; i < run.starts.size (); i++)
      {
        std::vector<int> defs;
        for (int time : variable.defs)
          for (int cycle : cycles_of (run, shape.interval, i, time))
            defs.push_back (cycle);
        std::sort (defs.begin (), defs.end ());

        std::vector<int> ends (defs);
        for (kernel_use use : variable.uses)
          if (i + use.omega < run.starts.size ())
            for (int cycle :
                 cycles_of (run, shape.interval, i + use.omega, use.time))
              {
                auto next
                    = std::lower_bound (defs.begin (), defs.end (), cycle);
                if (next == defs.begin ()
                    || (use.omega && next != defs.end ()))
                  return {};
                int &end = ends[next - defs.begin () - 1];
                end = std::max (end, cycle);
              }
        for (size_t k = 0; k < defs.size (); k++)
          {
            change[defs[k]]++;
            change[ends[k]]--;
          }
      }
  std::partial_sum (change.begin (), change.end (), change.begin ());
  return change;
}

/* The result is -1 if a value is read before it is written.  */
inline int
count_max_live (const kernel_shape &shape,
                const std::vector<kernel_variable> &variables)
{
  std::vector<int> live = count_live (shape, nest_run (shape), variables);
  return live.empty () ? -1 : *std::max_element (live.begin (), live.end ());
}

} // namespace tailor

#endif
