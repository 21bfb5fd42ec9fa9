/* The natural loops of the current function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/alias-oracle.h"
#include "tailor/analysis/loops/loops.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

/* In a function of more blocks, addresses are not followed between them: that
   would add a quarter or more to the time that it takes to compile.  */
constexpr size_t max_followed_blocks = 24;

} // namespace

loop_scope::loop_scope ()
{
  m_blocks.resize (number_of_loops (cfun));
  if (m_blocks.size () == 1)
    return;
  df_analyze ();
  for (basic_block bb : reverse_postorder ())
    for (class loop *loop = bb->loop_father; loop; loop = loop_outer (loop))
      m_blocks[loop->num].push_back (bb);
}

loop_scope::~loop_scope () = default;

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

std::vector<edge>
loop_scope::entrances (const class loop *loop) const
{
  std::vector<edge> found;
  for (edge e : loop->header->preds)
    if (!flow_bb_inside_loop_p (loop, e->src))
      found.push_back (e);
  return found;
}

double
loop_scope::entries (const class loop *loop) const
{
  return entries_of (loop);
}

place
loop_scope::where (const class loop *loop) const
{
  std::vector<edge> ways = exits (loop);
  if (!ways.empty () && terminator (ways.back ()->src))
    return terminator (ways.back ()->src);
  return loop->header;
}

alias_oracle &
loop_scope::aliases () const
{
  if (!m_aliases)
    {
      std::vector<memory_reference> references;
      for (basic_block bb : m_blocks[0])
        if (loop_outer (bb->loop_father)
            && m_blocks[0].size () <= max_followed_blocks)
          for (const memory_reference &reference : references_in (bb))
            references.push_back (reference);
      m_aliases = std::make_unique<alias_oracle> (std::move (references));
    }
  return *m_aliases;
}

bool
encloses (const class loop *outer, const class loop *inner)
{
  return inner && (outer == inner || flow_loop_nested_p (outer, inner));
}

block_map<loop_place>
find_loop_places ()
{
  std::vector<bool> calls (number_of_loops (cfun));
  for (rtx_insn *insn : all_insns ())
    if (CALL_P (insn))
      for (class loop *loop = BLOCK_FOR_INSN (insn)->loop_father;
           loop && !calls[loop->num]; loop = loop_outer (loop))
        calls[loop->num] = true;
  block_map<loop_place> places;
  for (basic_block bb : all_blocks ())
    if (class loop *loop = bb->loop_father; loop_outer (loop))
      places[bb] = { loop->header, !calls[loop->num] };
  return places;
}

double
feared_trips (const class loop *loop, double least)
{
  constexpr double least_entries = 1e-6, most_when_sure = 1.13;
  double trips
      = frequency (loop->header) / (entries_of (loop) + least_entries);
  bool is_trusted
      = trips < most_when_sure || optimize_function_for_size_p (cfun);
  return std::max (trips, is_trusted ? 1 : least);
}

bool
holds_flags (const_bitmap live)
{
  unsigned flags[] = { targetm.flags_regnum, INVALID_REGNUM };
  targetm.fixed_condition_code_regs (&flags[0], &flags[1]);
  return std::any_of (
      std::begin (flags), std::end (flags), [&] (unsigned regno) {
        return regno != INVALID_REGNUM && bitmap_bit_p (live, regno);
      });
}

bool
may_move_from_loops ()
{
  return optimize_function_for_speed_p (cfun) && flag_move_loop_invariants
         && !flag_sanitize && Pmode == ptr_mode
         && (!current_loops || number_of_loops (cfun) > 1);
}

void
record_loop_facts ()
{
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
      if (auto found = context ().array_trips.find (loop->num);
          found != context ().array_trips.end ())
        facts.array_trips = found->second;
      for (rtx_insn *insn : nondebug_insns_of (bb))
        context ().loops[INSN_UID (insn)] = facts;
    }
}

loop_facts &
facts_of (const rtx_insn *jump)
{
  /* A counted-loop instruction may have replaced the jump.  */
  for (const rtx_insn *insn = jump; insn && !NOTE_INSN_BASIC_BLOCK_P (insn);
       insn = PREV_INSN (insn))
    if (auto found = context ().loops.find (INSN_UID (insn));
        found != context ().loops.end ())
      return found->second;
  return context ().loops[INSN_UID (jump)];
}

} // namespace tailor
