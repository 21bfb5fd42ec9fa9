/* Prolog tailoring: save each register only on the paths that kill it.

        addiu	$sp,$sp,-32			bnez	$2,1f
        sw	$31,28($sp)			jr	$31
        sw	$16,24($sp)		   1:	addiu	$sp,$sp,-32
        beqz	$2,2f		=>		sw	$31,28($sp)
        ...					sw	$16,24($sp)
      2:	lw	$31,28($sp)			...

   After Ebcioglu, Groves, Kim, Silberman and Ziv, "VLIW Compilation Techniques
   in a Superscalar Environment", PLDI 1994.  GCC moves a prologue only whole,
   and only to one place.  This runs after cross-jumping, takes GCC's prologue
   and epilogues apart, and gives each component (the frame, each saved
   register, each lazy set-up) a region of its own.

     1. A register's region holds every block that mentions it or has an asm,
        or in which a value of the function's own lives in it.  Outside, the
        register has the caller's value.
     2. The frame's region holds all the others that use it, and every block
        that mentions the stack pointer or calls, and it lasts for as long as
        anything that is stored in it may be used.
     3. A block is inside or outside whichever way it is reached, so the unwind
        rules agree at every join.
     4. A lazy set-up runs before all that needs or prevents it, and not again
        while it is prevented.

   Within those rules a region is the cheapest one.  With no other information
   that is the blocks whose MustKill set holds the register; block counts and
   the cost of splitting edges refine it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/report/report.h"

#include "frame.h"
#include "regions.h"
#include "tailor/analysis/scanning.h"
#include "tailor/core/min-cut.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/target/inline-asm.h"
#include "tailor/target/pic.h"

namespace tailor
{

namespace
{

/* If INSN is a call, show that it needs the caller's value in REG, which is
   not saved.  On a path that never returns, nothing else would keep that
   alive for a handler further up.  */
void
keep_for_unwinder (rtx_insn *insn, rtx reg)
{
  if (!CALL_P (insn) || SIBLING_CALL_P (insn))
    return;
  use_reg (&CALL_INSN_FUNCTION_USAGE (insn), reg);
  df_insn_rescan (insn);
}

/* The registers that the body's insns in BB make the prologue save.  The stack
   pointer stands for what a call does.  */
HARD_REG_SET
saved_registers_in (basic_block bb)
{
  HARD_REG_SET written = {}, saved = {};
  for (rtx_insn *insn : nondebug_insns_of (bb))
    if (CALL_P (insn) && !SIBLING_CALL_P (insn))
      SET_HARD_REG_BIT (saved, STACK_POINTER_REGNUM);
    else if (!CALL_P (insn) && !prologue_epilogue_contains (insn))
      written |= effects (insn).defs.hard ();
  return saved | (written & ~crtl->abi->full_reg_clobbers () & ~fixed_reg_set);
}

class tailoring
{
public:
  tailoring ();
  void run ();

private:
  void find_needs ();
  block_set needs_of (const lazy_setup &setup) const;
  region place (const block_set &needs, const block_set *within, int entry,
                int exit, bool once = false);
  void place_frame ();
  void place_setups (bool in_frame);
  void place_saves ();
  std::vector<size_t> arrange ();
  double cost_of (rtx_insn *insn, double runs, double price) const;
  double gain_of_style (edge e, double price) const;
  double gain (bool priced) const;
  void report () const;
  void apply ();
  save_list saves_on (edge e, bool entering) const;
  void emit (edge e) const;

  std::vector<lazy_setup> m_setups;
  frame_code m_code;
  insn_set m_old;

  block_set m_frame_needs;
  /* The blocks that address the frame, that take an address in it, and that
     may follow one.  */
  block_set m_frame_data, m_frame_escapes, m_touches_memory;
  std::vector<block_set> m_kills;
  std::set<edge> m_split;

  std::optional<region> m_frame;
  std::vector<region> m_saves;
  /* Null for a set-up that stays where it is.  */
  std::vector<std::optional<region>> m_setup_regions;
};

