/* Loop versioning: a faster way into or around a loop, taken only if tests at
   run time allow it.  The original loop stays as the fallback.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* What stands for each of some pseudo registers, by number.  */
using name_map = std::map<unsigned, rtx>;

/* A copy of PATTERN that reads and writes other registers, and whose accesses
   are to no known element.  */
rtx renamed (rtx pattern, const name_map &reads, const name_map &writes);

/* A chain of new blocks.  From construction until finish, all that is emitted
   goes into its last block.  The function is untouched until install.  */
class guarded_path
{
public:
  enum outcome
  {
    fallback,
    finished
  };
  /* One of those, a block of the path by its number, or where an edge of the
     function leads.  */
  using destination = std::variant<outcome, size_t, edge>;

  guarded_path () { start_sequence (); }

  /* End the block with a branch, taken with CHANCE, if A CODE B.  Every
     operand is a register or a constant.  */
  void branch (rtx_code code, rtx a, rtx b, destination where, double chance);

  /* The same for the conditional jump that has just been emitted.  */
  void branch (destination where, double chance);

  /* Emit PATTERN, which stands for the insn or jump ORIGIN.  */
  void emit_copy (rtx pattern, const rtx_insn *origin);

  /* Tell the debugger that the variables which BLOCKS set have no one value.
   */
  void forget_variables (const std::vector<basic_block> &blocks);

  /* End the block with no branch.  */
  void end_block ();

  /* Make the block that has just ended run on to WHERE, not to the next.  */
  void
  continue_at (destination where)
  {
    m_blocks.back ().next = where;
  }

  /* The number of the block in hand.  The counts of the blocks are right
     only if at most one is the head of a loop.  */
  size_t
  position () const
  {
    return m_blocks.size ();
  }

  /* Stop emitting.  Return whether the target accepts all that was emitted,
     with no call or hidden branch.  */
  bool finish ();

  /* Put the path on each way into the LOOP, whose head is its first block.  It
     runs on into that; "finished" leads where EXIT does.  Return its blocks.
     The function must be in cfglayout mode.  */
  std::vector<basic_block> install (const std::vector<basic_block> &loop,
                                    edge exit);

  /* Put the path on E instead, with "fallback" leading to OTHERWISE.  Return
     the edge by which the path ends.  */
  edge install (edge e, basic_block otherwise);

private:
  std::vector<basic_block> wire (basic_block start, basic_block otherwise,
                                 basic_block after);
  std::vector<double> frequencies () const;

  struct block
  {
    rtx_insn *insns;
    destination next;
    rtx_insn *jump = nullptr;
    destination where = fallback;
    double chance = 0;
  };

  std::vector<block> m_blocks;
  bool m_valid = true;
};

} // namespace tailor
