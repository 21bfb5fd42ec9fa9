/* Unspeculation of what GCC has hoisted: make a value where it is used.

        li	$16,22			   1:	li	$2,22
      1:	beq	$3,$16,2f	=>		beq	$3,$2,2f
        jal	f				jal	f
        b	1b				b	1b

   GCC hoists constants and addresses out of every loop and shares them across
   the function, as if registers were free and every use were sure to run.  One
   that lives across a call takes a callee-saved register, which costs a save
   and a restore on each call of the function, or it pushes a real value onto
   the stack.  This runs before allocation.  It finds the cheapest places for
   such a value in the dominator tree, past joins and inside loops too: once
   with no call between a place and its uses, and once without that rule.

     1. The register has one definition, which dominates its uses.
     2. That reads no memory that can change, and no register but one that
   never does, or one with a single definition that dominates it in turn.
     3. Each use gets a new definition that dominates it and that the old one
        dominates.  So that has the same value, and cannot fault.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops/loops.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

/* The blocks that are searched for one value's places, and for a call on the
   way to one block.  */
constexpr size_t max_places = 400, max_between = 48;
/* Block counts are guesses, so the new places must win by this many cycles for
   each run of the old one.  */
constexpr double margin = 0.1;
/* A loop with no call may run far longer than it is guessed to, and would feel
   one more insn.  So its blocks count this many times.  */
constexpr double tight_weight = 8;
/* A search that has several ways out is guessed to end almost at once.  If it
   does, sinking saves a few cycles; if not, it loses some on every trip.  So a
   loop with a call counts as at least this many trips.  */
constexpr double least_trips = 10;

/* The uses in one block with no call between them, in order.  */
struct stretch
{
  /* How many calls of the block come after it.  */
  int calls_after;
  std::vector<rtx_insn *> uses;
};

struct candidate
{
  rtx_insn *def = nullptr;
  /* By block, in order.  */
  std::map<int, std::vector<stretch>> stretches = {};
  bool crosses_call = false;
};

bool
dominates (const rtx_insn *a, const rtx_insn *b)
{
  return BLOCK_FOR_INSN (a) == BLOCK_FOR_INSN (b)
             ? DF_INSN_LUID (a) < DF_INSN_LUID (b)
             : dominated_by_p (CDI_DOMINATORS, BLOCK_FOR_INSN (b),
                               BLOCK_FOR_INSN (a));
}

/* The constant that INSN gives its register, or null.  */
rtx
constant_of (rtx_insn *insn)
{
  rtx value = SET_SRC (single_set (insn));
  if (rtx note = find_reg_equal_equiv_note (insn); note && !CONSTANT_P (value))
    value = XEXP (note, 0);
  /* A plain move would look the table's address up in the table.  */
  if (SYMBOL_REF_P (value)
      && strcmp (XSTR (value, 0), "_GLOBAL_OFFSET_TABLE_") == 0)
    return NULL_RTX;
  return CONSTANT_P (value) && !tls_referenced_p (value)
                 && GET_CODE (value) != LABEL_REF
             ? value
             : NULL_RTX;
}

/* Whether INSN adds a constant to a register that holds the same wherever INSN
   dominates.  */
bool
is_fixed_offset (rtx_insn *insn)
{
  rtx sum = SET_SRC (single_set (insn));
  if (GET_CODE (sum) != PLUS || !REG_P (XEXP (sum, 0))
      || !CONST_INT_P (XEXP (sum, 1)))
    return false;
  rtx base = XEXP (sum, 0);
  if (HARD_REGISTER_P (base))
    return base == frame_pointer_rtx;
  df_ref def = DF_REG_DEF_CHAIN (REGNO (base));
  return DF_REG_DEF_COUNT (REGNO (base)) == 1 && !DF_REF_IS_ARTIFICIAL (def)
         && dominates (DF_REF_INSN (def), insn);
}

bool
is_candidate (rtx_insn *insn)
{
  rtx dest = single_dest (insn);
  return dest && !HARD_REGISTER_P (dest)
         && DF_REG_DEF_COUNT (REGNO (dest)) == 1
         && SCALAR_INT_MODE_P (GET_MODE (dest))
         && GET_MODE_UNIT_SIZE (GET_MODE (dest)) <= UNITS_PER_WORD
         && (constant_of (insn) || is_fixed_offset (insn));
}

/* Insns that put what DEF makes in the new pseudo REG, or null if they would
   touch another hard register.  */
