/* A function cut into segments, runs of insns that end at a call, a jump or
   a barrier, with the cost of each in its place among the others.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/memory/faults.h"
#include "tailor/cost/timing.h"
#include "tailor/core/block-order.h"

namespace tailor
{

struct segment
{
  struct link
  {
    segment *other;
    double frequency;
    edge along;
  };

  /* The call, jump or barrier that ends it, or null.  */
  const operation *
  last () const
  {
    return is_closed ? ops.back () : nullptr;
  }

  /* Whether OP may run at its end for a path that does not need it.  */
  bool may_speculate (const operation &op) const;

  basic_block bb;
  double frequency;
  operation_list ops;
  bool is_closed = false;
  /* Its order is not to be changed.  */
  bool is_fixed = false;
  /* ALONG is null for a link inside a block.  */
  std::vector<link> preds, succs;
  /* A superset of the registers that are live at its start.  */
  HARD_REG_SET live_in;
  /* The callee-saved registers that it may use, where they are not live.  */
  HARD_REG_SET saved;
  mapped_memory mapped_in;

  /* The cycle at which each of OPS issues, the first cycle after them, and
     the cycles spent.  */
  std::vector<int> issue;
  int length = 0;
  double cycles = 0;
};

class segment_graph
{
public:
  segment_graph ();

  std::deque<segment> &
  segments ()
  {
    return m_segments;
  }
  const operation *
  adopt (rtx_insn *insn)
  {
    return &m_operations.emplace_back (insn);
  }

  /* Put the operations of S in the order that CHOOSE gives, or if it is null
     keep theirs, and time them.  The insns do not move.  */
  void arrange (segment &s, timed_order (*choose) (const order_problem &));

  /* The cycles for each call spent in GROUP and stalled at its ends.  */
  static double cost (const std::vector<segment *> &group);

private:
  void add_block (basic_block bb, mapped_memory mapped);
  void describe (const segment &s);
  bool must_precede (const operation &a, const operation &b);

  std::deque<operation> m_operations;
  std::deque<segment> m_segments;
  /* An insn that is renamed gets a new operation, and so new answers.  */
  std::map<std::pair<const operation *, const operation *>, bool>
      m_memory_order;
  order_problem m_problem;
};

/* Move the insns of S into the order of its operations, with the debug insns
   among them.  */
void commit_order (const segment &s);

} // namespace tailor
