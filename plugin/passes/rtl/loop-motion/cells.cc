/* Finding the accesses of a loop, and the cells among them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/references.h"
#include "cells.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"

namespace tailor::motion
{

namespace
{

constexpr int max_length = 600;

bool
is_argument_slot (rtx mem)
{
  return !cfun->calls_alloca
         && reg_mentioned_p (stack_pointer_rtx, XEXP (mem, 0));
}

/* The extension of MEM that is the whole source of INSN, or null.  */
rtx
extension_in (rtx_insn *insn, rtx mem)
{
  rtx source = single_dest (insn) ? SET_SRC (single_set (insn)) : mem;
  return (GET_CODE (source) == ZERO_EXTEND || GET_CODE (source) == SIGN_EXTEND)
                 && XEXP (source, 0) == mem
                 && known_le (GET_MODE_SIZE (GET_MODE (source)),
                              UNITS_PER_WORD)
             ? source
             : NULL_RTX;
}

/* If STORE is in a short arm that touches no other memory: what the branch
   around it costs.  With the store gone, "select" can remove that.  */
double
cost_of_skipping (const site &store)
{
  constexpr int max_arm_insns = 4;
  basic_block arm = BLOCK_FOR_INSN (store.insn);
  if (!single_pred_p (arm) || !single_succ_p (arm)
      || !find_edge (single_pred (arm), single_succ (arm))
      || instruction_count (arm) > max_arm_insns
      || !SCALAR_INT_MODE_P (GET_MODE (store.mem))
      || any_of (references_in (arm), [&] (const memory_reference &other) {
           return !rtx_equal_p (other.mem, store.mem);
         }))
    return 0;
  return frequency (single_pred (arm))
         * misprediction_cost (single_pred_edge (arm), true);
}

class cell_finder
{
public:
  cell_finder (const loop_scope &loops, class loop *loop, loop_cells &found)
      : m_loops (loops), m_loop (loop), m_found (found)
  {
  }
  void run ();

private:
  const char *collect_sites ();
  void add_site (rtx_insn *insn, const memory_access &access);
  void assign_cell (site &access);
  const char *measure_liveness ();

  const loop_scope &m_loops;
  class loop *m_loop;
  loop_cells &m_found;
  HARD_REG_SET m_flags = {};
};

void
cell_finder::add_site (rtx_insn *insn, const memory_access &access)
{
  std::vector<site> &sites = m_found.sites;
  if (sites.empty () || sites.back ().insn != insn
      || !rtx_equal_p (sites.back ().mem, access.mem))
    sites.push_back ({ insn, access.mem, false, false,
                       frequency (BLOCK_FOR_INSN (insn)),
                       access_size (access.mem) });
  (access.is_store ? sites.back ().stores : sites.back ().loads) = true;
}

const char *
cell_finder::collect_sites ()
{
  for (edge e : m_loop->header->preds)
    if (!is_plain (e))
      return "it has an abnormal entry";
  for (basic_block bb : m_found.blocks)
    {
      for (edge e : bb->succs)
        if (!is_plain (e))
          return "it has an abnormal edge";
      if (bb->loop_father->unroll)
        m_found.can_copy = false;
      m_found.can_copy = m_found.can_copy && can_duplicate (bb);
      m_found.spans[bb->index].first = m_found.sites.size ();
      for (rtx_insn *insn : nondebug_insns_of (bb))
        {
          effects does = effects::of_pattern (insn);
          if (does.is_volatile || does.is_barrier)
            return "it holds an asm, or a volatile or atomic access";
          if (++m_found.length > max_length)
            return "it is too large";
          if (JUMP_P (insn) && !does.accesses.empty ())
            return "a jump reads memory";
          m_found.cycles += frequency (bb);

          for (rtx x : parts_of (PATTERN (insn)))
            if (REG_P (x) && HARD_REGISTER_P (x)
                && GET_MODE_CLASS (GET_MODE (x)) == MODE_CC)
              SET_HARD_REG_BIT (m_flags, REGNO (x));

          if (CALL_P (insn))
            {
              bool writes = !RTL_CONST_OR_PURE_CALL_P (insn);
              m_found.has_calls |= writes;
              m_found.calls += writes * frequency (bb);
              m_found.sites.push_back (
                  { insn, NULL_RTX, true, writes, frequency (bb) });
            }
          else
            for (const memory_access &access : does.accesses)
              if (!is_argument_slot (access.mem))
                add_site (insn, access);
        }
      m_found.spans[bb->index].second = m_found.sites.size ();
    }
  return nullptr;
}