rtx_insn *
make_value (rtx reg, rtx_insn *def)
{
  rtx value = constant_of (def);
  rtx_insn *code = sequence_of ([&] {
    if (value && GET_CODE (value) != HIGH)
      emit_move_insn (reg, copy_rtx (value));
    else
      emit_insn (gen_rtx_SET (
          reg, copy_rtx (value ? value : SET_SRC (single_set (def)))));
  });
  for (rtx_insn *insn = code; insn; insn = NEXT_INSN (insn))
    if (recog_memoized (insn) < 0
        || !hard_reg_set_empty_p (effects (insn).defs.hard ()))
      return nullptr;
  return code;
}

/* How many times each block counts.  Loops must be known.  */
block_map<double>
find_boosts ()
{
  block_map<double> boosts (1);
  if (profile_status_for_fn (cfun) == PROFILE_READ)
    return boosts;
  const block_map<loop_place> places = find_loop_places ();
  std::vector<double> by_loop (number_of_loops (cfun), 1);
  for (class loop *loop : loops_list (cfun, 0))
    {
      by_loop[loop->num] = by_loop[loop_outer (loop)->num];
      if (!places[loop->header].is_tight)
        by_loop[loop->num]
            *= feared_trips (loop, least_trips) / feared_trips (loop, 1);
    }
  for (basic_block bb : all_blocks ())
    boosts[bb] = by_loop[bb->loop_father->num]
                 * (places[bb].is_tight ? tight_weight : 1);
  return boosts;
}

/* The candidates of the function, and where its calls are.  */
class survey
{
public:
  survey ();
  /* Whether a call may come between the end of BB's dominator and BB.  */
  bool follows_call (basic_block bb);

  /* How often BB is taken to run.  */
  double
  weight (const_basic_block bb) const
  {
    return frequency (bb) * m_boosts[bb];
  }

  std::map<unsigned, candidate> candidates;
  block_map<int> calls;

private:
  known_loops m_loops;
  block_map<double> m_boosts = find_boosts ();
  block_map<std::optional<bool>> m_follows_call;
};

survey::survey ()
{
  calculate_dominance_info (CDI_DOMINATORS);
  for (rtx_insn *insn : all_insns ())
    if (is_candidate (insn))
      candidates[REGNO (single_dest (insn))].def = insn;

  auto_bitmap crossing;
  for (basic_block bb : all_blocks ())
    walk_liveness (
        bb,
        [&] (rtx_insn *insn, const_bitmap live) {
          if (CALL_P (insn))
            bitmap_ior_into (crossing, live);
          calls[bb] += CALL_P (insn);
        },
        [&] (rtx_insn *insn, const_bitmap) {
          df_ref use;
          FOR_EACH_INSN_USE (use, insn)
            if (auto found = candidates.find (DF_REF_REGNO (use));
                found != candidates.end ())
              {
                auto &all = found->second.stretches[bb->index];
                if (all.empty () || all[0].calls_after != calls[bb])
                  all.insert (all.begin (), { calls[bb], {} });
                all[0].uses.insert (all[0].uses.begin (), insn);
              }
        });
  for (auto &[regno, c] : candidates)
    c.crosses_call = bitmap_bit_p (crossing, regno);
}

bool
survey::follows_call (basic_block bb)
{
  if (m_follows_call[bb])
    return *m_follows_call[bb];
  std::vector<basic_block> seen
      = { get_immediate_dominator (CDI_DOMINATORS, bb) };
  bool found = false;
  for (size_t i = 0; i < seen.size () && !found; ++i)
    for (edge e : (i == 0 ? bb : seen[i])->preds)
      if (!found && !boost::count (seen, e->src))
        {
          seen.push_back (e->src);
          found = calls[e->src] > 0 || seen.size () > max_between;
        }
  return *(m_follows_call[bb] = found);
}

/* A new definition, before insn AT or else at the end of BB, and its uses.  */
struct site
{
  basic_block bb;
  rtx_insn *at;
  std::vector<rtx_insn *> uses = {};
};

/* Chooses the sites of one value.  */
class placer
{
public:
  placer (survey &function, const candidate &c)
      : m_function (function), m_value (c)
  {
  }

  /* Find the blocks between the definition and the uses.  */
  bool find_tree ();

  /* The cheapest sites, if each costs CYCLES for each run and PRICE besides.
     Unless CROSSES, none serves a use past a call.  */
  std::vector<site> choose (double cycles, double price, bool crosses);

private:
  struct node
  {
    std::vector<basic_block> children;
    /* The least cost of its subtree, without the value at hand and with it. */
    std::array<double, 2> cost;
  };

  double own_cost (basic_block bb) const;
  bool stays (basic_block child, bool has_value);
  double children_cost (basic_block bb, bool has_value);
  template <typename Make, typename Use>
  bool walk (basic_block bb, bool has_value, Make make, Use use);
  void price (basic_block bb);
  void collect (basic_block bb, std::optional<size_t> current);

