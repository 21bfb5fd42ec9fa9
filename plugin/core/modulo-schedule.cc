/* The modulo scheduler.

   1. Place the operations of the one-dimensional graph by iterative modulo
      scheduling (Rau, MICRO 27): in order of priority, each in the first free
      cycle, displacing others when there is none.  This is tried top-down and
      bottom-up, and with perturbed priorities if that fails.
   2. Shorten lifetimes by moving and exchanging operations.
   3. Give each segment of a nest stages of its own, and lengthen each level
      until its own recurrences are met.  Moving by whole stages disturbs no
      resource, and no edge leads back to an earlier segment, so this step
      cannot fail.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/modulo-schedule.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <random>

#include "tailor/core/reservation-table.h"

namespace tailor
{
namespace
{

/* Limits on the search at one interval.  */
constexpr int placements_per_operation = 8;
constexpr int max_attempts = 24;
constexpr int wanted_schedules = 4;
constexpr int max_polish_rounds = 4;

constexpr int unplaced = INT_MIN;

/* OTHER must be at least GAP cycles away.  */
struct constraint
{
  int other;
  int gap;
  bool carries_value;
  int distance;
};

/* One attempt at steps 1 and 2.  */
class placement
{
public:
  placement (const dependence_graph &graph, int interval);

  bool place (bool top_down, unsigned seed);
  void polish ();
  int cost () const;

  std::vector<int> times;

private:
  std::optional<std::vector<int>> priority_order (bool top_down,
                                                  unsigned seed) const;
  int earliest (int op) const;
  int latest (int op) const;
  bool force (int op, int time);
  void displace (int op);
  int lifetime (int op) const;
  int cost_near (int op) const;
  bool try_move (int op, int time);
  bool try_exchange (int a, int b, int time);

  const dependence_graph &m_graph;
  int m_interval;
  reservation_table m_table;
  std::vector<std::vector<constraint>> m_before, m_after;
};

placement::placement (const dependence_graph &graph, int interval)
    : times (graph.size (), unplaced), m_graph (graph), m_interval (interval),
      m_table (graph, interval), m_before (graph.size ()),
      m_after (graph.size ())
{
  for (const dependence &edge : graph.dependences)
    if (edge.inner_level == 0)
      {
        int gap = edge.latency - edge.distance * interval;
        m_before[edge.to].push_back (
            { edge.from, gap, edge.carries_value, edge.distance });
        m_after[edge.from].push_back (
            { edge.to, gap, edge.carries_value, edge.distance });
      }
}

/* The operations, those with the longest path still ahead of them first.
   There is no such order if the interval is too short for a recurrence.  */
std::optional<std::vector<int>>
placement::priority_order (bool top_down, unsigned seed) const
{
  int count = m_graph.size ();
  std::vector<int> height (count);
  for (int round = 0, changed = 1; changed; round++)
    {
      if (round > count)
        return std::nullopt;
      changed = 0;
      for (int i = 0; i < count; i++)
        {
          int op = top_down ? count - 1 - i : i;
          for (const constraint &c : (top_down ? m_after : m_before)[op])
            if (height[op] < height[c.other] + c.gap)
              {
                height[op] = height[c.other] + c.gap;
                changed = 1;
              }
        }
    }

  std::minstd_rand random (seed + 1);
  for (int &priority : height)
    priority += static_cast<int> (random () % (2 * seed + 1));
  std::vector<int> order (count);
  std::iota (order.begin (), order.end (), 0);
  std::stable_sort (order.begin (), order.end (),
                    [&] (int a, int b) { return height[a] > height[b]; });
  return order;
}

int
placement::earliest (int op) const
{
  int time = INT_MIN;
  for (const constraint &c : m_before[op])
    if (c.other != op && times[c.other] != unplaced)
      time = std::max (time, times[c.other] + c.gap);
  return time;
}

int
placement::latest (int op) const
{
  int time = INT_MAX;
  for (const constraint &c : m_after[op])
    if (c.other != op && times[c.other] != unplaced)
      time = std::min (time, times[c.other] - c.gap);
  return time;
}