tailoring::tailoring ()
{
  if (pic_abi *abi = machine ().pic (); abi && !abi->base_is_pinned ())
    {
      abi->expose_base ();
      m_setups = abi->lazy_setups ();
    }
  for (const lazy_setup &setup : m_setups)
    m_old.insert (setup.insns.begin (), setup.insns.end ());
  m_code = read_frame_code (m_old);
  m_old.insert (m_code.insns.begin (), m_code.insns.end ());
  m_setup_regions.resize (m_setups.size ());
}

void
tailoring::find_needs ()
{
  m_kills.resize (m_code.saves.size ());
  block_map<HARD_REG_SET> reads{ HARD_REG_SET{} }, writes{ HARD_REG_SET{} };
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        if (m_old.count (insn) || returnjump_p (insn)
            || (CALL_P (insn) && SIBLING_CALL_P (insn)))
          continue;
        effects e (insn);
        reads[bb] |= e.uses.hard () & ~writes[bb];
        writes[bb] |= e.defs.hard ();
        e.uses.add (e.defs);
        m_frame_needs[bb] |= e.uses.contains (STACK_POINTER_REGNUM)
                             || (e.is_barrier && instruction_count (insn) > 0);
        m_frame_data[bb]
            |= reg_mentioned_p (stack_pointer_rtx, PATTERN (insn))
               || (e.is_call
                   && reg_mentioned_p (stack_pointer_rtx,
                                       CALL_INSN_FUNCTION_USAGE (insn)));
        m_frame_escapes[bb]
            |= leaks_address (stack_pointer_rtx, PATTERN (insn));
        m_touches_memory[bb]
            |= e.reads_memory || e.writes_memory || e.is_barrier;
        for (size_t i = 0; i < m_kills.size (); ++i)
          if (e.uses.overlaps (m_code.saves[i].reg) || is_opaque_asm (insn))
            m_kills[i][bb] = true;
      }

  /* Find the values that the body leaves in each register for later.  */
  auto live = solve (
      direction::backward, HARD_REG_SET{}, HARD_REG_SET{},
      [&] (basic_block bb, const HARD_REG_SET &later) {
        return (later & ~writes[bb]) | reads[bb];
      },
      [] (HARD_REG_SET &into, const HARD_REG_SET &from, edge) {
        into |= from;
      });
  for (size_t i = 0; i < m_kills.size (); ++i)
    {
      block_set after = reachable (m_kills[i], direction::forward);
      rtx reg = m_code.saves[i].reg;
      for (basic_block bb : all_blocks ())
        {
          m_kills[i][bb]
              |= after[bb]
                 && overlaps_hard_reg_set_p (live.in[bb] | live.out[bb],
                                             GET_MODE (reg), REGNO (reg));
          m_frame_needs[bb] |= m_kills[i][bb];
        }
    }
}

/* The blocks that need SETUP, or that prevent it on the way to one.  */
block_set
tailoring::needs_of (const lazy_setup &setup) const
{
  block_set needs, prevents;
  /* Whether a block's last word is to prevent it, if it has any.  */
  block_map<std::optional<bool>> ends_prevented;
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      if (!m_old.count (insn))
        {
          if (setup.needed_by (insn))
            {
              needs[bb] = true;
              ends_prevented[bb] = false;
            }
          if (setup.prevented_by (insn))
            ends_prevented[bb] = prevents[bb] = true;
        }
  /* An earlier set-up needs this one.  */
  for (const std::optional<region> &earlier : m_setup_regions)
    if (earlier)
      for (basic_block bb : all_blocks ())
        needs[bb] |= earlier->inside[bb];

  block_set before = reachable (needs, direction::backward);
  block_set too_late = solve (
                           direction::forward, false, false,
                           [&] (basic_block bb, bool late) {
                             return ends_prevented[bb].value_or (late);
                           },
                           [] (bool &into, bool from, edge e) {
                             into |= from || (e->flags & EDGE_EH);
                           })
                           .in;
  for (basic_block bb : all_blocks ())
    needs[bb] |= (prevents[bb] || too_late[bb]) && before[bb];
  return needs;
}

/* The region for something that takes ENTRY instructions to do and EXIT to
   undo, and that a path may do only ONCE.  */
region
tailoring::place (const block_set &needs, const block_set *within, int entry,
                  int exit, bool once)
{
  region chosen
      = choose_region ({ needs, within, [=] (edge) { return entry; },
                         [=] (edge) { return exit; }, once, &m_split });
  for (edge e : all_edges ())
    if (chosen.enters (e) || (exit && chosen.leaves (e)))
      m_split.insert (e);
  return chosen;
}

