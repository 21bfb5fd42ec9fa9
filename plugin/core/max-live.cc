/* MaxLive of a multi-level kernel, after Douillet and Gao (LCPC 2005).

   An inner loop's iterations are of three kinds at most: first, middle and
   last.  So one outer iteration is written out with at most three of each, as
   a sequence of stages.  At any moment of the final schedule, each outer
   iteration in flight is either frozen at a known point of that sequence or
   moving through it; a value is therefore live over one range of moments, and
   the peak is found by summing ranges.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/max-live.h"

#include <climits>
#include <gmpxx.h>
#include <numeric>

namespace tailor
{
namespace
{

constexpr uint64_t distinct_iterations = 3;

/* A count for each moment from 0 to a limit, built up from ranges.  */
class range_sum
{
public:
  explicit range_sum (int size) : m_steps (size + 1) {}

  /* Add one from BEGIN up to END.  */
  void
  add (int begin, int end)
  {
    begin = std::max (begin, 0);
    end = std::min (end, static_cast<int> (m_steps.size ()) - 1);
    if (begin < end)
      {
        m_steps[begin]++;
        m_steps[end]--;
      }
  }

  std::vector<int>
  totals () const
  {
    std::vector<int> sums (m_steps.size () - 1);
    std::partial_sum (m_steps.begin (), m_steps.end () - 1, sums.begin ());
    return sums;
  }

private:
  std::vector<int> m_steps;
};

/* A value that a later outer iteration reads.  Times are along the
   sequence.  */
struct cross_value
{
  int def;
  std::vector<kernel_use> uses;
};

/* Where in the sequence an outer iteration is at moment T: at OFFSET if it is
   frozen, and at OFFSET + T if not.  */
struct progress
{
  int offset;
  bool frozen;

  /* The first moment at which it has reached TIME.  */
  int
  reaches (int time) const
  {
    if (!frozen)
      return time - offset;
    return offset >= time ? INT_MIN : INT_MAX;
  }
};

class cover_finder
{
public:
  cover_finder (const kernel_shape &shape,
                const std::vector<kernel_variable> &variables);
  int olp () const;
  int iles () const;

private:
  void write_out (const kernel_shape &shape, size_t level);
  void add_variable (const kernel_variable &variable, range_sum &local);
  template <typename function> int peak (int moments, function where) const;

  int m_interval, m_stages;
  kernel_level m_innermost;
  /* The length of the sequence, and how much of it repeats a stage.  */
  int m_length = 0;
  int m_repeats;
  /* The positions of each stage in the sequence.  */
  std::vector<std::vector<int>> m_positions;
  /* The local values that are live at each time of the sequence.  */
  std::vector<int> m_local;
  std::vector<cross_value> m_cross;
  int m_max_omega = 0;
};

cover_finder::cover_finder (const kernel_shape &shape,
                            const std::vector<kernel_variable> &variables)
    : m_interval (shape.interval), m_stages (shape.levels[0].stages ()),
      m_innermost (shape.levels.back ()), m_positions (m_stages)
{
  write_out (shape, 0);
  m_repeats = m_length - m_stages;
  range_sum local (m_length * m_interval);
  for (const kernel_variable &variable : variables)
    add_variable (variable, local);
  m_local = local.totals ();
}

void
cover_finder::write_out (const kernel_shape &shape, size_t level)
{
  int stage = shape.levels[level].first_stage;
  if (level + 1 < shape.levels.size ())
    {
      const kernel_level &inner = shape.levels[level + 1];
      while (stage < inner.first_stage)
        m_positions[stage++].push_back (m_length++);
      uint64_t trips = inner.trips.value_or (distinct_iterations);
      for (uint64_t i = 0; i < std::min (trips, distinct_iterations); i++)
        write_out (shape, level + 1);
      stage = inner.last_stage + 1;
    }
  while (stage <= shape.levels[level].last_stage)
    m_positions[stage++].push_back (m_length++);
}

