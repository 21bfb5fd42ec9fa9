/* Moving insns to where their fields are in range.

        sw	$18,32($sp)			sw	$16,24($sp)
        sw	$17,28($sp)	=>		sw	$17,28($sp)
        sw	$16,24($sp)			sw	$18,32($sp)

   No choice of registers helps the fields that the ABI pins, and GCC saves,
   restores and loads arguments downwards, which is always out of range.  An
   insn moves past others that it is independent of, if the block then takes no
   more cycles.  Where a block runs often its ends stay, to fill delay slots.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/references.h"
#include "tailor/cost/timing.h"
#include "parts.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/target/fields.h"

namespace tailor
{

namespace
{

/* How far an insn moves, how many on each side are timed with it, and how
   often each is tried.  */
constexpr int max_distance = 10, timing_margin = 5, max_rounds = 3;
constexpr double often = 1.5;

/* Whether the frame-related INSN tells unwinders of one register's slot, and
   of nothing that other insns do.  */
bool
is_lone_save_or_restore (rtx_insn *insn)
{
  rtx body = PATTERN (insn);
  if (GET_CODE (body) != SET || !contains_mem_rtx_p (body))
    return false;
  for (rtx note = REG_NOTES (insn); note; note = XEXP (note, 1))
    switch (REG_NOTE_KIND (note))
      {
      case REG_CFA_RESTORE:
        if (!rtx_equal_p (XEXP (note, 0), SET_DEST (body)))
          return false;
        break;
      case REG_CFA_DEF_CFA:
      case REG_CFA_ADJUST_CFA:
        return false;
      default:
        break;
      }
  return true;
}

struct item
{
  item (rtx_insn *insn, const difference_code &code) : op (insn)
  {
    for (register_field field : register_fields (insn))
      if (!code.is_reserved (field.regno))
        {
          last = int (field.regno);
          first = first < 0 ? last : first;
        }
  }

  /* Whether it may move, and others may pass it.  */
  bool
  is_passable () const
  {

    return NONJUMP_INSN_P (op.insn) && op.size == 1 && !op.does.is_barrier
           && !op.does.is_volatile
           && !op.does.defs.contains (STACK_POINTER_REGNUM)
           && !op.does.defs.contains (HARD_FRAME_POINTER_REGNUM)
           && (!RTX_FRAME_RELATED_P (op.insn)
               || is_lone_save_or_restore (op.insn));
  }

  operation op;
  /* Its first and last differential fields, or -1.  */
  int first = -1, last = -1;
};

class insn_order
{
public:
  insn_order (basic_block bb, const difference_code &code);
  bool improve (int from);
  int
  size () const
  {
    return int (m_order.size ());
  }

private:
  int detour (int from, int gap) const;
  bool keeps_pace (int from, int to) const;
  void move (int from, int to);

  const difference_code &m_code;
  bool m_runs_often;
  std::deque<item> m_items;
  std::vector<const item *> m_order;
};

template <typename T>
void
shift (std::vector<T> &list, int from, int to)
{
  T moved = list[from];
  list.erase (list.begin () + from);
  list.insert (list.begin () + to, moved);
}

insn_order::insn_order (basic_block bb, const difference_code &code)
    : m_code (code), m_runs_often (frequency (bb) >= often)
{
  for (rtx_insn *insn : nondebug_insns_of (bb))
    m_order.push_back (&m_items.emplace_back (insn, code));
}

/* The out-of-range differences that the item FROM adds if it is put just
   before the item GAP.  */
int
insn_order::detour (int from, int gap) const
{
  int before = -1, after = -1;
  for (int i = gap - 1; i >= 0 && before < 0 && gap - i < max_distance; --i)
    before = i == from ? -1 : m_order[i]->last;
  for (int i = gap; i < size () && after < 0 && i - gap < max_distance; ++i)
    after = i == from ? -1 : m_order[i]->first;
  auto misses = [&] (int a, int b) {
    return int (a >= 0 && b >= 0 && !m_code.reaches (a, b));
  };
  return misses (before, m_order[from]->first)
         + misses (m_order[from]->last, after) - misses (before, after);
}

bool
insn_order::keeps_pace (int from, int to) const
{
  int low = std::min (from, to), high = std::max (from, to);
  if (m_runs_often && (low == 0 || high >= size () - 2))
    return false;
  int start = std::max (0, low - timing_margin);
  operation_list run;
  for (int i = start; i < std::min (size (), high + timing_margin + 1); ++i)
    run.push_back (&m_order[i]->op);
  int cycles = cycles_of (run);
  shift (run, from - start, to - start);
  return cycles_of (run) <= cycles;
}

void
insn_order::move (int from, int to)
{
  const operation &op = m_order[from]->op;
  rtx_insn *other = m_order[to]->op.insn;
  for (rtx_insn *insn = to < from ? other : op.insn;
       insn != (to < from ? op.insn : other); insn = NEXT_INSN (insn))
    if (DEBUG_BIND_INSN_P (insn) && disturbs (op.does, effects (insn)))
      reset_debug (insn);
  move_after (op.insn, to < from ? PREV_INSN (other) : other);
  shift (m_order, from, to);
}

/* Move the item FROM to the best place near by, if there is a better.  */
bool
insn_order::improve (int from)
{
  const item &it = *m_order[from];
  if (it.first < 0 || !it.is_passable ())
    return false;
  int now = detour (from, from), least = now, best = from;
  for (int step : { -1, 1 })
    for (int to = from + step;
         to >= 0 && to < size () && abs (to - from) <= max_distance;
         to += step)
      {
        const item &other = *m_order[to];
        if (!other.is_passable ()
            || (step < 0 ? conflicts (other.op.does, it.op.does)
                         : conflicts (it.op.does, other.op.does)))
          break;
        int cost = detour (from, step < 0 ? to : to + 1);
        if (cost < least && keeps_pace (from, to))
          {
            least = cost;
            best = to;
          }
      }
  if (best == from
      || !approve (it.op.insn, 0,
                   "moves an instruction, to bring %d fields in range",
                   now - least))
    return false;
  move (from, best);
  return true;
}

} // namespace

void
reorder_for_differences (basic_block bb, const difference_code &code)
{
  insn_order order (bb, code);
  bool changed = true;
  for (int round = 0; round < max_rounds && std::exchange (changed, false);
       ++round)
    for (int i = 0; i < order.size (); ++i)
      changed |= order.improve (i);
}

} // namespace tailor
