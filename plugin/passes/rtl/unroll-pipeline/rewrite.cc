/* pipeline: software-pipeline innermost loops.

       before                      after, the kernel (two copies)
     L: lwc1  $f0,0($5)          L: lwc1  $f2,8($5)     iteration I + 2
        (stall)                     swc1  $f4,0($4)               I
        mul.s $f0,$f0,$f12          mul.s $f6,$f0,$f12            I + 1
        (stalls)                    lwc1  $f0,12($5)              I + 3
        swc1  $f0,0($4)             swc1  $f6,4($4)               I + 1
        ...                         ...

   GCC's own modulo scheduler needs a counted-loop instruction, which most
   targets lack.  This runs on pseudo registers, after combine.

   A branch moves as one piece with its arms.  Work moves past it, and past an
   early exit, whose side path then copies the values that are live there.

   A loop is changed only if:
   1. it holds no call, switch, asm or volatile access;
   2. each value that is needed is in a pseudo register;
   3. each pair of accesses that is reordered is proved apart, or is tested
      before the loop;
   4. what rises above an exit can neither fault nor store.

   No operation is reassociated.

   unroll-loops: run several iterations of a hot loop in each pass.

       before                      after
     L: lw    $2,0($5)           L: lw    $2,0($5)
        addiu $5,$5,4               lw    $3,4($5)
        addiu $4,$4,4               addiu $5,$5,8
        bne   $5,$6,L               addiu $4,$4,8
        sw    $2,-4($4)             sw    $2,-8($4)
                                    bne   $5,$6,L
                                    sw    $3,-4($4)

   The copies get registers of their own and are scheduled together, and
   induction steps are folded into offsets.  The original loop runs what is
   left over, unless each copy keeps its test.  GCC unrolls only on request,
   and then every loop as far as it can.

   This runs straight after "pipeline", which leaves it the loops where
   unrolling pays more, and under the same four conditions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/arguments.h"
#include "plan.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/cfg.h"

namespace tailor
{

namespace
{

/* The loops of one function that a pass rewrites.  Each adds blocks, and some
   of GCC's later passes take memory in the square of their number.  */
constexpr size_t max_loops = 64;

/* A shorter loop is left alone.  */
constexpr double least_trips = 6;

/* A loop that is to be rewritten.  */
struct choice
{
  loop_body body;
  loop_plan plan;
  place where;
  double entries;

  double
  gain () const
  {
    return plan.gain * entries;
  }
};

loop_facts
facts_about (const loop_scope &loops, const class loop *loop)
{
  loop_facts all;
  for (edge exit : loops.exits (loop))
    if (rtx_insn *jump = terminator (exit->src))
      {
        all.settled |= facts_of (jump).settled;
        all.is_remainder |= facts_of (jump).is_remainder;
        all.is_interleaved |= facts_of (jump).is_interleaved;
      }
  return all;
}

const char *
refusal_prefix (loop_method method)
{
  return method == loop_method::pipeline ? "loop not pipelined"
                                         : "loop not unrolled";
}

using whole_evolution = std::function<evolution &()>;

/* The best way to rewrite one loop.  */
class chooser
{
public:
  chooser (const loop_scope &loops, class loop *loop, whole_evolution whole)
      : m_loops (loops), m_loop (loop), m_whole (std::move (whole)),
        m_entries (loops.entries (loop))
  {
  }

  std::variant<choice, std::string> best (loop_method method, bool rival);

private:
  std::variant<choice, std::string> plan (loop_body &body, loop_method method);
  std::variant<choice, std::string> unrolled (loop_body &body);

  const loop_scope &m_loops;
  class loop *m_loop;
  whole_evolution m_whole;
  double m_entries, m_trips = 0;
};

double
merit_of (const std::variant<choice, std::string> &result)
{
  const choice *chosen = std::get_if<choice> (&result);
  return chosen ? chosen->plan.merit : 0;
}

std::variant<choice, std::string>
chooser::plan (loop_body &body, loop_method method)
{
  if (body.refusal)
    return body.refusal;
  auto found = plan_loop (body, m_trips, m_entries, method);
  if (const auto *reason = std::get_if<std::string> (&found))
    return *reason;
  return choice{ body, std::get<loop_plan> (found),
                 m_loops.where (m_loop).running (m_entries), m_entries };
}

/* A counted loop may also keep its test in each copy.  It then gains less, but
   needs no test before it and no loop for the rest.  */
std::variant<choice, std::string>
chooser::unrolled (loop_body &body)
{
  auto counted = plan (body, loop_method::unroll);
  if (!body.counted)
    return counted;
  loop_body whole = analyse_body (m_loops, m_loop, false, m_whole);
  auto tested = plan (whole, loop_method::unroll);
  return merit_of (tested) > merit_of (counted) ? tested : counted;
}

/* With RIVAL, there is no pipeline if unrolling pays more.  */
std::variant<choice, std::string>
chooser::best (loop_method method, bool rival)
{
  bool is_remainder = facts_about (m_loops, m_loop).is_remainder;
  loop_body body = analyse_body (m_loops, m_loop, !is_remainder, m_whole);
  if (body.refusal)
    return body.refusal;
  body.is_remainder = is_remainder;
  m_trips = expected_trips (body, m_entries);
  if (m_trips < least_trips && !is_remainder)
    return "it is likely to be short";
  if (body.trips > max_constant_trips)
    body.trips.reset ();
  if (method == loop_method::unroll)
    return unrolled (body);
  auto pipelined = plan (body, method);
  if (rival && merit_of (pipelined) > 0
      && merit_of (unrolled (body)) > merit_of (pipelined))
    return "unrolling pays more";
  return pipelined;
}

