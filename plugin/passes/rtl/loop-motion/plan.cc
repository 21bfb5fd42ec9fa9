/* Choosing which cells of a loop to keep in registers, and how to guard them.

   Tests are shared between cells, so no cell has a price of its own.  The
   search starts with every cell and gives up one cell, one group, or the
   deferring of their stores, for as long as that helps.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "cells.h"
#include "tailor/cost/prices.h"

namespace tailor::motion
{

namespace
{

/* The insns of each kind of test.  */
constexpr double compare_cost = 2;
constexpr double site_test_cost = 3.5, range_test_cost = 4, trip_test_cost = 4;
/* The part of the loop's time that a plan must save.  */
constexpr double least_share = 0.03, least_share_with_copy = 0.1;
/* GCC guesses that loops are short, but one with a count seldom is.  */
constexpr double counted_trips = 24;
/* One that needs tests in place often runs only once or twice.  */
constexpr double uncounted_entry_weight = 2;
/* The price of a plan that breaks a rule, for each breach.  */
constexpr double forbidden = 1e12;

constexpr int max_copied_length = 100;
constexpr int max_checks = 12;
constexpr size_t max_candidates = 16;
/* Left for the temporaries of tests, and for scheduling.  */
constexpr int spare_registers = 3;

/* Whether code can be emitted to compute address X.  */
bool
computable (const_rtx x)
{
  if (GET_CODE (x) == PLUS || GET_CODE (x) == MULT || GET_CODE (x) == ASHIFT)
    return computable (XEXP (x, 0)) && computable (XEXP (x, 1));
  return CONST_INT_P (x) || (REG_P (x) && GET_MODE (x) == Pmode);
}

class planner
{
public:
  /* With BOUNDS, tests may be made before the loop.  THROUGH_CELLS says that
     those rely on the values of cells, which no repair may then change.  */
  planner (const loop_cells &found, const loadable_cells &loadable,
           const loop_bounds *bounds, bool through_cells);

  plan search (cell_set kept, cell_set deferred) const;

private:
  struct account
  {
    double cycles = 0, on_entry = 0;
    int growth = 0, breaches = 0;
    /* Some access is tested in place.  */
    bool hedged = false;
    register_counts registers = {};
  };

  plan price (cell_set kept, cell_set deferred, bool in_full) const;
  void guard (size_t index, plan &p, account &cost,
              std::set<std::tuple<int, int, int64_t>> &tests,
              bool in_full) const;
  double flush_cost (plan &p, const cell_set &cells, const dirt &state,
                     account &cost) const;
  void charge_registers (const plan &p, account &cost) const;

  const loop_cells &m_found;
  const loadable_cells &m_loadable;
  const loop_bounds *m_bounds;
  bool m_through_cells;
  /* For each site, its range if that can be tested before the loop, and a
     number that it shares with the sites on the same pointer.  */
  std::vector<std::optional<swept_range>> m_ranges;
  std::vector<int> m_pointers;
  std::vector<cell_set> m_groups;
  register_counts m_available = available_registers ();
  int m_scratch = 0;
};

planner::planner (const loop_cells &found, const loadable_cells &loadable,
                  const loop_bounds *bounds, bool through_cells)
    : m_found (found), m_loadable (loadable), m_bounds (bounds),
      m_through_cells (through_cells), m_groups (found.groups.size ())
{
  for (size_t i = 0; i < found.cells.size (); i++)
    m_groups[found.cells[i].group].set (i);
  std::vector<polynomial> forms;
  for (const site &access : found.sites)
    {
      auto range = bounds && access.size
                       ? bounds->range (access.insn, access.mem)
                       : std::nullopt;
      if (range && range->step != 0 && !bounds->trips ())
        range.reset ();
      m_ranges.push_back (range);
      forms.push_back (range ? range->form : polynomial ());
      m_pointers.push_back (boost::find (forms, forms.back ())
                            - forms.begin ());
    }
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; regno++)
    m_scratch += TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], regno)
                 && !fixed_regs[regno]
                 && crtl->abi->clobbers_full_reg_p (regno);
}

/* The cycles to store CELLS, which are in STATE.  */
double
planner::flush_cost (plan &p, const cell_set &cells, const dirt &state,
                     account &cost) const
{
  cell_set unsure = cells & ~state.surely;
  p.compared |= unsure;
  cost.growth += cells.count () + 2 * unsure.count ();
  return cells.count () + compare_cost * unsure.count ();
}

/* Protect the cells of P from site INDEX.  TESTS holds those to be made before
   the loop.  */
