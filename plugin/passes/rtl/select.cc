/* Turning short, badly predicted branches into conditional moves.

        beqz	$2,1f				addiu	$3,$4,1
        nop			=>		movn	$4,$3,$2
        addiu	$4,$4,1
      1:

   GCC prices a branch on an in-order core at about one instruction, so it
   converts little.  This runs before allocation, on the triangles and diamonds
   that GCC left, and counts the delay slot, the jump and the mispredictions.
   Both arms are computed into new pseudos, and a conditional move chooses each
   result that is still needed.  In a loop with no call, the constants that
   this takes are made before the loop.

     1. An arm only sets pseudos, and flags that are dead at the join.  It has
        no store, load, call or insn that can trap, so running it needlessly
        changes nothing.
     2. The condition is evaluated from the values that the branch saw: results
        are copied to their own registers only after all have been chosen.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops/loops.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"
#include "tailor/report/remarks.h"

/* From optabs.h, which needs a header that GCC does not install.  */
rtx emit_conditional_move (rtx, rtx_comparison, rtx, rtx, machine_mode, int);

namespace tailor
{

namespace
{

constexpr int max_arm_insns = 4;

/* The new register or constant that holds each pseudo's value, by number.  */
using value_map = std::map<unsigned, rtx>;

bool
is_word (const_rtx reg)
{
  return reg && !HARD_REGISTER_P (reg) && SCALAR_INT_MODE_P (GET_MODE (reg))
         && (GET_MODE (reg) == SImode || GET_MODE (reg) == word_mode);
}

/* Whether PATTERN is one set, which may also clobber the condition codes.  */
bool
is_lone_set (const_rtx pattern)
{
  if (GET_CODE (pattern) != PARALLEL)
    return GET_CODE (pattern) == SET;
  return XVECLEN (pattern, 0) == 2 && GET_CODE (XVECEXP (pattern, 0, 0)) == SET
         && GET_CODE (XVECEXP (pattern, 0, 1)) == CLOBBER
         && GET_MODE (XEXP (XVECEXP (pattern, 0, 1), 0)) == CCmode;
}

/* The latency of the cheapest kind of insn.  Many descriptions give it more
   than a cycle, and take that back for most consumers.  */
int
least_latency ()
{
  rtx reg = gen_raw_REG (word_mode, LAST_VIRTUAL_REGISTER + 1);
  rtx_insn *sum
      = make_insn_raw (gen_rtx_SET (reg, gen_rtx_PLUS (word_mode, reg, reg)));
  return recog_memoized (sum) < 0 ? 1 : std::max (1, latency (sum));
}

/* Whether E leads to a block that could run whichever way the branch goes.  */
bool
is_arm (const_edge e)
{
  basic_block bb = e->dest;
  if (!is_plain (e) || !single_pred_p (bb) || !single_succ_p (bb)
      || !is_plain (single_succ_edge (bb))
      || instruction_count (bb) > max_arm_insns)
    return false;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      effects does (insn);
      if (!is_word (single_dest (insn)) || !is_lone_set (PATTERN (insn))
          || !does.pure () || does.may_trap
          || contains_mem_rtx_p (PATTERN (insn))
          || GET_CODE (SET_SRC (single_set (insn))) == UNSPEC
          || (latency (insn) > 1 && latency (insn) > least_latency ()))
        return false;
    }
  return true;
}

/* The new register for each constant that the arms need.  */
using constant_map = std::map<std::pair<machine_mode, HOST_WIDE_INT>, rtx>;

/* Emit ARM, if any, with new destinations, and add to CONSTANTS.  */
value_map
emit_arm (basic_block arm, constant_map &constants)
{
  value_map values;
  for (rtx_insn *insn :
       arm ? nondebug_insns_of (arm) : std::vector<rtx_insn *> ())
    {
      rtx source = copy_rtx (SET_SRC (single_set (insn))),
          dest = SET_DEST (single_set (insn));
      /* All at once: a value may itself be a register that the arm sets.  */
      source = simplify_replace_fn_rtx (
          source, NULL_RTX,
          [] (rtx x, const_rtx, void *known) {
            const value_map &map = *static_cast<value_map *> (known);
            return REG_P (x) && map.count (REGNO (x)) ? map.at (REGNO (x))
                                                      : NULL_RTX;
          },
          &values);
      if (CONST_INT_P (source) && source != const0_rtx)
        {
          rtx &reg = constants[{ GET_MODE (dest), INTVAL (source) }];
          source = reg = reg ? reg : gen_reg_rtx (GET_MODE (dest));
        }
      else if (!REG_P (source) && source != const0_rtx)
        {
          rtx result = gen_reg_rtx (GET_MODE (dest));
          rtx pattern = gen_rtx_SET (result, source);
          if (GET_CODE (PATTERN (insn)) == PARALLEL)
            pattern = gen_rtx_PARALLEL (
                VOIDmode,
                gen_rtvec (2, pattern,
                           copy_rtx (XVECEXP (PATTERN (insn), 0, 1))));
          emit_insn (pattern);
          source = result;
        }
      values[REGNO (dest)] = source;
    }
  return values;
}

/* What is known of the loop around a block.  */
struct surroundings
{
  bool is_in_loop = false;
  /* The block before the loop in which constants are best made, or null.  */
  basic_block before = nullptr;
};

block_map<surroundings>
find_surroundings ()
{
  known_loops loops;
  calculate_dominance_info (CDI_DOMINATORS);
  block_map<loop_place> places = find_loop_places ();
  block_map<surroundings> found;
  for (basic_block bb : all_blocks ())
    if (const loop_place &loop = places[bb]; loop.header)
      {
        basic_block before
            = get_immediate_dominator (CDI_DOMINATORS, loop.header);
        bool has_room
            = before->index != ENTRY_BLOCK
              && (!terminator (before) || JUMP_P (terminator (before)))
              && bitmap_count_bits (DF_LR_IN (bb)) < target_avail_regs;
        found[bb] = { true, loop.is_tight && has_room ? before : nullptr };
      }
  return found;
}

class diamond
{
public:
  diamond (basic_block bb, const surroundings &around)
      : m_bb (bb), m_around (around)
  {
  }
  bool convert ();

private:
  bool find_shape ();
  rtx_insn *make_code ();
  bool takes_magnitude () const;
  double branching_cost () const;
  void apply (rtx_insn *code);

