/* Finding whether the iterations of an outer loop can run in step, and what
   each needs of its own.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "body.h"
#include "lanes.h"

namespace tailor
{

namespace
{

constexpr size_t max_blocks = 24, max_insns = 160;
constexpr int max_checks = 6;

class lane_finder
{
public:
  lane_finder (const loop_scope &loops, class loop *loop, evolution &whole,
               lane_nest &nest)
      : m_loops (loops), m_loop (loop), m_whole (whole), m_nest (nest)
  {
  }

  bool find_shape ();
  bool find_carried ();
  bool find_dependences ();
  void find_varying ();
  bool check_branches ();
  bool find_copies ();

private:
  bool ends_in_test (class loop *loop) const;
  std::vector<rtx_insn *> insns_naming (unsigned regno) const;
  bool is_total (unsigned regno) const;
  bool is_made_in_halves (unsigned regno) const;
  bool is_uniform (rtx_insn *jump);
  void find_offset (rtx_insn *insn);

  const loop_scope &m_loops;
  class loop *m_loop;
  evolution &m_whole;
  lane_nest &m_nest;
  /* In an order that all their runs within one iteration follow.  */
  std::vector<rtx_insn *> m_insns;
  reg_set m_defined;
  /* The loads of memory that a store of the nest may touch.  */
  insn_set m_unsteady;
};

/* Whether LOOP has one exit, and does nothing after that test but set
   registers for its next iteration.  */
bool
lane_finder::ends_in_test (class loop *loop) const
{
  std::vector<edge> exits = m_loops.exits (loop);
  if (exits.size () != 1 || !loop->latch || exits[0]->src->loop_father != loop)
    return false;
  return loop->latch == exits[0]->src
         || (single_pred_p (loop->latch)
             && single_pred (loop->latch) == exits[0]->src
             && single_succ_p (loop->latch)
             && all_of (nondebug_insns_of (loop->latch), [] (rtx_insn *insn) {
                  effects does (insn);
                  return does.pure () && !does.reads_memory && !does.may_trap;
                }));
}

bool
lane_finder::find_shape ()
{
  m_nest.blocks = m_loops.blocks (m_loop);
  if (m_nest.blocks.size () > max_blocks)
    return m_nest.refuse ("it has too many branches");
  for (basic_block bb : m_nest.blocks)
    {
      if (has_abnormal_or_eh_outgoing_edge_p (bb) || bb_has_abnormal_pred (bb)
          || bb_has_eh_pred (bb) || (bb->flags & BB_IRREDUCIBLE_LOOP)
          || BB_PARTITION (bb) != BB_PARTITION (m_loop->header))
        return m_nest.refuse ("it holds a branch that cannot be copied");
      if (bb == bb->loop_father->header && !ends_in_test (bb->loop_father))
        return m_nest.refuse (
            "one of its loops does not end in its only test");
      for (rtx_insn *insn : nondebug_insns_of (bb))
        {
          effects does (insn);
          if (does.is_call)
            return m_nest.refuse ("it holds a call");
          if (does.is_barrier || does.is_volatile || does.wild_memory
              || !can_duplicate (insn))
            return m_nest.refuse (
                "it holds an asm, a volatile access or a barrier");
          if (does.is_jump
              && !(any_condjump_p (insn) && onlyjump_p (insn)
                   && EDGE_COUNT (bb->succs) == 2))
            return m_nest.refuse ("it holds a branch that cannot be copied");
          if (does.is_jump && facts_of (insn).settled)
            return m_nest.refuse ("a pragma says how to unroll it");
          m_insns.push_back (insn);
          m_defined.add (does.defs);
        }
    }
  if (m_insns.size () > max_insns)
    return m_nest.refuse ("it has too many instructions");
  /* Every cycle must be one of the loops.  */
  for (auto at = m_nest.blocks.begin (); at != m_nest.blocks.end (); ++at)
    for (edge e : (*at)->succs)
      if (std::count (m_nest.blocks.begin (), at + 1, e->dest)
          && e->dest->loop_father->latch != e->src)
        return m_nest.refuse ("it holds a branch that cannot be copied");

  m_nest.exit = m_loops.exits (m_loop)[0];
  evolution &values
      = m_nest.values.emplace (m_loops, m_loop, evolution::past_exits::proved);
  auto count = count_exit (values, m_nest.exit);
  if (!count || !values.is_at_hand (count->first)
      || !values.is_at_hand (count->bound))
    return m_nest.refuse ("it is not counted");
  m_nest.count = *count;
  if (auto outside = count_exit (m_whole, m_nest.exit))
    m_nest.trips = outside->constant_trips ();
  return true;
}