  survey &m_function;
  const candidate &m_value;
  std::map<int, node> m_nodes;
  double m_cycles = 0, m_price = 0;
  bool m_crosses = false;
  std::vector<site> m_sites;
};

bool
placer::find_tree ()
{
  m_nodes[BLOCK_FOR_INSN (m_value.def)->index];
  for (const auto &[index, stretches] : m_value.stretches)
    {
      if (!dominates (m_value.def, stretches[0].uses[0]))
        return false;
      basic_block child = nullptr;
      for (basic_block bb = BASIC_BLOCK_FOR_FN (cfun, index);;
           bb = get_immediate_dominator (CDI_DOMINATORS, bb))
        {
          auto [entry, is_new] = m_nodes.try_emplace (bb->index);
          if (child)
            entry->second.children.push_back (child);
          if (!is_new)
            break;
          if (m_nodes.size () > max_places)
            return false;
          child = bb;
        }
    }
  return true;
}

double
placer::own_cost (basic_block bb) const
{
  return m_cycles * m_function.weight (bb) + m_price;
}

/* Whether a value that is at hand at the end of its dominator serves CHILD. */
bool
placer::stays (basic_block child, bool has_value)
{
  return has_value && (m_crosses || !m_function.follows_call (child));
}

double
placer::children_cost (basic_block bb, bool has_value)
{
  double sum = 0;
  for (basic_block child : m_nodes[bb->index].children)
    sum += m_nodes[child->index].cost[stays (child, has_value)];
  return sum;
}

/* Go through BB.  Call MAKE with each place that needs a definition, or is the
   best for one, and USE with each stretch.  Return whether the value is at
   hand at the end.  */
template <typename Make, typename Use>
bool
placer::walk (basic_block bb, bool has_value, Make make, Use use)
{
  int calls = m_function.calls[bb];
  auto pass_calls = [&] (int left) {
    has_value &= std::exchange (calls, left) == left || m_crosses;
  };
  if (auto found = m_value.stretches.find (bb->index);
      found != m_value.stretches.end ())
    for (const stretch &s : found->second)
      {
        pass_calls (s.calls_after);
        if (!std::exchange (has_value, true))
          make (s.uses[0]);
        use (s);
      }
  pass_calls (0);
  if (has_value || (terminator (bb) && !JUMP_P (terminator (bb)))
      || own_cost (bb) + children_cost (bb, true) >= children_cost (bb, false))
    return has_value;
  make (terminator (bb));
  return true;
}

void
placer::price (basic_block bb)
{
  for (basic_block child : m_nodes[bb->index].children)
    price (child);
  for (bool has_value : { false, true })
    {
      double cost = 0;
      bool at_end = walk (
          bb, has_value, [&] (rtx_insn *) { cost += own_cost (bb); },
          [] (const stretch &) {});
      m_nodes[bb->index].cost[has_value] = cost + children_cost (bb, at_end);
    }
}

/* Add the sites of BB's subtree.  CURRENT is the one whose value is at hand.
 */
void
placer::collect (basic_block bb, std::optional<size_t> current)
{
  bool at_end = walk (
      bb, current.has_value (),
      [&] (rtx_insn *at) {
        current = m_sites.size ();
        m_sites.push_back ({ bb, at });
      },
      [&] (const stretch &s) {
        boost::copy (s.uses, std::back_inserter (m_sites[*current].uses));
      });
  for (basic_block child : m_nodes[bb->index].children)
    collect (child, stays (child, at_end) ? current : std::nullopt);
}

std::vector<site>
placer::choose (double cycles, double price_of_site, bool crosses)
{
  m_cycles = cycles;
  m_price = price_of_site;
  m_crosses = crosses;
  price (BLOCK_FOR_INSN (m_value.def));
  collect (BLOCK_FOR_INSN (m_value.def), std::nullopt);
  return std::exchange (m_sites, {});
}

/* Whether making C's value at SITES would keep its operand alive for longer.
 */
bool
lengthens_life (const candidate &c, const std::vector<site> &sites)
{
  if (constant_of (c.def))
    return false;
  rtx base = XEXP (SET_SRC (single_set (c.def)), 0);
  return !HARD_REGISTER_P (base) && any_of (sites, [&] (const site &s) {
    return !bitmap_bit_p (DF_LR_OUT (s.bb), REGNO (base))
           && (s.bb == BLOCK_FOR_INSN (c.def)
               || !bitmap_bit_p (DF_LR_IN (s.bb), REGNO (base)));
  });
}

