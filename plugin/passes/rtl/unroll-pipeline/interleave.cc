/* interleave: software-pipeline a loop nest at an outer level.

       before                      after, with two lanes
     L: lwc1  $f2,0($5)          L: lwc1  $f2,0($5)
        mul.s $f0,$f0,$f4           mul.s $f1,$f1,$f5     outer iteration I
        (stalls)                    mul.s $f0,$f0,$f4                     I + 1
        add.s $f0,$f0,$f2           add.s $f1,$f1,$f2                     I
        (stalls)                    add.s $f0,$f0,$f2                     I + 1

   Where an inner loop is a recurrence, no order of its own iterations hides
   its stalls.  Single-dimension software pipelining (Rong and others, CGO
   2004) keeps a group of outer iterations in flight instead.  Here those of a
   group are one insn apart: they start together, run the inner loops together,
   and finish before the next group starts.  What is the same in all is done
   once.

     head:
       if too few iterations remain, or accesses overlap, goto original
       the outer loop's body, for the whole group
       if the last lane's test says so, goto head; else goto exit
     original:

   This runs on pseudo registers, just before "pipeline".  A nest is changed
   only if:
   1. it holds no call, asm or volatile access, and the outer loop is counted;
   2. every branch goes the same way in each outer iteration;
   3. an outer iteration takes from the one before only induction variables,
   and totals that a single insn updates;
   4. each pair of accesses that is reordered is proved apart, or is tested
      before the group.

   No operation is reassociated, and none runs that would not have.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <list>

#include "tailor/gcc.h"

#include "lanes.h"
#include "plan.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

constexpr double short_chance = 0.2, wrap_chance = 0.01;

class nest_emitter
{
public:
  nest_emitter (lane_nest &nest, int lanes, guarded_path &path)
      : m_nest (nest), m_lanes (lanes), m_path (path), m_names (lanes - 1)
  {
  }

  void start_group ();
  /* Return the number of the first block.  */
  size_t emit_blocks ();

private:
  void emit_lanes (rtx_insn *insn);

  lane_nest &m_nest;
  int m_lanes;
  guarded_path &m_path;
  /* For each lane but the last.  */
  std::vector<name_map> m_names;
};

void
nest_emitter::start_group ()
{
  evolution &values = *m_nest.values;
  const counted_exit &count = m_nest.count;
  m_path.forget_variables (m_nest.blocks);
  if (!m_nest.trips || *m_nest.trips % m_lanes)
    {
      m_path.branch (
          LT, force_reg (count.mode, values.emit (count.distance, count.mode)),
          gen_int_mode (std::abs (count.step) * m_lanes, count.mode),
          guarded_path::fallback, short_chance);
      if (count.code != NE)
        m_path.branch (
            reverse_condition (count.code),
            force_reg (count.mode, values.emit (count.first, count.mode)),
            values.emit (count.bound, count.mode), guarded_path::fallback,
            wrap_chance);
    }
  m_nest.checks.emit (m_path, values, m_lanes);

  for (name_map &names : m_names)
    m_nest.own.for_each ([&] (unsigned regno) {
      names[regno] = gen_reg_rtx (PSEUDO_REGNO_MODE (regno));
      REG_POINTER (names[regno]) = REG_POINTER (regno_reg_rtx[regno]);
    });
  /* A step may be made of a register that another changes.  */
  std::vector<std::pair<rtx, rtx>> moves;
  for (const auto &[regno, step] : m_nest.steps)
    {
      rtx reg = regno_reg_rtx[regno], value = reg;
      machine_mode mode = GET_MODE (reg);
      bool is_own = m_nest.own.contains (regno);
      rtx amount = values.emit (step * (is_own ? 1 : m_lanes - 1), mode);
      for (int lane = 0; lane < (is_own ? m_lanes - 1 : 1); ++lane)
        {
          if (is_own)
            emit_move_insn (m_names[lane][regno], value);
          value = emit_operation (PLUS, mode, value, amount);
        }
      moves.emplace_back (reg, value);
    }
  for (auto [reg, value] : moves)
    emit_move_insn (reg, value);
  m_path.end_block ();
}

void
nest_emitter::emit_lanes (rtx_insn *insn)
{
  auto offset = m_nest.offsets.find (insn);
  for (int lane = 0; m_nest.is_copied (insn) && lane < m_lanes - 1; ++lane)
    {
      rtx pattern = renamed (PATTERN (insn), m_names[lane], m_names[lane]);
      if (offset != m_nest.offsets.end ())
        XEXP (*only_mem (&pattern), 0) = plus_constant (
            Pmode, copy_rtx (XEXP (*only_mem (&PATTERN (insn)), 0)),
            (lane + 1 - m_lanes) * offset->second);
      m_path.emit_copy (pattern, insn);
    }
  m_path.emit_copy (renamed (PATTERN (insn), {}, {}), insn);
}