std::vector<rtx_insn *>
lane_finder::insns_naming (unsigned regno) const
{
  std::vector<rtx_insn *> naming = m_insns;
  boost::remove_erase_if (naming, [&] (rtx_insn *insn) {
    effects does (insn);
    return !does.uses.contains (regno) && !does.defs.contains (regno);
  });
  return naming;
}

/* Whether REGNO only seems to be carried, as the write of one word keeps the
   other.  Both are written before any use, as when MIPS negates a double.  */
bool
lane_finder::is_made_in_halves (unsigned regno) const
{
  rtx reg = regno_reg_rtx[regno];
  auto half_written = [&] (rtx_insn *insn) -> std::optional<int> {
    rtx set = PATTERN (insn);
    if (GET_CODE (set) != SET || !SUBREG_P (SET_DEST (set))
        || SUBREG_REG (SET_DEST (set)) != reg
        || GET_MODE (SET_DEST (set)) != word_mode
        || reg_mentioned_p (reg, SET_SRC (set)))
      return std::nullopt;
    return subreg_lowpart_p (SET_DEST (set));
  };
  const std::vector<rtx_insn *> naming = insns_naming (regno);
  basic_block home = BLOCK_FOR_INSN (naming[0]);
  return known_eq (GET_MODE_SIZE (GET_MODE (reg)), 2 * UNITS_PER_WORD)
         && naming.size () > 2 && BLOCK_FOR_INSN (naming[1]) == home
         && half_written (naming[0]) && half_written (naming[1])
         && half_written (naming[0]) != half_written (naming[1])
         && !bitmap_bit_p (DF_LR_IN (m_nest.exit->dest), regno)
         && all_of (naming, [&] (rtx_insn *insn) {
              return dominated_by_p (CDI_DOMINATORS, BLOCK_FOR_INSN (insn),
                                     home);
            });
}

/* Whether just one insn names REGNO, once in each outer iteration.  */
bool
lane_finder::is_total (unsigned regno) const
{
  const std::vector<rtx_insn *> naming = insns_naming (regno);
  basic_block bb = BLOCK_FOR_INSN (naming[0]);
  return naming.size () == 1 && bb->loop_father == m_loop
         && (bb != m_loop->latch || bb == m_nest.exit->src)
         && single_dest (naming[0]) == regno_reg_rtx[regno];
}

bool
lane_finder::find_carried ()
{
  evolution &values = *m_nest.values;
  if (holds_flags (DF_LR_IN (m_loop->header)))
    return m_nest.refuse ("a hard register is live in it");
  m_defined.for_each ([&] (unsigned regno) {
    if (!bitmap_bit_p (DF_LR_IN (m_loop->header), regno))
      return;
    if (HARD_REGISTER_NUM_P (regno))
      return (void)m_nest.refuse ("a hard register is live in it");
    if (is_made_in_halves (regno))
      return;
    auto next = values.at_end (m_loop->latch, regno);
    polynomial step
        = next ? next->coefficient (values.counter (m_loop)) : polynomial ();
    /* GCC would take a sum with a difference of pointers for a pointer into
       their object.  */
    bool is_plain
        = step.constant_p () || all_of (step.terms (), [] (auto &term) {
            return term.first.empty () || int64_t (term.second) > 0;
          });
    if (next && is_plain && values.is_at_hand (step)
        && wrap (
               *next
                   - step
                         * (polynomial::unknown (values.counter (m_loop)) + 1),
               PSEUDO_REGNO_MODE (regno))
               == values.leaf (regno_reg_rtx[regno]))
      m_nest.steps[regno] = step;
    else if (is_total (regno))
      m_nest.totals.add (regno);
    else
      m_nest.refuse ("each iteration needs a result of the one before");
  });
  return !m_nest.refusal;
}