bool
move_to (const candidate &c, const std::vector<site> &sites, double gain)
{
  rtx reg = single_dest (c.def);
  change_group changes;
  std::vector<rtx> copies;
  for (const site &s : sites)
    {
      copies.push_back (gen_reg_rtx (GET_MODE (reg)));
      REG_POINTER (copies.back ()) = REG_POINTER (reg);
      for (rtx_insn *use : s.uses)
        {
          changes.require (
              !CALL_P (use)
              || !reg_mentioned_p (reg, CALL_INSN_FUNCTION_USAGE (use)));
          validate_replace_rtx_group (reg, copies.back (), use);
        }
    }
  /* GCC's allocator makes a constant at its only use, if that is rarer.  */
  bool is_usual
      = constant_of (c.def) && sites.size () == 1 && sites[0].uses.size () == 1
        && frequency (sites[0].bb) <= frequency (BLOCK_FOR_INSN (c.def));
  if (!changes.valid ()
      || !approve (c.def, is_usual ? 0 : gain,
                   "makes %s nearer to its uses, at %s",
                   constant_of (c.def) ? "a constant" : "an address",
                   counted (sites.size (), "place").c_str ()))
    return false;
  changes.commit ();
  for (size_t i = 0; i < sites.size (); ++i)
    if (rtx_insn *code = make_value (copies[i], c.def); sites[i].at)
      emit_insn_before (code, sites[i].at);
    else
      emit_insn_after (code, BB_END (sites[i].bb));
  return true;
}

bool
sink (survey &function, const candidate &c)
{
  basic_block home = BLOCK_FOR_INSN (c.def);
  placer places (function, c);
  if (c.stretches.empty ()
      || (!c.crosses_call && c.stretches.count (home->index))
      || !places.find_tree ())
    return false;
  rtx_insn *sample
      = make_value (gen_reg_rtx (GET_MODE (single_dest (c.def))), c.def);
  if (!sample)
    return false;
  int size = 0;
  double cycles = 0;
  for (rtx_insn *insn = sample; insn; insn = NEXT_INSN (insn))
    {
      size += instruction_count (insn);
      cycles += instruction_count (insn)
                + tuned ().stall_share * (latency (insn) - 1);
    }

  /* The cycles of the value, and of its save and restore if it CROSSES a call.
   */
  auto cost = [&] (double runs, bool crosses) {
    return cycles * runs
           + crosses * tuned ().saved_register_cost * std::min (runs, 1.0);
  };
  std::vector<site> best;
  double best_gain = 0, best_worth = 0;
  for (bool crosses : { true, false })
    {
      std::vector<site> sites
          = places.choose (cycles, size * growth_price (), crosses);
      double runs = 0;
      for (const site &s : sites)
        runs += function.weight (s.bb);
      bool is_saved = crosses && c.crosses_call;
      double gain = cost (function.weight (home), c.crosses_call)
                    - cost (runs, is_saved);
      /* The save and the restore may stay, for another value in that register,
         and the definition may be shorter than a fresh one.  */
      int growth = size * int (sites.size ())
                   - (optimize_function_for_size_p (cfun)
                          ? instruction_count (c.def)
                          : size + 2 * (c.crosses_call - is_saved));
      double worth = gain - growth * growth_price ();
      if (gain > margin * frequency (home) && pays (gain, growth, home)
          && (best.empty () || worth > best_worth)
          && !lengthens_life (c, sites))
        std::tie (best, best_gain, best_worth) = std::tie (sites, gain, worth);
      if (!c.crosses_call)
        break;
    }
  return !best.empty () && move_to (c, best, best_gain);
}

/* Try each candidate once.  Return whether any has moved.  */
bool
sink_all ()
{
  survey function;
  int first_new = max_reg_num ();
  /* A move outdates what is known of the values that it reads or feeds.  */
  auto_bitmap read, made;
  for (auto entry = function.candidates.rbegin ();
       entry != function.candidates.rend (); ++entry)
    {
      const auto &[regno, c] = *entry;
      reg_set operands = effects (c.def).uses;
      if (bitmap_bit_p (read, regno) || operands.overlaps (made)
          || !sink (function, c))
        continue;
      operands.for_each ([&] (unsigned used) { bitmap_set_bit (read, used); });
      bitmap_set_range (made, first_new, max_reg_num () - first_new);
      first_new = max_reg_num ();
      bitmap_set_bit (made, regno);
    }
  return !bitmap_empty_p (made);
}

} // namespace

void
sink_hoisted_values ()
{
  /* With no block counts, each loop would be taken for one trip.  */
  if (profile_status_for_fn (cfun) == PROFILE_ABSENT)
    return;
  df_analyze ();
  /* An address may be built from another value, which is then free to move. */
  for (int round = 0; round < 2 && sink_all (); ++round)
    {
      delete_trivially_dead_insns (get_insns (), max_reg_num ());
      forget_dead_values ();
    }
}

} // namespace tailor