void
tailoring::place_frame ()
{
  if (m_code.is_fixed)
    {
      const solution<bool> is_open = find_frames ();
      m_frame = region{ block_set (), 0 };
      for (basic_block bb : all_blocks ())
        m_frame->inside[bb] = is_open.in[bb] && is_open.out[bb];
      return;
    }
  for (const lazy_setup &setup : m_setups)
    if (setup.uses_frame)
      {
        block_set needs = needs_of (setup);
        for (basic_block bb : all_blocks ())
          m_frame_needs[bb] |= needs[bb];
      }
  /* Most registers will be saved at the frame's own edges.  */
  int weight = 1 + int (m_kills.size () + 1) / 2;
  /* What is stored in the frame must last from one use to the next.  Once
     its address is taken, any later insn may use it.  */
  block_set after = reachable (m_frame_data, direction::forward),
            before = reachable (m_frame_data, direction::backward);
  /* Code that has left the frame would have to precede its set-up in the text,
     and there is no room before the entry.  */
  basic_block entry = single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun));
  m_frame_escapes[entry]
      |= traits ().unwinders_scan_code && must_reach (m_frame_needs)[entry];
  block_set escaped = reachable (m_frame_escapes, direction::forward),
            touches = reachable (m_touches_memory, direction::backward);
  for (basic_block bb : all_blocks ())
    m_frame_needs[bb]
        |= (after[bb] && before[bb]) || (escaped[bb] && touches[bb]);
  m_frame = place (m_frame_needs, nullptr, weight, weight);
}

void
tailoring::place_saves ()
{
  /* A scan, or a walk along the chain, takes a frame to hold the return
     address.  */
  for (size_t i = 0; i < m_kills.size (); ++i)
    if (m_code.saves[i].is_in_record
        || (traits ().unwinders_scan_code
            && machine ().is_link_register (REGNO (m_code.saves[i].reg))))
      m_kills[i] = m_frame->inside;
  for (const block_set &kills : m_kills)
    {
      size_t alike = boost::find (m_kills, kills) - m_kills.begin ();
      m_saves.push_back (alike < m_saves.size ()
                             ? m_saves[alike]
                             : place (kills, &m_frame->inside, 1, 1));
    }
  if (m_code.style == save_style::stores
      || m_frame->cost >= cut_problem::forbidden)
    return;

  /* A save can be cheaper at the frame's own edge than the cut supposes.  So
     try to move each there, the widest first.  */
  const region whole = place (m_frame->inside, &m_frame->inside, 1, 1);
  std::vector<region> best = m_saves;
  const std::vector<size_t> order = arrange ();
  double most = gain (true);
  for (size_t i : order)
    {
      m_saves[i] = whole;
      arrange ();
      if (double now = gain (true); now > most)
        most = now, best = m_saves;
    }
  m_saves = best;
  arrange ();
}

/* Give the best slots to the saves with the widest regions, and neighbouring
   ones to those that are alike.  Return the saves in that order.  */
std::vector<size_t>
tailoring::arrange ()
{
  std::vector<std::tuple<int, size_t, size_t>> ranks;
  for (const region &save : m_saves)
    {
      auto alike = boost::find_if (
          m_saves, [&] (const region &r) { return r.inside == save.inside; });
      int blocks = boost::count_if (
          all_blocks (), [&] (basic_block bb) { return save.inside[bb]; });
      ranks.emplace_back (-blocks, alike - m_saves.begin (), ranks.size ());
    }
  std::vector<size_t> order;
  for (const auto &rank : boost::sort (ranks))
    order.push_back (std::get<2> (rank));
  arrange_slots (m_code, order);
  return order;
}

void
tailoring::place_setups (bool in_frame)
{
  for (size_t i = 0; i < m_setups.size (); ++i)
    {
      const lazy_setup &setup = m_setups[i];
      if (setup.uses_frame != in_frame)
        continue;
      region chosen
          = place (needs_of (setup), in_frame ? &m_frame->inside : nullptr,
                   setup.cost, 0, !in_frame);
      if (!setup.insns.empty () || chosen.cost + setup.loss < setup.cost)
        m_setup_regions[i] = chosen;
    }
}