size_t
nest_emitter::emit_blocks ()
{
  const std::vector<basic_block> &blocks = m_nest.blocks;
  size_t first = m_path.position ();
  auto place = [&] (edge e) -> guarded_path::destination {
    if (e == m_nest.exit)
      return guarded_path::finished;
    return e->dest == blocks[0]
               ? 0
               : first + (boost::find (blocks, e->dest) - blocks.begin ());
  };
  for (basic_block bb : blocks)
    {
      for (rtx_insn *insn : nondebug_insns_of (bb))
        emit_lanes (insn);
      if (terminator (bb))
        m_path.branch (place (BRANCH_EDGE (bb)),
                       probability (BRANCH_EDGE (bb)));
      else
        m_path.end_block ();
      m_path.continue_at (place (terminator (bb) ? FALLTHRU_EDGE (bb)
                                                 : single_succ_edge (bb)));
    }
  return first;
}

/* A nest that is to be rewritten.  */
struct choice
{
  class loop *loop;
  lane_nest nest;
  nest_plan plan;
  place where;
  guarded_path *path = nullptr;
  size_t first = 0;
};

void
install (choice &chosen)
{
  const lane_nest &nest = chosen.nest;
  std::vector<basic_block> made
      = chosen.path->install (nest.blocks, nest.exit);
  /* The allocator should put the new loops first.  */
  for (size_t i = 0; i < chosen.first; ++i)
    made[i]->count = nest.blocks[0]->count;
  for (size_t i = 0; i < nest.blocks.size (); ++i)
    {
      basic_block old = nest.blocks[i], copy = made[chosen.first + i];
      copy->count = old->count;
      old->count = old->count.apply_scale (1, 4);
      if (!terminator (copy))
        continue;
      loop_facts facts = facts_of (BB_END (old));
      facts.is_interleaved = true;
      facts_of (BB_END (copy)) = facts;
      if (BB_END (old) == chosen.plan.test)
        context ().interleaved.push_back (
            { INSN_UID (BB_END (copy)), chosen.where.location (),
              chosen.plan.lanes, chosen.plan.pass_cycles,
              chosen.plan.max_live });
    }
}

/* The nests that gain most, of which none holds another.  */
std::list<choice>
choose (const loop_scope &loops)
{
  std::list<choice> found;
  std::optional<evolution> whole;
  for (basic_block bb : reverse_postorder ())
    if (class loop *loop = bb->loop_father;
        loop->header == bb && loop->inner && may_grow (bb))
      {
        if (!whole)
          whole.emplace (loops, current_loops->tree_root,
                         evolution::past_exits::proved);
        lane_nest nest = analyse_lanes (loops, loop, *whole);
        auto best = nest.refusal ? nest.refusal
                                 : plan_lanes (loops, loop, *whole, nest);
        if (auto *plan = std::get_if<nest_plan> (&best))
          found.push_back (
              { loop, std::move (nest), *plan,
                loops.where (loop).running (loops.entries (loop)) });
        else
          missed (loops.where (loop), 0, "outer loop not interleaved: %s",
                  std::get<const char *> (best));
      }
  /* An outer level copies more code, so it must do clearly better.  */
  constexpr double outer_margin = 1.1;
  auto merit = [&] (const choice &c) {
    return c.plan.gain * std::pow (outer_margin, loop_depth (c.loop));
  };
  found.sort ([&] (const choice &a, const choice &b) {
    return merit (a) > merit (b);
  });
  for (auto kept = found.begin (); kept != found.end (); ++kept)
    found.remove_if ([&] (const choice &other) {
      return &other != &*kept
             && (encloses (kept->loop, other.loop)
                 || encloses (other.loop, kept->loop));
    });
  return found;
}

} // namespace

void
interleave_nests ()
{
  if (!method_allowed (loop_method::pipeline)
      || !method_allowed (loop_method::unroll) || !may_grow () || flag_sanitize
      || Pmode != ptr_mode)
    return;
  std::list<choice> choices;
  std::deque<guarded_path> paths;
  {
    loop_scope loops;
    choices = choose (loops);
    for (choice &c : choices)
      {
        if (!pays (c.plan.gain, c.plan.growth, c.nest.blocks[0],
                   loops.entries (c.loop)))
          {
            missed (c.where, c.plan.gain,
                    "outer loop not interleaved: it runs too seldom to pay "
                    "for the code");
            continue;
          }
        guarded_path &path = paths.emplace_back ();
        nest_emitter emitter (c.nest, c.plan.lanes, path);
        emitter.start_group ();
        c.first = emitter.emit_blocks ();
        if (!path.finish ())
          missed (c.where, 0,
                  "outer loop not interleaved: the target lacks an "
                  "instruction that it needs");
        else if (approve (c.where, c.plan.gain,
                          "runs %d iterations of an outer loop in step; "
                          "MaxLive %d int and %d fp; overlap tests: %d",
                          c.plan.lanes, c.plan.max_live[int_file],
                          c.plan.max_live[fp_file], c.nest.checks.size ()))
          c.path = &path;
      }
  }
  choices.remove_if ([] (const choice &c) { return !c.path; });
  boost::for_each (choices, install);
  if (!choices.empty ())
    cleanup_cfg (0);
}

} // namespace tailor
