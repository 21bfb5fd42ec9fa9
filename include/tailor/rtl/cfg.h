/* Walking and editing the control-flow graph.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* A set of insns whose order does not depend on addresses.  */
struct by_uid
{
  bool
  operator() (const rtx_insn *a, const rtx_insn *b) const
  {
    return INSN_UID (a) < INSN_UID (b);
  }
};
using insn_set = std::set<rtx_insn *, by_uid>;

/* The body that NODE has or will be copied from, or null.  At link time this
   reads it, if GCC has not yet.  */
function *body_of (cgraph_node *node);

/* The blocks of the function, each after its predecessors but for back
   edges.  */
std::vector<basic_block> reverse_postorder ();

/* The blocks of the function in the order of the code.  */
std::vector<basic_block> all_blocks ();

/* The insns of BB, debug insns included, as they are now.  */
std::vector<rtx_insn *> insns_of (basic_block bb);

/* The same without debug insns.  */
std::vector<rtx_insn *> nondebug_insns_of (basic_block bb);

/* The jump or throwing insn that ends BB, or null.  */
rtx_insn *terminator (basic_block bb);

/* Whether code can be put on E, and E redirected.  */
bool is_plain (const_edge e);

/* CHANCE, as a guess for an edge.  */
profile_probability guessed_probability (double chance);

/* Whether code on E needs a block and a jump of its own.  */
bool needs_jump (const_edge e);

/* Whether BB may be copied.  */
bool can_duplicate (basic_block bb);

/* Whether E's destination may be copied for E alone without giving a loop a
   second entry.  Back edges must be marked.  */
bool can_copy_for (const_edge e);

/* In cfglayout mode: put BB just after AFTER.  */
void place_after (basic_block bb, basic_block after);

/* In cfglayout mode: give E a copy of its destination, placed after
   AFTER.  */
basic_block copy_for_edge (edge e, basic_block after);

/* Whether BB runs into the exit block with no return insn.  */
bool falls_to_exit (basic_block bb);

edge likeliest_successor (basic_block bb);

/* Give the new block BB these live registers at its start and end.  */
void copy_liveness (basic_block bb, const_bitmap in, const_bitmap out);

/* Split E, and give the new block the liveness of E's destination.  */
basic_block split_edge_with_liveness (edge e);

/* Lead EDGES, which have one destination, through one new block.  */
basic_block merge_edges (const std::vector<edge> &edges);

/* Makes the function's loops known, without changing its graph.  */
class known_loops
{
public:
  known_loops ();
  ~known_loops ();
  DISABLE_COPY_AND_ASSIGN (known_loops);
};

/* Holds the function in cfglayout mode, where jumps are implicit and blocks
   can be copied, and then lays it out in the order of the blocks.  */
class layout_scope
{
public:
  layout_scope ();
  ~layout_scope ();
  DISABLE_COPY_AND_ASSIGN (layout_scope);

private:
  bool m_entered;
};

} // namespace tailor
