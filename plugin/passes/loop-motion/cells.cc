/* Finding the cells of a loop: what may touch them, when they are dirty, and
   where they can be loaded without a fault.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loop-memory.h"
#include "tailor/passes/loop-motion/cells.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/changes.h"
#include "tailor/rtl/cost.h"

namespace tailor::motion
{

namespace
{

constexpr int max_length = 600;
/* How many insns before the loop to search for accesses.  */
constexpr int max_look_back = 64;

/* An access that certainly happens, and so proves its address valid.  */
struct witness
{
  int group;
  int64_t offset;
  int size;
  unsigned alignment;
};

unsigned
alignment_of (rtx mem)
{
  return MEM_ALIGN (mem) / BITS_PER_UNIT;
}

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
  void find_dirt ();
  void find_overlaps ();
  void check_faults ();
  void add_witnesses (rtx_insn *insn, const effects &does,
                      const reg_set &changed,
                      std::vector<witness> &seen) const;
  cell_set touched_in (basic_block bb) const;
  loadable_cells loadable (approach way,
                           const std::vector<witness> &seen) const;
  cell_set touched_each_time ();
  std::vector<witness> witnesses_before () const;
  std::vector<witness> witnesses (const cell_set &cells) const;
  bool cannot_fault (const cell &what) const;
  bool is_safe (const cell &what, const std::vector<witness> &seen,
                std::optional<int64_t> *neighbour) const;

  const loop_scope &m_loops;
  class loop *m_loop;
  loop_cells &m_found;
  /* The first site of each block, and the end of its sites.  */
  std::map<int, std::pair<int, int>> m_spans;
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
      m_spans[bb->index].first = m_found.sites.size ();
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

          subrtx_iterator::array_type array;
          FOR_EACH_SUBRTX (iter, array, PATTERN (insn), NONCONST)
            if (*iter && REG_P (*iter) && HARD_REGISTER_P (*iter)
                && GET_MODE_CLASS (GET_MODE (*iter)) == MODE_CC)
              SET_HARD_REG_BIT (m_flags, REGNO (*iter));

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
      m_spans[bb->index].second = m_found.sites.size ();
    }
  return nullptr;
}

void
cell_finder::assign_cell (site &access)
{
  auto range = m_found.bounds->range (access.insn, access.mem);
  machine_mode mode = GET_MODE (access.mem);
  if (!range || !range->fixed || range->start.form.constant_p ()
      || !access.size
      || !(SCALAR_FLOAT_MODE_P (mode) || GET_MODE_CLASS (mode) == MODE_INT)
      || !pow2p_hwi (*access.size) || *access.size > 8)
    return;

  auto &groups = m_found.groups;
  auto &cells = m_found.cells;
  int group = std::find (groups.begin (), groups.end (), range->start.form)
              - groups.begin ();
  int index = std::find_if (cells.begin (), cells.end (),
                            [&] (const cell &c) {
                              return c.group == group
                                     && c.offset == range->start.low
                                     && GET_MODE (c.mem) == mode;
                            })
              - cells.begin ();
  if (index == max_cells)
    return;
  if (group == int (groups.size ()))
    groups.push_back (range->start.form);
  rtx extension = extension_in (access.insn, access.mem);
  if (index == int (cells.size ()))
    {
      cells.push_back ({ group, range->start.low, *access.size, access.mem });
      cells.back ().extension = extension;
      m_found.eligible.set (index);
    }

  cell &what = cells[index];
  access.cell = index;
  what.accesses++;
  what.loads += access.loads * access.frequency;
  what.stores += access.stores * access.frequency;
  if (access.stores)
    m_found.written.set (index);
  if (what.extension
      && (!extension || GET_CODE (extension) != GET_CODE (what.extension)
          || GET_MODE (extension) != GET_MODE (what.extension)))
    what.extension = NULL_RTX;
  if (STRICT_ALIGNMENT && int (alignment_of (access.mem)) < what.size)
    m_found.eligible.reset (index);
}