bool
lane_finder::find_dependences ()
{
  std::vector<loop_access> accesses, local;
  for (size_t i = 0; i < m_insns.size (); ++i)
    {
      collect_accesses (accesses, int (i), m_insns[i], m_loop, m_whole);
      collect_accesses (local, int (i), m_insns[i], m_loop, *m_nest.values);
    }
  auto extent = [] (class loop *loop) {
    basic_block test = single_succ_p (loop->latch) ? single_pred (loop->latch)
                                                   : loop->latch;
    return level_extent{ std::nullopt, facts_of (BB_END (test)).max_trips };
  };
  std::vector<memory_dependence> found
      = find_memory_dependences (m_loops, m_loop, accesses, extent);

  std::set<std::pair<const loop_access *, const loop_access *>> apart;
  for (const memory_dependence &each : found)
    {
      const auto &[from, to, distance, assumed] = each;
      if (distance.outer >= m_nest.most_lanes || each.keeps_in_step ())
        continue;
      lane_checks more = m_nest.checks;
      auto way = more.separate (m_loops, *m_nest.values,
                                local[from - accesses.data ()],
                                local[to - accesses.data ()]);
      /* Accesses that are known to be in one array would always fail a test of
         the whole group's regions.  */
      if (way && (assumed || way != lane_checks::method::apart))
        {
          m_nest.checks = std::move (more);
          if (way == lane_checks::method::apart)
            apart.insert (std::minmax (from, to));
        }
      else if ((m_nest.most_lanes = distance.outer) < 2)
        return m_nest.refuse (
            assumed ? "two of its accesses may overlap"
                    : "an iteration may need the memory of the one before");
    }
  if (m_nest.checks.size () > max_checks)
    return m_nest.refuse ("too many pointers may overlap");
  for (const memory_dependence &each : found)
    if (!apart.count (std::minmax (each.from, each.to)))
      m_unsteady.insert ({ m_insns[each.from->op], m_insns[each.to->op] });
  return true;
}

/* As all lanes take the same branches, a register is the same in each unless
   one of its definitions has an input that is not.  */
void
lane_finder::find_varying ()
{
  for (const auto &step : m_nest.steps)
    m_nest.varying.add (step.first);
  m_nest.varying.add (m_nest.totals);
  insn_set done;
  for (size_t before = -1;
       std::exchange (before, done.size ()) != done.size ();)
    for (rtx_insn *insn : m_insns)
      if (effects does (insn);
          (m_unsteady.count (insn) || does.uses.overlaps (m_nest.varying))
          && done.insert (insn).second)
        m_nest.varying.add (does.defs);
}

bool
lane_finder::is_uniform (rtx_insn *jump)
{
  rtx_insn *compare = jump;
  rtx test = get_condition (jump, &compare, false, false);
  if (!test || contains_mem_rtx_p (test))
    return !effects (jump).uses.overlaps (m_nest.varying)
           && !effects (jump).reads_memory;
  if (none_of (parts_of (test), [&] (rtx x) {
        return REG_P (x) && m_nest.varying.overlaps (x);
      }))
    return true;
  /* A pointer and its end differ between the lanes, but not their distance. */
  evolution &values = *m_nest.values;
  auto a = values.value (compare, XEXP (test, 0)),
       b = values.value (compare, XEXP (test, 1));
  if (!a || !b || (GET_CODE (test) != EQ && GET_CODE (test) != NE))
    return false;
  return values.is_same_in_each_run (wrap (*a - *b, GET_MODE (XEXP (test, 0))),
                                     m_loop);
}