void
planner::guard (size_t index, plan &p, account &cost,
                std::set<std::tuple<int, int, int64_t>> &tests,
                bool in_full) const
{
  const site &access = m_found.sites[index];
  cell_set dirty = p.deferred & access.before.maybe;
  cell_set reload;
  bool leaves
      = !access.mem && access.stores && m_loadable.way != approach::direct;
  if (access.stores && !leaves)
    reload = (access.aliases & p.kept) | (access.overlaps & p.deferred);
  cell_set threatened = reload | (access.aliases & dirty);
  if (threatened.none () && !leaves)
    return;

  if (const auto &range = m_ranges[index])
    {
      for_each_cell (threatened, [&] (int i) {
        const cell &what = m_found.cells[i];
        tests.insert ({ what.group, m_pointers[index], range->step });
        /* Such a test would always fail.  */
        cost.breaches += range->form == m_found.groups[what.group]
                         && range->low < what.offset + what.size
                         && what.offset < range->high + *access.size;
        if (in_full)
          p.checks.separate (
              { { m_found.groups[what.group] + what.offset, 0 }, what.size },
              { { range->form + range->low, range->step },
                int (range->high - range->low) + *access.size });
      });
      if (range->step != 0 && !p.trips)
        p.trips = m_bounds->trips ();
      return;
    }

  if (access.pinned || (access.cell >= 0 && p.kept[access.cell])
      || (m_through_cells && reload.any ()))
    cost.breaches += threatened.count ();
  cell_set flush = threatened & dirty;
  double always = flush_cost (p, flush, access.before, cost) + reload.count ();
  cost.growth += reload.count ();

  int groups = boost::count_if (m_groups, [&] (const cell_set &group) {
    return (group & threatened).any ();
  });
  /* An insn with two MEMs has two sites, whose tests could not nest.  */
  bool alone = (index == 0 || m_found.sites[index - 1].insn != access.insn)
               && (index + 1 == m_found.sites.size ()
                   || m_found.sites[index + 1].insn != access.insn);
  cost.breaches += alone ? 0 : threatened.count ();
  bool tested = access.size && groups * site_test_cost < always
                && access.frequency > m_found.entries
                && ADDR_SPACE_GENERIC_P (MEM_ADDR_SPACE (access.mem))
                && computable (XEXP (access.mem, 0));
  if (tested)
    {
      cost.growth += 5 * groups + 2;
      cost.hedged = true;
      cost.on_entry += groups;
      cost.registers[int_file] += groups;
    }
  cost.cycles
      += access.frequency * (tested ? groups * site_test_cost : always);
  if (in_full)
    p.repairs.push_back ({ &access, flush, reload, tested });
}

void
planner::charge_registers (const plan &p, account &cost) const
{
  for_each_cell (p.kept, [&] (int i) {
    machine_mode mode = GET_MODE (m_found.cells[i].mem);
    cost.registers[file_of (mode)]
        += registers_for (mode) * (1 + p.compared[i]);
    cost.on_entry += p.compared[i];
    if (p.compared[i]
        && (!SCALAR_INT_MODE_P (mode)
            || m_found.cells[i].size > UNITS_PER_WORD))
      cost.breaches++;
  });
  for (register_file file : register_files)
    if (cost.registers[file] > 0)
      cost.breaches
          += std::max (0, m_found.pressure[file] + cost.registers[file]
                              + spare_registers - m_available[file]);
  /* Each register past the scratch ones must be saved and restored.  */
  int saved = std::clamp (m_found.pressure[int_file] + cost.registers[int_file]
                              + 1 - m_scratch,
                          0, cost.registers[int_file]);
  cost.cycles += 2 * saved;
  cost.growth += 2 * saved;
}

/* The plan for these cells.  Only IN_FULL can it be applied.  */
plan
planner::price (cell_set kept, cell_set deferred, bool in_full) const
{
  plan p;
  p.loadable = &m_loadable;
  p.kept = kept;
  p.deferred = deferred & kept;
  account cost;
  std::set<std::pair<int, int64_t>> pages;
  for_each_cell (kept, [&] (int i) {
    const cell &what = m_found.cells[i];
    bool narrow = what.size < 4 && !what.extension;
    cost.cycles
        -= what.loads * (tuned ().load_cost - narrow * tuned ().extension_cost)
           + p.deferred[i] * (what.stores + what.branching);
    cost.on_entry++;
    cost.growth
        += 1 - (p.deferred[i] || !m_found.written[i] ? what.accesses : 0);
    if (m_loadable.neighbours.count (i))
      {
        p.paged.set (i);
        pages.insert ({ what.group, m_loadable.neighbours.at (i) });
        cost.breaches += !m_bounds;
      }
  });
  /* What runs in a copy of the loop gains nothing.  */
  bool copies = m_loadable.way != approach::direct,
       peels = m_loadable.way == approach::peeled;
  if (copies)
    {
      cost.cycles *= 1
                     - (peels * m_found.entries + m_found.calls / 2)
                           / m_found.iterations;
      cost.growth += peels ? m_found.length : m_found.length / 2;
    }
  std::set<std::tuple<int, int, int64_t>> tests;
  for (size_t i = 0; i < m_found.sites.size (); i++)
    guard (i, p, cost, tests, in_full);
  double on_exit = 0;
  for (const loop_exit &exit : m_found.exits)
    on_exit
        += exit.frequency
           * flush_cost (p, p.deferred & exit.before.maybe, exit.before, cost);
  charge_registers (p, cost);

  double testing = (tests.size () + pages.size ()) * range_test_cost
                   + (p.trips ? trip_test_cost : 0);
  if (testing > 0)
    cost.growth += testing + m_found.length;
  cost.breaches += std::max (0, int (tests.size ()) - max_checks);
  bool likely_long = p.trips && !p.trips->distance.constant_p ()
                     && profile_status_for_fn (cfun) != PROFILE_READ;
  double scale = likely_long ? std::max (
                     counted_trips * m_found.entries / m_found.iterations, 1.0)
                             : 1;
  double entries
      = m_found.entries
        * (cost.hedged && !likely_long ? uncounted_entry_weight : 1);
  p.gain = -cost.cycles * scale
           - (entries + copies * m_found.calls * scale)
                 * (cost.on_entry + testing)
           - on_exit;
  p.worth = p.gain - std::max (cost.growth, 0) * growth_price (entries)
            - (testing > 0 || copies ? least_share_with_copy : least_share)
                  * m_found.cycles * scale
            - cost.breaches * forbidden;
  return p;
}