/* Find the register pressure, and where condition codes are live.  */
const char *
cell_finder::measure_liveness ()
{
  auto holds_flags = [&] (const_bitmap live) {
    reg_set flags;
    flags.add (m_flags);
    return flags.overlaps (live);
  };
  if (holds_flags (DF_LR_IN (m_loop->header)))
    return "condition codes are live on entry";
  for (edge e : m_loops.exits (m_loop))
    if (holds_flags (DF_LR_IN (e->dest)))
      return "condition codes are live at an exit";

  std::set<int> pinned;
  auto_bitmap live;
  for (basic_block bb : m_found.blocks)
    {
      bitmap_copy (live, DF_LR_OUT (bb));
      df_simulate_initialize_backwards (bb, live);
      rtx_insn *insn;
      FOR_BB_INSNS_REVERSE (bb, insn)
        {
          if (!NONDEBUG_INSN_P (insn))
            continue;
          bool after = holds_flags (live);
          df_simulate_one_insn_backwards (bb, insn, live);
          if (after || holds_flags (live))
            pinned.insert (INSN_UID (insn));

          register_counts now = {};
          unsigned regno;
          bitmap_iterator iterator;
          EXECUTE_IF_SET_IN_BITMAP (live, FIRST_PSEUDO_REGISTER, regno,
                                    iterator)
            now[file_of (PSEUDO_REGNO_MODE (regno))]
                += registers_for (PSEUDO_REGNO_MODE (regno));
          for (register_file file : register_files)
            m_found.pressure[file]
                = std::max (m_found.pressure[file], now[file]);
        }
    }
  for (site &access : m_found.sites)
    access.pinned = pinned.count (INSN_UID (access.insn))
                    || (access.mem && side_effects_p (XEXP (access.mem, 0)));
  return nullptr;
}

void
cell_finder::find_dirt ()
{
  std::map<int, dirt> ends;
  for (basic_block bb : m_found.blocks)
    ends[bb->index] = { ~cell_set (), {} };
  for (bool changed = true; std::exchange (changed, false);)
    for (basic_block bb : m_found.blocks)
      {
        dirt now = { ~cell_set (), {} };
        for (edge e : bb->preds)
          {
            dirt from
                = ends.count (e->src->index) ? ends[e->src->index] : dirt ();
            now = { now.surely & from.surely, now.maybe | from.maybe };
          }
        for (auto [i, end] = m_spans[bb->index]; i < end; i++)
          {
            site &access = m_found.sites[i];
            access.before = now;
            if (!access.mem)
              now = {};
            else if (access.stores && access.cell >= 0)
              now.surely[access.cell] = now.maybe[access.cell] = true;
          }
        dirt old = std::exchange (ends[bb->index], now);
        changed |= old.surely != now.surely || old.maybe != now.maybe;
      }
  for (edge e : m_loops.exits (m_loop))
    m_found.exits.push_back ({ e->src, frequency (e), ends[e->src->index] });
}

void
cell_finder::find_overlaps ()
{
  for (site &access : m_found.sites)
    {
      if (!access.mem || !access.size)
        {
          access.overlaps = access.aliases = ~cell_set ();
          continue;
        }
      auto range = m_found.bounds->range (access.insn, access.mem);
      for (const site &use : m_found.sites)
        {
          if (use.cell < 0 || use.cell == access.cell
              || !m_found.eligible[use.cell] || access.aliases[use.cell]
              || (!access.stores && !m_found.written[use.cell]))
            continue;
          const cell &what = m_found.cells[use.cell];
          if (range && range->step == 0
              && range->start.form == m_found.groups[what.group])
            {
              if (range->start.high + *access.size <= what.offset
                  || what.offset + what.size <= range->start.low)
                continue;
              /* It overlaps for certain, in another mode.  */
              if (range->fixed)
                m_found.eligible.reset (use.cell);
            }
          if (never_overlap (access.mem, use.mem))
            continue;
          access.overlaps.set (use.cell);
          access.aliases[use.cell] = !types_differ (access.mem, use.mem);
        }
    }
}

std::vector<witness>
cell_finder::witnesses (const cell_set &cells) const
{
  std::vector<witness> seen;
  for_each_cell (cells, [&] (int index) {
    const cell &c = m_found.cells[index];
    /* Each access to an eligible cell is aligned.  */
    seen.push_back ({ c.group, c.offset, c.size,
                      m_found.eligible[index] ? unsigned (c.size) : 1 });
  });
  return seen;
}

/* Add to SEEN the accesses of INSN, which DOES that and is outside the loop,
   but for those based on the CHANGED registers.  */
void
cell_finder::add_witnesses (rtx_insn *insn, const effects &does,
                            const reg_set &changed,
                            std::vector<witness> &seen) const
{
  for (const memory_access &access : does.accesses)
    {
      poly_int64 offset;
      rtx base = strip_offset (XEXP (access.mem, 0), &offset);
      auto size = access_size (access.mem);
      if (!is_real (insn) || !REG_P (base) || changed.overlaps (base) || !size
          || !offset.is_constant ()
          || !ADDR_SPACE_GENERIC_P (MEM_ADDR_SPACE (access.mem)))
        continue;
      auto &groups = m_found.groups;
      auto group = std::find (groups.begin (), groups.end (),
                              m_found.leaves.leaf (base));
      seen.push_back (
          { int (group - groups.begin ()), offset.to_constant (), *size,
            std::min<unsigned> (alignment_of (access.mem), *size) });
    }
}