void
placement::displace (int op)
{
  m_table.release (op, times[op]);
  times[op] = unplaced;
}

/* Book OP at TIME, displacing as few others as will make room.  */
bool
placement::force (int op, int time)
{
  for (int other = 0; other < m_graph.size (); other++)
    if (times[other] != unplaced)
      m_table.release (other, times[other]);
  if (!m_table.try_book (op, time))
    return false;
  for (int other = 0; other < m_graph.size (); other++)
    if (times[other] != unplaced && !m_table.try_book (other, times[other]))
      times[other] = unplaced;
  return true;
}

bool
placement::place (bool top_down, unsigned seed)
{
  auto order = priority_order (top_down, seed);
  if (!order)
    return false;

  int direction = top_down ? 1 : -1;
  std::vector<int> previous (times);
  for (int budget = placements_per_operation * m_graph.size ();; budget--)
    {
      auto next = std::find_if (order->begin (), order->end (),
                                [&] (int i) { return times[i] == unplaced; });
      if (next == order->end () || budget == 0)
        return next == order->end ();

      int op = *next;
      int start
          = top_down ? std::max (earliest (op), 0) : std::min (latest (op), 0);
      int wait = 0;
      while (wait < m_interval
             && !m_table.try_book (op, start + direction * wait))
        wait++;
      int time = start + direction * wait;
      if (wait == m_interval)
        {
          /* Never force the same cycle twice running.  */
          bool again = previous[op] != unplaced
                       && (previous[op] - start) * direction >= 0;
          time = again ? previous[op] + direction : start;
          if (!force (op, time))
            return false;
        }
      previous[op] = times[op] = time;

      for (const constraint &c : (top_down ? m_after : m_before)[op])
        if (times[c.other] != unplaced
            && (times[c.other] - time) * direction < c.gap)
          displace (c.other);
    }
}

/* The cycles for which OP's result is live.  */
int
placement::lifetime (int op) const
{
  int end = times[op];
  for (const constraint &c : m_after[op])
    if (c.carries_value)
      end = std::max (end, times[c.other] + c.distance * m_interval);
  return end - times[op];
}

/* The lifetimes that OP's time affects.  They are squared, as the longest sets
   the number of copies of the kernel, and since a chain can only be closed up
   by first spreading its slack along it.  */
int
placement::cost_near (int op) const
{
  auto squared = [&] (int def) { return lifetime (def) * lifetime (def); };
  int sum = squared (op);
  for (const constraint &c : m_before[op])
    if (c.carries_value)
      sum += squared (c.other);
  return sum;
}

/* Lifetimes cost registers, and stages cost code.  */
int
placement::cost () const
{
  auto [first, last] = std::minmax_element (times.begin (), times.end ());
  int sum = (*last - *first) / m_interval * m_interval;
  for (int op = 0; op < m_graph.size (); op++)
    sum += lifetime (op);
  return sum;
}

/* Move OP to TIME, which its dependences allow, if that is a gain.  */
bool
placement::try_move (int op, int time)
{
  int old_time = times[op];
  int old_cost = cost_near (op);
  displace (op);
  times[op] = time;
  if (cost_near (op) < old_cost && m_table.try_book (op, time))
    return true;
  times[op] = old_time;
  m_table.try_book (op, old_time);
  return false;
}

/* Likewise, where B has TIME's row and must take A's.  */
bool
placement::try_exchange (int a, int b, int time)
{
  int old_a = times[a];
  int old_b = times[b];
  int old_cost = cost_near (a) + cost_near (b);
  int later = old_b + floor_mod (old_a - old_b, m_interval);
  displace (a);
  displace (b);
  for (int candidate : { later, later - m_interval })
    {
      times[a] = time;
      times[b] = candidate;
      if (candidate < earliest (b) || candidate > latest (b)
          || cost_near (a) + cost_near (b) >= old_cost
          || !m_table.try_book (a, time))
        continue;
      if (m_table.try_book (b, candidate))
        return true;
      m_table.release (a, time);
    }
  m_table.try_book (a, times[a] = old_a);
  m_table.try_book (b, times[b] = old_b);
  return false;
}

