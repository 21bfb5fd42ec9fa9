/* Putting a cheaper way to do a statement beside it, under a test.

                        test
                       /    \
                 fast path   the statement
                       \    /
                        join

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/trees/builder.h"

namespace tailor
{

class fast_path
{
public:
  /* Give STATEMENT, which must not end its block, a block of its own.  */
  explicit fast_path (gimple *statement);

  /* Where the operands of the test are computed.  */
  block_builder &
  head ()
  {
    return m_head;
  }

  /* Take the fast path if A CODE B, which has CHANCE.  Return its first
     block.  */
  block_builder take_if (tree_code code, tree a, tree b, double chance);

  /* Or start the fast path at FIRST, with no test.  It must have its own edge
     to the statement.  Return the edge into FIRST.  */
  edge divert (const block_builder &first);

  basic_block
  slow () const
  {
    return m_slow;
  }
  basic_block
  join () const
  {
    return m_join;
  }

  /* Say that along E, which leads to the join, the statement's value is
     RESULT.  */
  void yield (edge e, tree result);
  /* End the fast path at LAST, with RESULT.  */
  void finish (const block_builder &last, tree result);

private:
  block_builder m_head;
  basic_block m_slow, m_join;
  gphi *m_result = nullptr;
};

/* Bring the function's SSA form and loops up to date with its fast paths.  */
void settle_fast_paths ();

} // namespace tailor