/* The cells that BB, which is outside the loop, accesses before any call.  */
cell_set
cell_finder::touched_in (basic_block bb) const
{
  std::vector<witness> seen;
  reg_set changed;
  for (rtx_insn *insn : nondebug_insns_of (bb))
    {
      effects does (insn);
      if (does.is_call || does.is_barrier || does.is_volatile)
        break;
      add_witnesses (insn, does, changed, seen);
      changed.add (does.defs);
    }
  cell_set touched;
  for (size_t i = 0; i < m_found.cells.size (); i++)
    for (const witness &w : seen)
      if (const cell &c = m_found.cells[i]; w.group == c.group
                                            && w.offset == c.offset
                                            && int (w.alignment) >= c.size)
        touched.set (i);
  return touched;
}

/* The accesses on the only way into the loop, since the last call.  */
std::vector<witness>
cell_finder::witnesses_before () const
{
  std::vector<basic_block> sources;
  for (edge e : m_loop->header->preds)
    if (!flow_bb_inside_loop_p (m_loop, e->src))
      sources.push_back (e->src);
  std::vector<witness> seen;
  reg_set changed;
  int budget = max_look_back;
  for (basic_block bb = sources.size () == 1 ? sources[0] : nullptr;
       bb && bb->index != ENTRY_BLOCK && --budget > 0;
       bb = single_pred_p (bb) ? single_pred (bb) : nullptr)
    {
      std::vector<rtx_insn *> insns = nondebug_insns_of (bb);
      for (auto insn = insns.rbegin (); insn != insns.rend (); ++insn)
        {
          effects does (*insn);
          if (does.is_call || does.is_barrier || does.is_volatile
              || --budget <= 0)
            return seen;
          changed.add (does.defs);
          add_witnesses (*insn, does, changed, seen);
        }
    }
  return seen;
}

/* Whether WHAT is within a variable or the frame.  */
bool
cell_finder::cannot_fault (const cell &what) const
{
  const auto &terms = m_found.groups[what.group].terms ();
  if (terms.size () != 1 || terms.begin ()->second != 1)
    return false;
  rtx base = m_found.leaves.leaf_of (terms.begin ()->first[0]);
  if (SYMBOL_REF_P (base))
    {
      tree decl = SYMBOL_REF_DECL (base);
      if (STRICT_ALIGNMENT
          && (!decl || int (DECL_ALIGN_UNIT (decl)) < what.size))
        return false;
    }
  else if (base != frame_pointer_rtx)
    return false;
  return !may_trap_or_fault_p (gen_rtx_MEM (
      GET_MODE (what.mem), plus_constant (Pmode, base, what.offset)));
}

/* Whether WHAT can be loaded where the accesses SEEN are certain: it is
   aligned, and lies between two of them that have no whole page between.
   Failing that, with NEIGHBOUR, name one whose page it may share.  */
bool
cell_finder::is_safe (const cell &what, const std::vector<witness> &seen,
                      std::optional<int64_t> *neighbour) const
{
  if (cannot_fault (what))
    return true;
  bool aligned = false, below = false, above = false;
  std::optional<int64_t> nearest;
  for (const witness &w : seen)
    {
      int64_t gap = w.offset - what.offset;
      if (w.group != what.group || std::abs (gap) > page_size / 2 - 16)
        continue;
      aligned |= int (w.alignment) >= what.size && gap % what.size == 0;
      below |= gap <= 0;
      above |= gap + w.size >= what.size;
      if (!nearest || std::abs (gap) < std::abs (*nearest - what.offset))
        nearest = w.offset;
    }
  if (STRICT_ALIGNMENT && !aligned)
    return false;
  if (below && above)
    return true;
  if (!neighbour || !nearest
      || std::abs (*nearest - what.offset) > page_size / 8)
    return false;
  *neighbour = nearest;
  return true;
}

loadable_cells
cell_finder::loadable (approach way, const std::vector<witness> &seen) const
{
  loadable_cells result = { way };
  for_each_cell (m_found.eligible, [&] (int index) {
    std::optional<int64_t> neighbour;
    result.cells[index] = is_safe (m_found.cells[index], seen, &neighbour);
    if (neighbour)
      result.neighbours[index] = *neighbour;
  });
  return result;
}

/* The cells that every iteration accesses after its last call, if another
   iteration follows.  */