std::string
describe (const loop_body &body, const loop_plan &plan)
{
  auto pair = [] (const register_counts &counts) {
    return std::to_string (counts[int_file]) + " int and "
           + std::to_string (counts[fp_file]) + " fp";
  };
  std::string factor = std::to_string (plan.layout.factor);
  std::string text = "unrolled " + factor + " times";
  if (plan.interval)
    text = "pipelined at II " + std::to_string (plan.interval) + ", "
           + counted (plan.layout.lag + 1, "stage") + ", "
           + counted (plan.layout.factor, "copy", "copies") + "; MaxLive "
           + pair (plan.max_live);
  text += body.counted ? "" : ", each with its test";
  text += ", needing " + pair (plan.demand) + " registers";
  int inner = 0;
  for (const body_op &op : body.ops)
    inner += op.blocks.size () > 2 || (op.is_branch () && !op.leaves_loop ());
  if (inner)
    text += "; inner branches: " + std::to_string (inner);
  if (body.exits.size () > 1)
    text += "; early exits: " + std::to_string (body.exits.size () - 1);
  if (plan.checks.size ())
    text += "; overlap tests: " + std::to_string (plan.checks.size ());
  return text;
}

/* Return whether the function changed.  */
bool
apply (choice &chosen, loop_method method)
{
  loop_body &body = chosen.body;
  const loop_plan &plan = chosen.plan;
  gcc_assert (!options ().verify || layout_valid_p (body.graph, plan.layout));
  guarded_path path;
  if (!emit_plan (body, plan, path))
    {
      missed (chosen.where, 0,
              "%s: the target lacks an instruction that it needs",
              refusal_prefix (method));
      return false;
    }
  if (!approve (chosen.where, chosen.gain (), "loop %s",
                describe (body, plan).c_str ()))
    return false;

  for (edge exit : body.exits)
    {
      loop_facts &facts = facts_of (terminator (exit->src));
      facts.is_remainder
          = body.counted && !body.trips && !facts.is_interleaved;
      facts.settled = !facts.is_remainder;
    }
  for (basic_block bb : path.install (body.blocks, body.counted))
    if (terminator (bb))
      {
        facts_of (BB_END (bb)).settled = true;
        if (!find_edge (bb, bb))
          continue;
        bb->flags |= BB_DISABLE_SCHEDULE;
        for (interleaved_loop &loop : context ().interleaved)
          if (loop.test == INSN_UID (BB_END (body.exits[0]->src)))
            {
              loop.test = INSN_UID (BB_END (bb));
              loop.copies = plan.layout.factor;
              loop.cycles = plan.pass_cycles;
            }
      }
  for (basic_block bb : body.blocks)
    bb->count = bb->count.apply_scale (1, 4);
  return true;
}

/* Which of CHOICES are among the max_loops that gain most.  */
std::vector<bool>
best_of (const std::vector<choice> &choices)
{
  std::vector<size_t> order (choices.size ());
  std::iota (order.begin (), order.end (), 0);
  boost::stable_sort (order, [&] (size_t a, size_t b) {
    return choices[a].gain () > choices[b].gain ();
  });
  order.resize (std::min (order.size (), max_loops));
  std::vector<bool> best (choices.size ());
  for (size_t i : order)
    best[i] = true;
  return best;
}

/* Rewrite each loop of the function for which METHOD pays, unless RIVAL says
   that the other method will run later, and that pays more.  Return whether
   any was.  */
bool
rewrite_loops (loop_method method, bool rival, bool only_remainders)
{
  if (!method_allowed (method) || !may_grow ())
    return false;

  std::vector<choice> choices;
  {
    loop_scope loops;
    std::optional<evolution> values;
    auto whole = [&] () -> evolution & {
      return values ? *values
                    : values.emplace (loops, current_loops->tree_root);
    };
    for (class loop *loop : loops.innermost ())
      {
        loop_facts facts = facts_about (loops, loop);
        if (facts.settled || (only_remainders && !facts.is_remainder)
            || ((facts.is_remainder || facts.is_interleaved)
                && method == loop_method::pipeline)
            || !may_grow (loop->header))
          continue;
        auto best = chooser (loops, loop, whole).best (method, rival);
        if (auto *chosen = std::get_if<choice> (&best))
          choices.push_back (std::move (*chosen));
        else if (!facts.is_remainder)
          missed (loops.where (loop), 0, "%s: %s", refusal_prefix (method),
                  std::get<std::string> (best).c_str ());
      }
  }

  bool changed = false;
  std::vector<bool> best = best_of (choices);
  for (size_t i = 0; i < choices.size (); ++i)
    if (best[i])
      changed |= apply (choices[i], method);
    else
      missed (choices[i].where, choices[i].gain (),
              "%s: %zu loops of the function gain more",
              refusal_prefix (method), max_loops);
  if (changed)
    cleanup_cfg (0);
  return changed;
}

} // namespace

bool
method_allowed (loop_method method)
{
  if (method == loop_method::pipeline)
    return flag_modulo_sched || !global_options_set.x_flag_modulo_sched;
  return flag_unroll_loops || !global_options_set.x_flag_unroll_loops;
}

void
pipeline ()
{
  rewrite_loops (loop_method::pipeline,
                 pass_enabled ("unroll-loops")
                     && method_allowed (loop_method::unroll),
                 false);
}

void
unroll ()
{
  if (rewrite_loops (loop_method::unroll, false, false))
    rewrite_loops (loop_method::unroll, false, true);
}

} // namespace tailor
