/* The order that the operations of a loop must keep.

   1. An operation follows those whose results it reads.
   2. Accesses that may overlap keep their order, unless a test before the loop
      shows that they do not.
   3. Branches keep their order.
   4. A store stays on its side of each exit.  Nothing that can fault rises
      above one.

   Other work may pass an exit either way.  Its result has a register of its
   own, and the side path copies from there just what is live.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "body.h"
#include "tailor/analysis/loops/loop-memory.h"
#include "tailor/analysis/memory/faults.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

/* The cycles from SOURCE to READER, which reads its result as REGNO.  */
int
wait_for (const body_op &source, const body_op &reader, unsigned regno)
{
  int earlier = 0;
  if (!source.is_branch ())
    for (const body_insn *part : reader.insns ())
      {
        if (effects (part->insn).uses.contains (regno))
          return std::max (latency (source.lead (), part->insn) - earlier, 1);
        earlier++;
      }
  return 1;
}

void
order_values (loop_body &body)
{
  for (int i = 0; i < int (body.ops.size ()); i++)
    for (auto [regno, value] : body.ops[i].inputs)
      body.graph.dependences.push_back (
          { value.op, i, wait_for (body.ops[value.op], body.ops[i], regno),
            value.distance, 0, true });
}

void
order_accesses (const loop_scope &loops, class loop *loop, evolution &whole,
                loop_body &body)
{
  std::vector<loop_access> accesses;
  for (int i = 0; i < int (body.ops.size ()); i++)
    for (const body_insn *part : body.ops[i].insns ())
      if (contains_mem_rtx_p (PATTERN (part->insn)))
        collect_accesses (accesses, i, part->origin, loop, whole);

  auto linear = [&] (const loop_access &at) -> std::optional<linear_access> {
    rtx mem = at.access.mem;
    auto address = body.values->linear (body.values->address (at.insn, mem));
    if (!address || !access_size (mem))
      return std::nullopt;
    return linear_access{ *address, *access_size (mem) };
  };
  /* Only a load that waits for a store costs enough to be worth a test.  */
  for (const memory_dependence &found :
       find_memory_dependences (loops, loop, accesses,
                                [] (class loop *) { return level_extent (); }))
    {
      auto from = linear (*found.from);
      auto to = linear (*found.to);
      dependence order{ found.from->op, found.to->op, 1,
                        found.distance.outer };
      if (body.counted && !facts_of (BB_END (body.counted->src)).is_interleaved
          && found.assumed && !found.to->access.is_store && from && to
          && found.from->op != found.to->op
          && !(to->address.base - from->address.base).constant_p ())
        body.checked.push_back ({ *from, *to, order });
      else
        body.graph.dependences.push_back (order);
    }
}

void
order_branches (loop_body &body)
{
  const std::vector<body_op> &ops = body.ops;
  auto keep_order = [&] (int from, int to) {
    body.graph.dependences.push_back ({ from, to, 1, from >= to });
  };
  std::vector<int> branches;
  for (int i = 0; i < int (ops.size ()); i++)
    if (ops[i].is_branch ())
      branches.push_back (i);
  for (size_t i = 0; i < branches.size (); i++)
    keep_order (branches[i], branches[(i + 1) % branches.size ()]);

  for (int exit : branches)
    for (int i = 0; ops[exit].leaves_loop () && i < int (ops.size ()); i++)
      if (!ops[i].is_branch ())
        {
          effects does = ops[i].does ();
          if (!mapped_memory ().may_speculate (ops[i].lead (), does))
            keep_order (exit, i);
          if (does.writes_memory)
            keep_order (i, exit);
        }
}

} // namespace

void
find_dependences (const loop_scope &loops, class loop *loop, evolution &whole,
                  loop_body &body)
{
  std::vector<rtx_insn *> leads;
  for (const body_op &op : body.ops)
    leads.push_back (op.lead ());
  describe_operations (body.graph, leads);
  for (size_t i = 0; i < leads.size (); i++)
    body.graph.operations[i].reservations[0].cycles
        += body.ops[i].blocks[0].insns.size () - 1;
  order_values (body);
  order_accesses (loops, loop, whole, body);
  order_branches (body);
}

} // namespace tailor