void
placement::polish ()
{
  bool changed = true;
  for (int round = 0; changed && round < max_polish_rounds; round++)
    {
      changed = false;
      for (int op = 0; op < m_graph.size (); op++)
        for (int time = times[op] - m_interval, end = times[op] + m_interval;
             time <= end && time <= latest (op); time++)
          {
            if (time < earliest (op) || time == times[op])
              continue;
            bool moved = try_move (op, time);
            for (int other = 0; !moved && other < m_graph.size (); other++)
              if (other != op && (times[other] - time) % m_interval == 0)
                moved = try_exchange (op, other, time);
            changed |= moved;
          }
    }
  int first = *std::min_element (times.begin (), times.end ());
  for (int &time : times)
    time -= first;
}

/* Move SEGMENT by whole stages to the first place from stage NEXT on that its
   dependences allow.  Return the stage after it.  */
int
place_segment (const dependence_graph &graph, modulo_schedule &schedule,
               int segment, int next)
{
  int interval = schedule.shape.interval;
  std::vector<int> &times = schedule.times;
  auto inside
      = [&] (int op) { return graph.operations[op].segment == segment; };

  int shift = INT_MIN;
  for (int op = 0; op < graph.size (); op++)
    if (inside (op))
      shift = std::max (shift, next - times[op] / interval);
  for (const dependence &edge : graph.dependences)
    if (edge.inner_level == 0 && inside (edge.to) && !inside (edge.from))
      {
        int slack = times[edge.to] - times[edge.from] - edge.latency;
        shift = std::max (shift, -floor_div (slack, interval) - edge.distance);
      }
  for (int op = 0; op < graph.size (); op++)
    if (inside (op))
      {
        times[op] += shift * interval;
        next = std::max (next, times[op] / interval + 1);
      }
  return next;
}

/* Step 3.  */
modulo_schedule
assign_stages (const dependence_graph &graph, int interval,
               std::vector<int> times)
{
  modulo_schedule schedule{
    { interval, std::vector<kernel_level> (graph.depth) }, std::move (times)
  };
  int next = 0;
  for (int segment = 0; segment < 2 * graph.depth - 1; segment++)
    {
      int index = segment_level (segment, graph.depth);
      kernel_level &level = schedule.shape.levels[index];
      if (segment < graph.depth)
        level.first_stage = next;
      next = place_segment (graph, schedule, segment, next);
      if (segment < graph.depth - 1)
        continue;

      int stages = std::max (next - level.first_stage, 1);
      for (const dependence &edge : graph.dependences)
        if (index > 0 && edge.inner_level == index)
          {
            int slack = schedule.times[edge.to] - schedule.times[edge.from]
                        - edge.latency;
            stages = std::max (stages,
                               -floor_div (slack, interval) - edge.distance);
          }
      next = level.first_stage + stages;
      level.last_stage = next - 1;
    }
  return schedule;
}

} // namespace

std::optional<modulo_schedule>
schedule_at (const dependence_graph &graph, int interval)
{
  std::vector<int> best;
  int best_cost = INT_MAX;
  int found = 0;
  for (int i = 0; i < max_attempts && found < wanted_schedules; i++)
    {
      placement attempt (graph, interval);
      if (!attempt.place (i % 2 == 1, i / 2))
        continue;
      found++;
      if (graph.operations.empty ())
        break;
      attempt.polish ();
      if (attempt.cost () < best_cost)
        {
          best_cost = attempt.cost ();
          best = attempt.times;
        }
    }
  if (found == 0)
    return std::nullopt;
  return assign_stages (graph, interval, std::move (best));
}

std::optional<modulo_schedule>
schedule_from (const dependence_graph &graph, int least, int most)
{
  for (int interval = least; interval <= most; interval += 1 + interval / 32)
    if (auto schedule = schedule_at (graph, interval))
      return schedule;
  return std::nullopt;
}

} // namespace tailor