/* The cost of INSN, of a prologue or an epilogue, with growth at PRICE.  */
double
tailoring::cost_of (rtx_insn *insn, double runs, double price) const
{
  /* A push or a pop has a third of the bytes of a move.  */
  constexpr double push_size = 1.0 / 3;
  if (m_code.style != save_style::stores && is_memory_barrier (insn))
    return 0;
  bool is_push = m_code.style == save_style::pushes
                 && side_effects_p (PATTERN (insn))
                 && GET_CODE (PATTERN (insn)) == SET;
  return instruction_count (insn) * (runs + price * (is_push ? push_size : 1));
}

/* What the code on E gains, with growth at PRICE, by being other than one insn
   for each save, each restore and each move of the stack pointer.  */
double
tailoring::gain_of_style (edge e, double price) const
{
  int plain = saves_on (e, true).size () + saves_on (e, false).size ()
              + (m_code.size && (m_frame->enters (e) || m_frame->leaves (e)));
  if (m_code.style == save_style::stores || plain == 0)
    return 0;
  double total = plain * (frequency (e) + price);
  rtx_insn *code = sequence_of ([&] {
    emit_exit (m_code, m_frame->leaves (e), saves_on (e, false));
    emit_entry (m_code, m_frame->enters (e), saves_on (e, true));
  });
  for (rtx_insn *insn = code; insn; insn = NEXT_INSN (insn))
    total -= cost_of (insn, frequency (e), price);
  return total;
}

/* The cycles saved, less the price of growth if PRICED.  */
double
tailoring::gain (bool priced) const
{
  if (m_frame->cost >= cut_problem::forbidden)
    return -1;
  double price = priced ? growth_price () : 0, total = 0;
  auto cost = [&] (const region &r) { return priced ? r.cost : r.cycles; };
  /* The new code is priced by edges.  Around computed jumps, their counts do
     not add up to those of the blocks, which is no gain to report.  */
  auto runs = [&] (basic_block bb) {
    double inflow = 0;
    for (edge e : bb->preds)
      inflow += frequency (e);
    return priced ? frequency (bb) : std::min (frequency (bb), inflow);
  };
  for (rtx_insn *insn : m_old)
    total += cost_of (insn, runs (BLOCK_FOR_INSN (insn)), price);
  for (size_t i = 0; i < m_setups.size (); ++i)
    if (m_setup_regions[i])
      total
          += (m_setups[i].insns.empty () ? m_setups[i].cost * (1 + price) : 0)
             - cost (*m_setup_regions[i]);
  for (const region &save : m_saves)
    total -= cost (save);
  for (edge e : all_edges ())
    if (m_code.size && (m_frame->enters (e) || m_frame->leaves (e)))
      {
        bool jumps = e->dest != EXIT_BLOCK_PTR_FOR_FN (cfun) && needs_jump (e);
        total -= frequency (e) + price
                 + (jumps ? frequency (e) * jump_cost () + 2 * price : 0);
      }
  for (edge e : all_edges ())
    total += gain_of_style (e, price);
  /* A return without a frame may have to be reached by a jump.  */
  for (edge e : EXIT_BLOCK_PTR_FOR_FN (cfun)->preds)
    if (traits ().unwinders_scan_code && !m_frame->inside[e->src])
      total -= frequency (e) * jump_cost () + 2 * price;
  return total;
}

/* Record the graph, with MustKill sets and the places of the saves.  */
void
tailoring::report () const
{
  nlohmann::json *function = function_report ();
  if (!function)
    return;
  std::vector<block_set> must_kill;
  for (const block_set &kills : m_kills)
    must_kill.push_back (must_reach (kills));
  for (basic_block bb : all_blocks ())
    {
      using nlohmann::json;
      tailor::place where (bb);
      json block = { { "block", bb->index },
                     { "line", LOCATION_LINE (where.location ()) },
                     { "frequency", frequency (bb) * where.correction () },
                     { "frame", m_frame->inside[bb] },
                     { "must_kill", json::array () },
                     { "saved", json::array () },
                     { "successors", json::array () } };
      for (size_t i = 0; i < m_saves.size (); ++i)
        {
          const char *name = reg_names[REGNO (m_code.saves[i].reg)];
          if (must_kill[i][bb])
            block["must_kill"].push_back (name);
          if (m_saves[i].inside[bb])
            block["saved"].push_back (name);
        }
      for (edge e : bb->succs)
        if (e->dest != EXIT_BLOCK_PTR_FOR_FN (cfun))
          block["successors"].push_back (e->dest->index);
      (*function)["prolog"].push_back (block);
    }
}