cell_set
cell_finder::touched_each_time ()
{
  /* A block that has not been reached yet vouches for nothing.  */
  std::map<int, cell_set> ends;
  auto arriving = [&] (basic_block bb) {
    cell_set common = ~cell_set ();
    for (edge e : bb->preds)
      if (flow_bb_inside_loop_p (m_loop, e->src))
        common &= ends[e->src->index];
    return common;
  };
  for (basic_block bb : m_found.blocks)
    {
      cell_set now = arriving (bb);
      for (auto [i, end] = m_spans[bb->index]; i < end; i++)
        if (const site &access = m_found.sites[i]; !access.mem)
          now.reset ();
        else if (access.cell >= 0)
          now.set (access.cell);
      ends[bb->index] = now;
    }
  return arriving (m_loop->header);
}

void
cell_finder::check_faults ()
{
  /* The cells that are accessed on every path, before any call.  This
     grows from nothing, since an inner loop may never end.  */
  std::map<int, cell_set> starts, after_call;
  for (edge e : m_loops.exits (m_loop))
    starts[e->dest->index] = touched_in (e->dest);
  for (int pass = 0; pass < 2; pass++)
    for (auto bb = m_found.blocks.rbegin (); bb != m_found.blocks.rend ();
         ++bb)
      {
        cell_set now = ~cell_set ();
        for (edge e : (*bb)->succs)
          now &= starts[e->dest->index];
        for (auto [first, i] = m_spans[(*bb)->index]; i-- > first;)
          if (const site &access = m_found.sites[i]; !access.mem)
            after_call[i] = std::exchange (now, {});
          else if (access.cell >= 0)
            now.set (access.cell);
        starts[(*bb)->index] = now;
      }

  cell_set at_head = starts[m_loop->header->index];
  std::vector<witness> seen = witnesses (at_head);
  for (const witness &w : witnesses_before ())
    seen.push_back (w);
  loadable_cells direct = loadable (approach::direct, seen);
  /* A call may free the object.  */
  for (const auto &[i, certain] : after_call)
    if (m_found.sites[i].stores)
      {
        seen = witnesses (certain);
        for_each_cell (direct.cells, [&] (int index) {
          direct.cells[index] = is_safe (m_found.cells[index], seen, nullptr);
        });
      }

  m_found.approaches = { direct };
  if (m_found.can_copy && m_found.has_calls)
    m_found.approaches.push_back (
        loadable (approach::detour, witnesses (at_head)));
  if (m_found.can_copy)
    m_found.approaches.push_back (loadable (
        approach::peeled, witnesses (at_head | touched_each_time ())));
  cell_set safe;
  for (const loadable_cells &way : m_found.approaches)
    safe |= way.cells;
  m_found.risky = m_found.eligible & ~safe;
  m_found.eligible = safe;
}

void
cell_finder::run ()
{
  m_found.blocks = m_loops.blocks (m_loop);
  m_found.entries = m_loops.entries (m_loop);
  if ((m_found.refusal = collect_sites ()))
    return;
  m_found.iterations = frequency (m_loop->header);
  if (std::none_of (m_found.sites.begin (), m_found.sites.end (),
                    [] (const site &access) { return access.mem; }))
    return;

  m_found.bounds.emplace (m_loops, m_loop, m_found.leaves);
  for (site &access : m_found.sites)
    if (access.mem)
      assign_cell (access);
  if (m_found.cells.empty ())
    return;
  check_faults ();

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
  find_dirt ();
  find_overlaps ();
}

} // namespace

void
find_cells (const loop_scope &loops, class loop *loop, loop_cells &found)
{
  cell_finder (loops, loop, found).run ();
}

bool
redirect_access (rtx_insn *insn, rtx mem, const cell &what, rtx reg,
                 bool trial)
{
  if (!is_real (insn) || multiple_sets (insn))
    return false;
  /* As a move, this would pass for one of a call's results, and the reload
     after the call would overwrite it.  */
  if (rtx set = single_set (insn);
      set && REG_P (SET_SRC (set)) && HARD_REGISTER_P (SET_SRC (set)))
    return false;
  change_group changes;
  subrtx_ptr_iterator::array_type array;
  std::vector<rtx *> places;
  FOR_EACH_SUBRTX_PTR (iter, array, &PATTERN (insn), NONCONST)
    if (rtx x = **iter; x && MEM_P (x))
      {
        if (!rtx_equal_p (x, mem))
          return false;
        places.push_back (*iter);
      }
    else if (x
             && (GET_CODE (x) == UNSPEC || GET_CODE (x) == COND_EXEC
                 || GET_CODE (x) == ZERO_EXTRACT
                 || GET_CODE (x) == STRICT_LOW_PART))
      return false;
  if (what.extension)
    places = { &SET_SRC (single_set (insn)) };
  for (rtx *place : places)
    changes.replace (insn, place, reg);
  if (!changes.valid ())
    return false;
  if (!trial)
    changes.commit ();
  return true;
}

} // namespace tailor::motion
