/* Ordering the instructions of straight-line code for an in-order core, with
   the latencies that cross its ends and the delay slot of its last one.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tailor
{

struct order_problem
{
  static constexpr int max_nodes = 48;
  template <typename T> using row = std::array<T, max_nodes>;

  /* A way in or out, and how often it is taken.  Coming in, node N cannot
     issue before cycle DELAY[N].  Going out, the next code cannot start
     until DELAY[N] cycles after N issues.  */
  struct boundary
  {
    double weight;
    row<int8_t> delay;
  };

  /* Nodes are numbered in a legal order.  */
  int nodes = 0;
  int width = 1;
  /* The instructions that each stands for; maybe none.  */
  row<int8_t> size;
  /* A bit for each node that must come before it.  */
  row<uint64_t> before;
  /* If A comes before B, B issues at least GAP[B][A] cycles later.  */
  row<row<int8_t>> gap;
  std::vector<boundary> entries, exits;

  /* If the last node has a delay slot: the nodes that may run in it, which
     they do by coming just before it, and the cycles lost if none does.  */
  bool has_slot = false;
  uint64_t fillers = 0;
  double empty_slot_cost = 1;
};

struct timed_order
{
  std::vector<int> order;
  /* The cycle at which each node issues, and the first after the last.  */
  order_problem::row<int16_t> issue;
  int length = 0;
  /* The cycles spent inside, and those and the stalls at the ends.  */
  double inner_cost = 0, cost = 0;
};

/* The timing of ORDER.  */
timed_order time_order (const order_problem &problem, std::vector<int> order);

/* The timing of the nodes in the order of their numbers.  */
timed_order given_order (const order_problem &problem);

/* The order of a list scheduler that sees neither neighbours nor the slot. */
timed_order plain_order (const order_problem &problem);

/* A good order, and no worse than the given one: list scheduling by critical
   path, and then moving single nodes for as long as that helps.  */
timed_order best_order (const order_problem &problem);

} // namespace tailor