/* The registers whose regions E is ENTERING, or else leaving.  */
save_list
tailoring::saves_on (edge e, bool entering) const
{
  save_list saves;
  for (size_t i = 0; i < m_saves.size (); ++i)
    if (entering ? m_saves[i].enters (e) : m_saves[i].leaves (e))
      saves.push_back (&m_code.saves[i]);
  return saves;
}

/* Emit all that belongs on E.  */
void
tailoring::emit (edge e) const
{
  emit_exit (m_code, m_frame->leaves (e), saves_on (e, false));
  if (get_insns ())
    record_epilogue_seq (get_insns ());

  rtx_insn *undone = get_last_insn ();
  auto emit_setups = [&] (bool in_frame) {
    for (size_t i = 0; i < m_setups.size (); ++i)
      if (m_setups[i].uses_frame == in_frame && m_setup_regions[i]
          && m_setup_regions[i]->enters (e))
        m_setups[i].emit ();
  };
  emit_setups (false);
  emit_entry (m_code, m_frame->enters (e), saves_on (e, true));
  emit_setups (true);
  if (rtx_insn *first = undone ? NEXT_INSN (undone) : get_insns ())
    {
      record_prologue_seq (first);
      set_insn_locations (first, e->src->index == ENTRY_BLOCK
                                     ? prologue_location
                                     : tailor::place (e->dest).location ());
    }
}

void
tailoring::apply ()
{
  for (basic_block bb : all_blocks ())
    for (rtx_insn *insn : insns_of (bb))
      {
        if (!m_frame->inside[bb])
          reset_debug_use (insn, STACK_POINTER_REGNUM);
        for (size_t i = 0; i < m_saves.size (); ++i)
          if (!m_saves[i].inside[bb])
            {
              reset_debug_use (insn, REGNO (m_code.saves[i].reg));
              keep_for_unwinder (insn, m_code.saves[i].reg);
            }
        if (m_old.count (insn))
          delete_insn (insn);
      }
  /* The epilogues that these marked are gone.  */
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (NOTE_P (insn) && NOTE_KIND (insn) == NOTE_INSN_EPILOGUE_BEG)
      NOTE_KIND (insn) = NOTE_INSN_DELETED;

  emit_on_edges ([this] (edge e) { emit (e); });
  crtl->shrink_wrapped = crtl->shrink_wrapped_separate = true;
  df_update_entry_exit_and_calls ();
}

void
tailoring::run ()
{
  if (m_code.refusal)
    {
      missed ({}, 0, "the prologue stays: %s", m_code.refusal);
      return;
    }
  if (m_code.insns.empty () && m_setups.empty ())
    return;

  {
    known_loops loops;
    find_needs ();
    place_frame ();
    place_saves ();
    place_setups (true);
    place_setups (false);
  }

  constexpr double least_gain = 0.02;
  std::string work = m_code.is_fixed ? "" : "sets up the frame";
  if (!m_saves.empty ())
    work += (work.empty () ? "saves " : " and saves ")
            + counted (m_saves.size (), "register");
  bool is_one = m_saves.size () + !m_code.is_fixed == 1;
  if (gain (true) < least_gain
      || !approve (
          {}, std::max (gain (false) - context ().promised_by_splits, 0.0),
          "%s only on the paths that need %s", work.c_str (),
          is_one ? "it" : "them"))
    return;
  context ().has_placed_frame = !m_code.is_fixed;
  report ();
  apply ();
}

} // namespace

void
tailor_prologue ()
{
  if (const char *reason = why_frame_is_pinned ())
    missed ({}, 0, "the prologue stays: %s", reason);
  else
    {
      split_joins (saved_registers_in);
      split_at_fixed_frame ();
      tailoring ().run ();
    }
}

} // namespace tailor
