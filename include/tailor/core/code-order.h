/* Ordering pieces of code so that those which run in turns do not evict one
   another from a cache.  Compare Gloy and Smith, "Procedure Placement Using
   Temporal-Ordering Information", TOPLAS 1999.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace tailor
{

struct code_problem
{
  struct piece
  {
    /* Both count lines of the cache.  */
    unsigned size;
    /* How often each line that ran did so.  */
    std::map<unsigned, float> runs;
  };

  std::vector<piece> pieces;
  /* How often one piece calls another.  */
  std::map<std::pair<std::size_t, std::size_t>, float> calls;
  unsigned sets, ways;
};

/* Estimates the misses of an order.  A line is taken to be evicted as often as
   it takes turns with enough others of its set to fill that.  Two pieces take
   turns as often as the rarest call on the busiest way between them is made.
 */
class miss_estimate
{
public:
  explicit miss_estimate (const code_problem &problem);
  double operator() (const std::vector<std::size_t> &order);

private:
  struct line
  {
    std::size_t piece;
    float runs;
  };

  const code_problem &m_problem;
  std::vector<std::vector<float>> m_turns;
  std::vector<std::vector<std::pair<unsigned, float>>> m_lines;
  std::vector<std::vector<line>> m_sets;
};

/* The numbers of the pieces, in an order with few misses.  */
std::vector<std::size_t> order_code (const code_problem &problem);

} // namespace tailor