void
cover_finder::add_variable (const kernel_variable &variable, range_sum &local)
{
  std::vector<int> defs;
  for (int time : variable.defs)
    for (int position : m_positions[time / m_interval])
      defs.push_back (position * m_interval + time % m_interval);
  if (defs.empty ())
    return;
  std::sort (defs.begin (), defs.end ());

  std::vector<int> ends (defs);
  cross_value cross{ defs.back (), {} };
  for (const kernel_use &use : variable.uses)
    {
      const std::vector<int> &positions = m_positions[use.time / m_interval];
      int cycle = use.time % m_interval;
      m_max_omega = std::max (m_max_omega, use.omega);
      if (use.omega > 0)
        {
          cross.uses.push_back (
              { positions.back () * m_interval + cycle, use.omega });
          continue;
        }
      size_t next = 0;
      for (int position : positions)
        {
          int time = position * m_interval + cycle;
          while (next < defs.size () && defs[next] < time)
            next++;
          if (next > 0)
            ends[next - 1] = std::max (ends[next - 1], time);
        }
    }

  if (!cross.uses.empty ())
    {
      cross.uses.push_back ({ ends.back (), 0 });
      m_cross.push_back (std::move (cross));
      defs.pop_back ();
    }
  for (size_t i = 0; i < defs.size (); i++)
    local.add (defs[i], ends[i]);
}

/* The most values live in any of MOMENTS moments, if outer iteration J is
   WHERE (J).  Iteration 0 leads the current group.  */
template <typename function>
int
cover_finder::peak (int moments, function where) const
{
  int first = -m_stages - m_max_omega;
  range_sum cross (moments);
  for (const cross_value &value : m_cross)
    for (int j = first; j < m_stages; j++)
      {
        int end = INT_MIN;
        for (const kernel_use &use : value.uses)
          end = std::max (end, where (j + use.omega).reaches (use.time));
        cross.add (where (j).reaches (value.def), end);
      }

  std::vector<int> live = cross.totals ();
  int end = m_length * m_interval;
  int frozen = 0;
  for (int j = first; j < m_stages; j++)
    {
      progress at = where (j);
      if (!at.frozen)
        for (int t = std::max (0, -at.offset),
                 stop = std::min (moments, end - at.offset);
             t < stop; t++)
          live[t] += m_local[at.offset + t];
      else if (at.offset >= 0 && at.offset < end)
        frozen += m_local[at.offset];
    }
  return frozen + *std::max_element (live.begin (), live.end ());
}

/* Every iteration moves.  Earlier groups are past their inner loops.  */
int
cover_finder::olp () const
{
  return peak (m_innermost.stages () * m_interval, [&] (int j) {
    int position = m_innermost.first_stage - 1 - j + (j < 0 ? m_repeats : 0);
    return progress{ position * m_interval, false };
  });
}

/* The current group moves; the rest wait at the end of a stage.  */
int
cover_finder::iles () const
{
  if (m_repeats == 0)
    return 0;
  return peak (m_repeats * m_interval, [&] (int j) {
    int position = m_innermost.last_stage - j + (j < 0 ? m_repeats : 0);
    bool frozen = j < 0 || j >= m_innermost.stages ();
    return progress{ position * m_interval - (frozen ? 1 : 0), frozen };
  });
}

} // namespace

fat_cover
compute_fat_cover (const kernel_shape &shape,
                   const std::vector<kernel_variable> &variables)
{
  cover_finder finder (shape, variables);
  return { finder.olp (), finder.iles () };
}

cycle_total
total_cycles (const kernel_shape &shape,
              const std::vector<std::optional<uint64_t>> &enclosing,
              uint64_t assumed_trips)
{
  auto count = [&] (const std::optional<uint64_t> &trips) {
    return mpz_class (std::to_string (trips.value_or (assumed_trips)));
  };
  const std::vector<kernel_level> &levels = shape.levels;
  int group = levels.back ().stages ();
  mpz_class length = group;
  for (size_t k = levels.size () - 1; k > 0; k--)
    length = levels[k - 1].stages () - levels[k].stages ()
             + count (levels[k].trips) * length;

  mpz_class outer = count (levels[0].trips);
  mpz_class groups = (outer + group - 1) / group;
  int stages = levels[0].stages ();
  mpz_class cycles
      = (outer + stages - 1 + groups * (length - stages)) * shape.interval;
  for (const auto &trips : enclosing)
    cycles *= count (trips);
  return { cycles.get_str () };
}

} // namespace tailor
