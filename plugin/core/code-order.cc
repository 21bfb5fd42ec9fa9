/* Ordering code for a cache, by local search from the densest first.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/code-order.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <random>

namespace tailor
{

miss_estimate::miss_estimate (const code_problem &problem)
    : m_problem (problem),
      m_turns (problem.pieces.size (),
               std::vector<float> (problem.pieces.size ())),
      m_sets (problem.sets)
{
  for (const code_problem::piece &piece : problem.pieces)
    m_lines.emplace_back (piece.runs.begin (), piece.runs.end ());
  for (size_t i = 0; i < m_turns.size (); ++i)
    m_turns[i][i] = std::numeric_limits<float>::infinity ();
  for (auto [ends, count] : problem.calls)
    m_turns[ends.first][ends.second] = m_turns[ends.second][ends.first]
        += count;
  /* The widest paths, after Floyd and Warshall.  */
  for (size_t via = 0; via < m_turns.size (); ++via)
    for (std::vector<float> &from : m_turns)
      for (size_t to = 0; to < m_turns.size (); ++to)
        from[to] = std::max (from[to], std::min (from[via], m_turns[via][to]));
}

double
miss_estimate::operator() (const std::vector<size_t> &order)
{
  for (std::vector<line> &set : m_sets)
    set.clear ();
  unsigned start = 0;
  for (size_t piece : order)
    {
      for (auto [offset, runs] : m_lines[piece])
        m_sets[(start + offset) % m_problem.sets].push_back ({ piece, runs });
      start += m_problem.pieces[piece].size;
    }
  double misses = 0;
  std::vector<float> turns;
  for (const std::vector<line> &set : m_sets)
    for (size_t i = 0; set.size () > m_problem.ways && i < set.size (); ++i)
      {
        turns.clear ();
        for (const line &other : set)
          turns.push_back (std::min ({ set[i].runs, other.runs,
                                       m_turns[set[i].piece][other.piece] }));
        /* The line itself is the first of these.  */
        auto last = turns.begin () + m_problem.ways;
        std::nth_element (turns.begin (), last, turns.end (), std::greater ());
        misses += *last;
      }
  return misses;
}

std::vector<size_t>
order_code (const code_problem &problem)
{
  /* The comparisons of lines that the search may make, and its most steps.  */
  constexpr double max_work = 2e8, max_steps = 20000;
  std::vector<double> density;
  double lines = 0;
  for (const code_problem::piece &piece : problem.pieces)
    {
      double runs = 0;
      for (auto [offset, count] : piece.runs)
        runs += count;
      density.push_back (runs / piece.size);
      lines += double (piece.runs.size ());
    }
  std::vector<size_t> best (density.size ());
  std::iota (best.begin (), best.end (), 0);
  std::stable_sort (best.begin (), best.end (), [&] (size_t a, size_t b) {
    return density[a] > density[b];
  });

  miss_estimate misses (problem);
  double least = misses (best);
  /* The busiest pieces come first, and are picked most.  */
  std::mt19937 random;
  auto pick = [&] { return random () % (1 + random () % best.size ()); };
  auto steps = long (
      std::min (max_steps, max_work / (lines * (1 + lines / problem.sets))));
  for (long step = 0; step < steps && least > 0; ++step)
    {
      std::vector<size_t> order = best;
      auto from = order.begin () + long (pick ()),
           to = order.begin () + long (pick ());
      if (step % 2)
        std::iter_swap (from, to);
      else if (from < to)
        std::rotate (from, from + 1, to + 1);
      else
        std::rotate (to, from, from + 1);
      if (double found = misses (order); found < least)
        least = found, best = std::move (order);
    }
  return best;
}

} // namespace tailor
