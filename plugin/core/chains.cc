/* Ordering blocks as a matching of each to its follower.

   A block saves the same jump whichever of its followers it gets.  So the
   heaviest blocks choose first, and a later one may only move them to another
   follower. That would be optimal but for cycles, which are refused as they
   arise.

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
      : next (blocks.size (), none), before (blocks.size (), none),
        m_blocks (blocks)
  {
  }

  /* Give BLOCK, which has none, a follower other than LOST.  */
  bool place (int block, int lost = none, int moves = 0);

  std::vector<int> next, before;

private:
  bool
  leads_to (int from, int to) const
  {
    while (from != none && from != to)
      from = next[from];
    return from == to;
  }

  const std::vector<chain_block> &m_blocks;
};

bool
matching::place (int block, int lost, int moves)
{
  for (bool displaces : { false, true })
    for (int follower : m_blocks[block].followers)
      {
        int holder = before[follower];
        if (follower == 0 || follower == lost || (holder != none) != displaces
            || (displaces && moves == max_moves))
          continue;
        if (displaces)
          next[holder] = none;
        if (!leads_to (follower, block))
          {
            next[block] = follower;
            before[follower] = block;
            if (!displaces || place (holder, follower, moves + 1))
              return true;
            next[block] = none;
          }
        before[follower] = holder;
        if (displaces)
          next[holder] = follower;
      }
  return false;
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
  std::vector<int> heaviest (blocks.size ()), order;
  std::iota (heaviest.begin (), heaviest.end (), 0);
  std::stable_sort (heaviest.begin (), heaviest.end (), [&] (int a, int b) {
    return blocks[a].weight > blocks[b].weight;
  });
  matching chains (blocks);
  for (int block : heaviest)
    chains.place (block);
  for (int head = 0; head < int (blocks.size ()); ++head)
    for (int block = chains.before[head] == none ? head : none; block != none;
         block = chains.next[block])
      order.push_back (block);
  return order;
}

} // namespace tailor