void
cell_finder::assign_cell (site &access)
{
  auto range = m_found.bounds->range (access.insn, access.mem);
  machine_mode mode = GET_MODE (access.mem);
  if (!range || !range->fixed || range->form.constant_p () || !access.size
      || !(SCALAR_FLOAT_MODE_P (mode) || GET_MODE_CLASS (mode) == MODE_INT)
      || !pow2p_hwi (*access.size) || *access.size > 8)
    return;

  auto &groups = m_found.groups;
  auto &cells = m_found.cells;
  int group = boost::find (groups, range->form) - groups.begin ();
  int index = boost::find_if (cells,
                              [&] (const cell &c) {
                                return c.group == group
                                       && c.offset == range->low
                                       && GET_MODE (c.mem) == mode;
                              })
              - cells.begin ();
  if (index == max_cells)
    return;
  if (group == int (groups.size ()))
    groups.push_back (range->form);
  rtx extension = extension_in (access.insn, access.mem);
  if (index == int (cells.size ()))
    {
      cells.push_back ({ group, range->low, *access.size, access.mem });
      cells.back ().extension = extension;
      m_found.eligible.set (index);
    }

  cell &what = cells[index];
  access.cell = index;
  what.accesses++;
  what.loads += access.loads * access.frequency;
  what.stores += access.stores * access.frequency;
  if (access.stores)
    {
      m_found.written.set (index);
      what.branching += cost_of_skipping (access);
    }
  if (what.extension
      && (!extension || GET_CODE (extension) != GET_CODE (what.extension)
          || GET_MODE (extension) != GET_MODE (what.extension)))
    what.extension = NULL_RTX;
  if (STRICT_ALIGNMENT
      && int (MEM_ALIGN (access.mem) / BITS_PER_UNIT) < what.size)
    m_found.eligible.reset (index);
}

/* Find the register pressure, and where condition codes are live.  */
const char *
cell_finder::measure_liveness ()
{
  auto holds_codes = [&] (const_bitmap live) {
    reg_set flags;
    flags.add (m_flags);
    return flags.overlaps (live);
  };
  if (holds_codes (DF_LR_IN (m_loop->header)))
    return "condition codes are live on entry";
  for (edge e : m_loops.exits (m_loop))
    if (holds_codes (DF_LR_IN (e->dest)))
      return "condition codes are live at an exit";

  std::set<int> pinned;
  auto note_codes = [&] (rtx_insn *insn, const_bitmap live) {
    if (holds_codes (live))
      pinned.insert (INSN_UID (insn));
  };
  auto note_pressure = [&] (rtx_insn *insn, const_bitmap live) {
    note_codes (insn, live);
    register_counts now = {};
    unsigned regno;
    bitmap_iterator iterator;
    EXECUTE_IF_SET_IN_BITMAP (live, FIRST_PSEUDO_REGISTER, regno, iterator)
      now[file_of (PSEUDO_REGNO_MODE (regno))]
          += registers_for (PSEUDO_REGNO_MODE (regno));
    for (register_file file : register_files)
      m_found.pressure[file] = std::max (m_found.pressure[file], now[file]);
  };
  for (basic_block bb : m_found.blocks)
    walk_liveness (bb, note_codes, note_pressure);
  for (site &access : m_found.sites)
    access.pinned = pinned.count (INSN_UID (access.insn))
                    || (access.mem && side_effects_p (XEXP (access.mem, 0)));
  return nullptr;
}

void
cell_finder::run ()
{
  m_found.blocks = m_loops.blocks (m_loop);
  m_found.entries = m_loops.entries (m_loop);
  if ((m_found.refusal = collect_sites ()))
    return;
  m_found.iterations = frequency (m_loop->header);
  if (none_of (m_found.sites, [] (const site &access) { return access.mem; }))
    return;

  m_found.bounds.emplace (m_loops, m_loop, m_found.leaves);
  for (site &access : m_found.sites)
    if (access.mem)
      assign_cell (access);
  if (m_found.cells.empty ())
    return;
  check_faults (m_loops, m_loop, m_found);

  for (const site &access : m_found.sites)
    if (access.cell >= 0 && m_found.eligible[access.cell])
      {
        const cell &what = m_found.cells[access.cell];
        machine_mode mode
            = GET_MODE (what.extension ? what.extension : what.mem);
        if (what.loads + what.stores <= m_found.calls + m_found.entries
            || !redirect_access (access.insn, access.mem, what,
                                 gen_raw_REG (mode, LAST_VIRTUAL_REGISTER + 1),
                                 true))
          m_found.eligible.reset (access.cell);
      }
  if (m_found.eligible.none () || (m_found.refusal = measure_liveness ()))
    return;
  find_dirt (m_loops, m_loop, m_found);
  find_overlaps (m_loops, m_loop, m_found);
}

} // namespace

void
find_cells (const loop_scope &loops, class loop *loop, loop_cells &found)
{
  cell_finder (loops, loop, found).run ();
}

} // namespace tailor::motion
