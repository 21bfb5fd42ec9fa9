/* Ordering blocks as a matching of each to its follower.

   A block saves the same jump whichever of its followers it gets.  So the
   heaviest blocks choose first, and a later one may only move them to another
   follower. That would be optimal but for cycles, which are refused as they
   arise.  As that can cost a jump, the given order is also improved step by
   step.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/chains.h"

#include <algorithm>
#include <numeric>

namespace tailor
{

namespace
{

constexpr int none = -1;
/* How many blocks one may move.  */
constexpr int max_moves = 16;

class matching
{
public:
  explicit matching (const std::vector<chain_block> &blocks)
      : m_next (blocks.size (), none), m_before (blocks.size (), none),
        m_blocks (blocks)
  {
  }

  /* Give BLOCK, which has none, a follower other than LOST.  */
  bool place (int block, int lost = none, int moves = 0);

  /* Or else take one from a lighter block.  */
  void take (int block);

  void
  link (int block, int follower)
  {
    m_next[block] = follower;
    m_before[follower] = block;
  }
  bool
  is_placed (int block) const
  {
    return m_next[block] != none;
  }
  std::vector<int> order () const;

private:
  bool
  leads_to (int from, int to) const
  {
    while (from != none && from != to)
      from = m_next[from];
    return from == to;
  }

  std::vector<int> m_next, m_before;
  const std::vector<chain_block> &m_blocks;
};

bool
matching::place (int block, int lost, int moves)
{
  for (bool displaces : { false, true })
    for (int follower : m_blocks[block].followers)
      {
        int holder = m_before[follower];
        if (follower == 0 || follower == lost || (holder != none) != displaces
            || (displaces && moves == max_moves))
          continue;
        if (displaces)
          m_next[holder] = none;
        if (!leads_to (follower, block))
          {
            link (block, follower);
            if (!displaces || place (holder, follower, moves + 1))
              return true;
            m_next[block] = none;
          }
        m_before[follower] = holder;
        if (displaces)
          m_next[holder] = follower;
      }
  return false;
}

void
matching::take (int block)
{
  for (int follower : m_blocks[block].followers)
    if (int holder = m_before[follower];
        holder != none && m_blocks[holder].weight < m_blocks[block].weight
        && !leads_to (follower, block))
      {
        m_next[holder] = none;
        return link (block, follower);
      }
}

std::vector<int>
matching::order () const
{
  std::vector<int> blocks;
  for (int head = 0; head < int (m_blocks.size ()); ++head)
    for (int block = m_before[head] == none ? head : none; block != none;
         block = m_next[block])
      blocks.push_back (block);
  return blocks;
}

} // namespace

jump_count
jumps_in (const std::vector<chain_block> &blocks,
          const std::vector<int> &order)
{
  jump_count count;
  for (size_t i = 0; i < order.size (); ++i)
    if (const chain_block &block = blocks[order[i]];
        !block.followers.empty ()
        && (i + 1 == order.size ()
            || !std::count (block.followers.begin (), block.followers.end (),
                            order[i + 1])))
      {
        ++count.places;
        count.runs += block.weight;
      }
  return count;
}

std::vector<int>
chain_blocks (const std::vector<chain_block> &blocks)
{
  std::vector<int> given (blocks.size ());
  std::iota (given.begin (), given.end (), 0);
  std::vector<int> heaviest = given;
  std::stable_sort (heaviest.begin (), heaviest.end (), [&] (int a, int b) {
    return blocks[a].weight > blocks[b].weight;
  });
  matching fresh (blocks), improved (blocks);
  for (int block : given)
    if (std::count (blocks[block].followers.begin (),
                    blocks[block].followers.end (), block + 1))
      improved.link (block, block + 1);
  for (int block : heaviest)
    {
      fresh.place (block);
      if (!improved.is_placed (block) && !improved.place (block))
        improved.take (block);
    }
  std::vector<int> first = fresh.order (), second = improved.order ();
  jump_count a = jumps_in (blocks, first), b = jumps_in (blocks, second);
  return a.places <= jumps_in (blocks, given).places
                 && std::pair (a.runs, a.places) < std::pair (b.runs, b.places)
             ? first
             : second;
}

} // namespace tailor