  basic_block m_bb, m_join = nullptr;
  /* The arms on which the jump is taken and not; null for an empty one.  */
  basic_block m_taken = nullptr, m_untaken = nullptr;
  surroundings m_around;
  constant_map m_constants;
};

bool
diamond::find_shape ()
{
  rtx_insn *jump = BB_END (m_bb);
  if (EDGE_COUNT (m_bb->succs) != 2 || !JUMP_P (jump) || !any_condjump_p (jump)
      || !onlyjump_p (jump))
    return false;
  edge taken = BRANCH_EDGE (m_bb), untaken = FALLTHRU_EDGE (m_bb);
  m_taken = is_arm (taken) ? taken->dest : nullptr;
  m_untaken = is_arm (untaken) ? untaken->dest : nullptr;
  if (m_taken && single_succ (m_taken) == untaken->dest)
    m_untaken = nullptr;
  if (m_untaken && single_succ (m_untaken) == taken->dest)
    m_taken = nullptr;
  m_join = m_taken ? single_succ (m_taken) : taken->dest;
  return (m_taken || m_untaken)
         && m_join == (m_untaken ? single_succ (m_untaken) : untaken->dest)
         && m_join != m_bb;
}

/* Straight code that does the same, or null.  */
rtx_insn *
diamond::make_code ()
{
  rtx choice = SET_SRC (pc_set (BB_END (m_bb))), test = XEXP (choice, 0);
  if (!COMPARISON_P (test) || !SCALAR_INT_MODE_P (GET_MODE (XEXP (test, 0))))
    {
      test = canonicalize_condition (BB_END (m_bb), test, 0, nullptr, NULL_RTX,
                                     false, true);
      if (!test || !SCALAR_INT_MODE_P (GET_MODE (XEXP (test, 0)))
          || contains_mem_rtx_p (test))
        return nullptr;
    }
  bool jumps_if_true = XEXP (choice, 1) != pc_rtx;

  start_sequence ();
  value_map if_true
      = emit_arm (jumps_if_true ? m_taken : m_untaken, m_constants),
      if_false = emit_arm (jumps_if_true ? m_untaken : m_taken, m_constants);
  value_map chosen = if_true;
  chosen.insert (if_false.begin (), if_false.end ());
  bool made = true;
  for (auto &[regno, value] : chosen)
    {
      rtx reg = regno_reg_rtx[regno];
      auto side = [&, regno = regno] (const value_map &values) {
        return values.count (regno) ? values.at (regno) : reg;
      };
      value
          = !bitmap_bit_p (DF_LR_IN (m_join), regno) ? NULL_RTX
            : side (if_true) == side (if_false) && side (if_true) == const0_rtx
                ? const0_rtx
            : side (if_true) == side (if_false)
                ? copy_to_reg (side (if_true))
                : emit_conditional_move (
                    gen_reg_rtx (GET_MODE (reg)),
                    { GET_CODE (test), copy_rtx (XEXP (test, 0)),
                      copy_rtx (XEXP (test, 1)), GET_MODE (XEXP (test, 0)) },
                    side (if_true), side (if_false), GET_MODE (reg),
                    unsigned_condition_p (GET_CODE (test)));
      made &= value || !bitmap_bit_p (DF_LR_IN (m_join), regno);
    }
  for (auto [regno, value] : chosen)
    if (value)
      emit_move_insn (regno_reg_rtx[regno], value);
  rtx_insn *code = get_insns ();
  end_sequence ();

  for (rtx_insn *insn = code; insn && made; insn = NEXT_INSN (insn))
    {
      reg_set hard;
      hard.add (effects (insn).defs.hard ());
      made = NONJUMP_INSN_P (insn) && recog_memoized (insn) >= 0
             && !hard.overlaps (DF_LR_IN (m_join));
    }
  return made ? code : nullptr;
}

/* Whether an arm negates a value.  The sign that it tests is seldom steady. */
bool
diamond::takes_magnitude () const
{
  for (basic_block arm : { m_taken, m_untaken })
    for (rtx_insn *insn :
         arm ? nondebug_insns_of (arm) : std::vector<rtx_insn *> ())
      if (GET_CODE (SET_SRC (single_set (insn))) == NEG)
        return true;
  return false;
}

double
diamond::branching_cost () const
{
  double taken = probability (BRANCH_EDGE (m_bb)),
         rarer = std::min (taken, 1 - taken);
  double cost
      = 1
        + misprediction_cost (BRANCH_EDGE (m_bb),
                              m_around.is_in_loop || takes_magnitude ())
        + (jump_cost () - 1) * 2;
  /* The comparison is made again for the moves, and counted there.  */
  rtx test = XEXP (SET_SRC (pc_set (BB_END (m_bb))), 0);
  cost += COMPARISON_P (test)
          && GET_MODE_CLASS (GET_MODE (XEXP (test, 0))) == MODE_CC;
  cost += m_taken ? taken * instruction_count (m_taken) : 0;
  cost += m_untaken ? (1 - taken) * instruction_count (m_untaken) : 0;
  return m_taken && m_untaken ? cost + rarer * jump_cost () : cost;
}

void
diamond::apply (rtx_insn *code)
{
  basic_block home = m_around.before ? m_around.before : m_bb;
  for (auto [key, reg] : m_constants)
    if (rtx_insn *load = gen_move_insn (reg, GEN_INT (key.second));
        terminator (home))
      emit_insn_before (load, BB_END (home));
    else
      emit_insn_after (load, BB_END (home));
  unshare_all_rtl_in_chain (code);
  emit_insn_before_setloc (code, BB_END (m_bb), INSN_LOCATION (BB_END (m_bb)));
  delete_insn (BB_END (m_bb));
  while (EDGE_COUNT (m_bb->succs) > 0)
    remove_edge (EDGE_SUCC (m_bb, 0));
  make_single_succ_edge (m_bb, m_join, EDGE_FALLTHRU);
  for (basic_block arm : { m_taken, m_untaken })
    if (arm)
      {
        /* A variable that an arm bound is unknown after the join.  */
        for (rtx_insn *insn : insns_of (arm))
          if (DEBUG_BIND_INSN_P (insn))
            reset_debug (copy_after (insn, BB_END (m_bb)));
        delete_basic_block (arm);
      }
}

bool
diamond::convert ()
{
  rtx_insn *code = find_shape () ? make_code () : nullptr;
  if (!code)
    return false;
  int size = 0, old_size = 2 + (m_taken ? instruction_count (m_taken) : 0)
                           + (m_untaken ? instruction_count (m_untaken) : 0);
  /* The allocator removes the copies.  */
  for (rtx_insn *insn = code; insn; insn = NEXT_INSN (insn))
    size += single_set (insn) && REG_P (SET_SRC (single_set (insn)))
                ? 0
                : instruction_count (insn);
  int hoisted = m_around.before ? m_constants.size () : 0;
  size += m_constants.size ();
  double gain = (branching_cost () - size + hoisted) * frequency (m_bb)
                - (hoisted ? hoisted * frequency (m_around.before) : 0);
  if (!pays (gain, size - old_size + optimize_bb_for_size_p (m_bb), m_bb))
    {
      missed (BB_END (m_bb), 0,
              "a branch stays: %d instructions would cost more than its "
              "mispredictions",
              size);
      return false;
    }
  if (!approve (BB_END (m_bb), gain,
                "replaces a branch with conditional moves"))
    return false;
  apply (code);
  return true;
}

} // namespace

void
select_values ()
{
  if (!flag_if_conversion || !can_conditionally_move_p (SImode))
    return;
  constexpr int max_rounds = 2;
  for (int round = 0; round < max_rounds; ++round)
    {
      df_analyze ();
      block_map<surroundings> around = find_surroundings ();
      bool changed = false;
      /* A conversion leaves its block's liveness as it was.  */
      std::vector<int> blocks;
      for (basic_block bb : all_blocks ())
        blocks.push_back (bb->index);
      for (int index : blocks)
        if (basic_block bb = BASIC_BLOCK_FOR_FN (cfun, index))
          changed |= diamond (bb, around[bb]).convert ();
      if (!changed)
        break;
      cleanup_cfg (0);
      forget_dead_values ();
    }
}

} // namespace tailor
