/* The one dataflow solver.

   A problem is a state type with "==", a direction, and two functions:

     transfer (bb, state)     the state on BB's far side, given the near side's
     meet (into, from, edge)  merge into INTO what arrives along EDGE

   Every block starts at IDENTITY, the identity of meet, and the entry block
   (going backward, the exit block) at BOUNDARY.  For example, "a call may
   have happened" is forward, with false for both, "or" for meet, and a
   transfer that answers true for a block that holds a call.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_ANALYSIS_DATAFLOW_H
#define TAILOR_ANALYSIS_DATAFLOW_H

#include "tailor/gcc.h"

#include "tailor/rtl/cfg.h"

namespace tailor
{

enum class direction
{
  forward,
  backward
};

/* A value for each basic block that exists when it is made.  */
template <typename T> class block_map
{
public:
  explicit block_map (const T &initial = T ())
      : m_values (last_basic_block_for_fn (cfun), initial)
  {
  }
  T &
  operator[] (const_basic_block bb)
  {
    return m_values[bb->index];
  }
  const T &
  operator[] (const_basic_block bb) const
  {
    return m_values[bb->index];
  }

  bool
  operator== (const block_map &other) const
  {
    return m_values == other.m_values;
  }

private:
  std::deque<T> m_values;
};

/* The states at the start and at the end of each block.  */
template <typename State> struct solution
{
  block_map<State> in, out;
};

template <typename State, typename Transfer, typename Meet>
solution<State>
solve (direction way, const State &identity, const State &boundary,
       Transfer transfer, Meet meet)
{
  bool forward = way == direction::forward;
  solution<State> result{ block_map<State> (identity),
                          block_map<State> (identity) };
  block_map<State> &near = forward ? result.in : result.out;
  block_map<State> &far = forward ? result.out : result.in;
  far[forward ? ENTRY_BLOCK_PTR_FOR_FN (cfun) : EXIT_BLOCK_PTR_FOR_FN (cfun)]
      = boundary;

  std::vector<basic_block> order = reverse_postorder ();
  if (!forward)
    std::reverse (order.begin (), order.end ());
  block_map<bool> pending (true);
  for (bool changed = true; std::exchange (changed, false);)
    for (basic_block bb : order)
      {
        if (!std::exchange (pending[bb], false))
          continue;
        near[bb] = identity;
        for (edge e : forward ? bb->preds : bb->succs)
          meet (near[bb], far[forward ? e->src : e->dest], e);
        State next = transfer (bb, near[bb]);
        if (next == far[bb])
          continue;
        far[bb] = std::move (next);
        changed = true;
        for (edge e : forward ? bb->succs : bb->preds)
          pending[forward ? e->dest : e->src] = true;
      }
  return result;
}

} // namespace tailor

#endif
