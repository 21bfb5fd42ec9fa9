/* The natural loops of the current function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/dataflow.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"

namespace tailor
{

class alias_oracle;

/* Keeps GCC's tree of loops and its liveness sets for as long as it lives.  It
   changes no code, and the graph must not be edited meanwhile.  */
class loop_scope : known_loops
{
public:
  loop_scope ();
  ~loop_scope ();

  /* The loops that hold no other.  */
  std::vector<class loop *> innermost () const;

  /* The blocks of LOOP and its inner loops, in reverse postorder.  */
  const std::vector<basic_block> &
  blocks (const class loop *loop) const
  {
    return m_blocks[loop->num];
  }

  std::vector<edge> exits (const class loop *loop) const;
  std::vector<edge> entrances (const class loop *loop) const;

  /* How often LOOP is entered for each call of the function.  */
  double entries (const class loop *loop) const;

  /* Where LOOP's own test is in the source.  */
  place where (const class loop *loop) const;

  /* The oracle for the accesses in loops.  */
  alias_oracle &aliases () const;

private:
  std::vector<std::vector<basic_block>> m_blocks;
  mutable std::unique_ptr<alias_oracle> m_aliases;
};

/* Whether INNER is OUTER or lies within it.  */
bool encloses (const class loop *outer, const class loop *inner);

/* For each block, the head of the innermost loop around it, or null; and
   whether that loop makes no call.  A known_loops must be open.  */
struct loop_place
{
  basic_block header = nullptr;
  bool is_tight = false;
};
block_map<loop_place> find_loop_places ();

/* The trips to reckon with in pricing a change that would cost on each: those
   that LOOP is guessed to make, but in code for speed at least LEAST, unless
   it is all but sure not to repeat.  */
double feared_trips (const class loop *loop, double least);

/* Whether LIVE holds the target's condition codes, which new code may clobber.
 */
bool holds_flags (const_bitmap live);

/* Whether the function may have loops, and GCC's flags let work leave them. */
bool may_move_from_loops ();

/* Save the facts of the current function.  This must run before "loop2".  */
void record_loop_facts ();

/* The facts of the loop that JUMP leaves.  */
loop_facts &facts_of (const rtx_insn *jump);

} // namespace tailor
