/* The natural loops of the current function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/cost.h"

namespace tailor
{

namespace
{

/* Facts by the number of each insn in a block that may leave a loop.  */
std::map<int, loop_facts> saved_facts;

} // namespace

loop_scope::loop_scope ()
{
  loop_optimizer_init (AVOID_CFG_MODIFICATIONS);
  m_blocks.resize (number_of_loops (cfun));
  if (m_blocks.size () == 1)
    return;
  df_analyze ();
  for (basic_block bb : reverse_postorder ())
    for (class loop *loop = bb->loop_father; loop; loop = loop_outer (loop))
      m_blocks[loop->num].push_back (bb);
}

loop_scope::~loop_scope ()
{
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
}

std::vector<class loop *>
loop_scope::innermost () const
{
  std::vector<class loop *> found;
  for (basic_block bb : m_blocks[0])
    if (bb->loop_father->header == bb && !bb->loop_father->inner)
      found.push_back (bb->loop_father);
  return found;
}

std::vector<edge>
loop_scope::exits (const class loop *loop) const
{
  std::vector<edge> found;
  for (basic_block bb : blocks (loop))
    for (edge e : bb->succs)
      if (!flow_bb_inside_loop_p (loop, e->dest))
        found.push_back (e);
  return found;
}

double
loop_scope::entries (const class loop *loop) const
{
  double sum = 0;
  for (edge e : loop->header->preds)
    if (!flow_bb_inside_loop_p (loop, e->src))
      sum += frequency (e);
  return sum;
}

place
loop_scope::where (const class loop *loop) const
{
  std::vector<edge> ways = exits (loop);
  if (!ways.empty () && terminator (ways.back ()->src))
    return terminator (ways.back ()->src);
  return loop->header;
}

bool
encloses (const class loop *outer, const class loop *inner)
{
  return inner && (outer == inner || flow_loop_nested_p (outer, inner));
}

void
record_loop_facts ()
{
  saved_facts.clear ();
  if (!current_loops)
    return;
  for (basic_block bb : all_blocks ())
    {
      class loop *loop = bb->loop_father;
      if (!loop || !loop_outer (loop) || !terminator (bb))
        continue;
      loop_facts facts;
      facts.settled = loop->unroll != 0;
      if (HOST_WIDE_INT repeats = get_max_loop_iterations_int (loop);
          repeats >= 0)
        facts.max_trips = uint64_t (repeats) + 1;
      for (rtx_insn *insn : nondebug_insns_of (bb))
        saved_facts[INSN_UID (insn)] = facts;
    }
}

loop_facts &
facts_of (const rtx_insn *jump)
{
  /* A counted-loop instruction may have replaced the jump.  */
  for (const rtx_insn *insn = jump; insn && !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    if (auto found = saved_facts.find (INSN_UID (insn));
        found != saved_facts.end ())
      return found->second;
  return saved_facts[INSN_UID (jump)];
}

} // namespace tailor