plan
planner::search (cell_set kept, cell_set deferred) const
{
  plan best = price (kept, deferred, false);
  for (bool improved = true; std::exchange (improved, false);)
    {
      kept = best.kept;
      deferred = best.deferred;
      auto consider = [&] (const cell_set &fewer, const cell_set &sooner) {
        if (fewer.none () || (fewer == kept && sooner == deferred))
          return;
        if (plan next = price (fewer, sooner, false); next.worth > best.worth)
          {
            best = std::move (next);
            improved = true;
          }
      };
      auto give_up = [&] (const cell_set &cells) {
        consider (kept & ~cells, deferred & ~cells);
        consider (kept, deferred & ~cells);
      };
      for_each_cell (kept, [&] (int i) { give_up (cell_set ().set (i)); });
      for (const cell_set &group : m_groups)
        if ((group & kept).count () > 1)
          give_up (group);
      give_up (best.paged);
    }
  return best.worth > 0 ? price (best.kept, best.deferred, true) : best;
}

/* The busiest of the eligible cells.  */
cell_set
candidates (const loop_cells &found)
{
  std::vector<int> order;
  for_each_cell (found.eligible, [&] (int i) { order.push_back (i); });
  auto uses
      = [&] (int i) { return found.cells[i].loads + found.cells[i].stores; };
  boost::stable_sort (order,
                      [&] (int a, int b) { return uses (a) > uses (b); });
  cell_set chosen;
  for (size_t i = 0; i < std::min (order.size (), max_candidates); i++)
    chosen.set (order[i]);
  return chosen;
}

/* The best plan that follows pointers and counts that are in cells.  That
   holds only if all of those cells are kept, so repeat until none is given up.
 */
plan
plan_through_cells (const loop_scope &loops, class loop *loop,
                    loop_cells &found, const loadable_cells &loadable,
                    cell_set kept)
{
  for (;;)
    {
      loop_bounds::stand_ins memory;
      for (const site &access : found.sites)
        if (access.cell >= 0 && kept[access.cell]
            && !found.cells[access.cell].extension)
          memory[INSN_UID (access.insn)] = found.cells[access.cell].reg;
      loop_bounds bounds (loops, loop, found.leaves, memory);
      plan p = planner (found, loadable, &bounds, true)
                   .search (kept, found.written);
      if (p.worth <= 0 || p.kept == kept)
        return p;
      kept = p.kept;
    }
}

} // namespace

std::optional<plan>
choose_plan (const loop_scope &loops, class loop *loop, loop_cells &found)
{
  cell_set busiest = candidates (found);
  for_each_cell (busiest, [&] (int i) {
    cell &what = found.cells[i];
    what.reg
        = gen_reg_rtx (GET_MODE (what.extension ? what.extension : what.mem));
    REG_POINTER (what.reg) = !what.extension && MEM_POINTER (what.mem);
  });

  std::optional<plan> best;
  auto offer = [&] (plan p) {
    if (p.worth > (best ? best->worth : 0))
      best = std::move (p);
  };
  bool can_copy = found.can_copy && found.length <= max_copied_length;
  for (const loadable_cells &loadable : found.approaches)
    {
      cell_set all = busiest & loadable.cells;
      bool direct = loadable.way == approach::direct;
      if (all.none () || (!direct && !can_copy))
        continue;
      auto search = [&] (const loop_bounds *bounds) {
        planner way (found, loadable, bounds, false);
        offer (way.search (all, {}));
        if ((all & found.written).any ())
          offer (way.search (all, found.written));
      };
      search (nullptr);
      if (can_copy)
        search (&*found.bounds);
      if (can_copy && !(direct && found.has_calls))
        offer (plan_through_cells (loops, loop, found, loadable, all));
    }
  return best;
}

} // namespace tailor::motion