bool
lane_finder::check_branches ()
{
  for (basic_block bb : m_nest.blocks)
    if (terminator (bb) && bb != m_nest.exit->src
        && !is_uniform (terminator (bb)))
      return m_nest.refuse ("its iterations may branch differently");
  return true;
}

void
lane_finder::find_offset (rtx_insn *insn)
{
  rtx *mem = only_mem (&PATTERN (insn));
  auto address = mem && !side_effects_p (*mem) ? m_whole.address (insn, *mem)
                                               : std::nullopt;
  if (!address)
    return;
  int counter = m_whole.counter (m_loop);
  polynomial stride = address->coefficient (counter),
             rest = *address - stride * polynomial::unknown (counter);
  if (!stride.constant_p () || !m_whole.is_same_in_each_run (rest, m_loop))
    return;
  auto step = int64_t (wrap (stride, Pmode).constant ());
  for (int lane = 1; lane < max_lanes; ++lane)
    if (!memory_address_addr_space_p (
            GET_MODE (*mem),
            plus_constant (Pmode, XEXP (*mem, 0), -lane * step),
            MEM_ADDR_SPACE (*mem)))
      return;
  m_nest.offsets[insn] = step;
}

bool
may_raise_flags (rtx_insn *insn)
{
  rtx set = single_set (insn);
  if (!flag_trapping_math || (set && OBJECT_P (SET_SRC (set))))
    return false;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (x, array, PATTERN (insn), ALL)
    if (*x && FLOAT_MODE_P (GET_MODE (*x)))
      return may_trap_p (PATTERN (insn));
  return false;
}

bool
lane_finder::find_copies ()
{
  boost::for_each (m_insns, [&] (rtx_insn *insn) { find_offset (insn); });
  for (size_t before = -1;
       std::exchange (before, m_nest.copied.size ()) != m_nest.copied.size ();)
    for (rtx_insn *insn : boost::reverse (m_insns))
      {
        effects does (insn);
        bool is_after_test = BLOCK_FOR_INSN (insn) == m_loop->latch
                             && m_loop->latch != m_nest.exit->src;
        if (is_after_test || m_nest.is_copied (insn)
            || !(does.writes_memory || does.defs.overlaps (m_nest.own)
                 || does.defs.overlaps (m_nest.totals)))
          continue;
        if (hard_reg_set_intersect_p (does.uses.hard (), m_defined.hard ()))
          return m_nest.refuse ("a hard register is live in it");
        m_nest.copied.insert (insn);
        /* A second result must not land in the last lane's register.  */
        reg_set named = m_nest.own_reads (insn);
        named.add (does.defs);
        named.for_each ([&] (unsigned regno) {
          if (!HARD_REGISTER_NUM_P (regno) && !m_nest.totals.contains (regno)
              && (m_nest.varying.contains (regno)
                  || does.defs.contains (regno)))
            m_nest.own.add (regno);
        });
      }
  for (rtx_insn *insn : m_insns)
    if (!m_nest.is_copied (insn) && may_raise_flags (insn)
        && effects (insn).uses.overlaps (m_nest.varying))
      return m_nest.refuse ("it would lose floating-point exceptions of "
                            "results that are not kept");
  return true;
}

} // namespace

reg_set
lane_nest::own_reads (rtx_insn *insn) const
{
  if (!offsets.count (insn))
    return effects (insn).uses;
  reg_set reads;
  subrtx_iterator::array_type array;
  FOR_EACH_SUBRTX (x, array, PATTERN (insn), NONCONST)
    if (*x && MEM_P (*x))
      x.skip_subrtxes ();
    else if (*x && REG_P (*x))
      reads.add (*x);
  return reads;
}

lane_nest
analyse_lanes (const loop_scope &loops, class loop *loop, evolution &whole)
{
  lane_nest nest;
  lane_finder finder (loops, loop, whole, nest);
  if (finder.find_shape () && finder.find_carried ()
      && finder.find_dependences ())
    {
      finder.find_varying ();
      if (finder.check_branches ())
        finder.find_copies ();
    }
  return nest;
}

} // namespace tailor
