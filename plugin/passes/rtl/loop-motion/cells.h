/* What the parts of "loop-motion" share: the memory that a loop touches, and a
   plan to keep some of it in registers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/loops/loop-bounds.h"
#include "tailor/rtl/overlap-checks.h"
#include "tailor/cost/resources.h"

namespace tailor::motion
{

constexpr int max_cells = 64;
using cell_set = std::bitset<max_cells>;

/* No target protects memory in smaller pieces.  */
constexpr int64_t page_size = 4096;

/* Call VISIT with the number of each member of CELLS.  */
template <typename Visit>
void
for_each_cell (const cell_set &cells, Visit visit)
{
  for (uint64_t rest = cells.to_ullong (); rest; rest &= rest - 1)
    visit (ctz_hwi (rest));
}

/* Bytes at one address throughout the loop, always accessed in one mode.  */
struct cell
{
  /* The address is that of the group plus OFFSET.  */
  int group;
  int64_t offset;
  int size;
  rtx mem;
  /* How often it is loaded and stored, for each call of the function.  */
  double loads = 0, stores = 0;
  /* The cycles lost in branches that are needed only to skip its stores.  */
  double branching = 0;
  int accesses = 0;
  /* The extension that every access applies, if there is one.  */
  rtx extension = NULL_RTX;
  /* The register that stands for it.  */
  rtx reg = NULL_RTX;
};

/* The cells that have been stored to since the loop's entry or last call.  */
struct dirt
{
  bool
  operator== (const dirt &other) const
  {
    return surely == other.surely && maybe == other.maybe;
  }

  cell_set surely, maybe;
};

/* A call, or an insn's use of one MEM.  */
struct site
{
  rtx_insn *insn;
  /* Null for a call.  */
  rtx mem;
  bool loads, stores;
  double frequency;
  std::optional<int> size = {};
  /* The cell that it accesses, if that is not negative.  */
  int cell = -1;
  /* Condition codes are live, so nothing can be put next to it.  */
  bool pinned = false;
  dirt before = {};
  /* The cells that it may overlap; and of those, the ones whose values it may
     read or change, given their types.  */
  cell_set overlaps = {}, aliases = {};
};

struct loop_exit
{
  basic_block from;
  double frequency;
  dirt before;
};

/* Where cells are first loaded, and what becomes of them at a call.  */
enum class approach
{
  /* Before the loop, and again after each call.  */
  direct,
  /* A call finishes its iteration in a copy of the loop, which then enters the
     loop afresh.  */
  detour,
  /* The same, and the first iteration runs in the copy too.  */
  peeled
};

/* The cells that one approach can load without a fault.  */
struct loadable_cells
{
  approach way;
  cell_set cells = {};
  /* Some only if they share a page with a certain offset in their group.  */
  std::map<int, int64_t> neighbours = {};
};

struct loop_cells
{
  /* Why nothing can be kept in registers, or null.  */
  const char *refusal = nullptr;
  std::vector<basic_block> blocks;
  /* For each call of the function.  Only calls that may write are counted. */
  double entries = 0, iterations = 0, calls = 0, cycles = 0;
  int length = 0;
  bool has_calls = false, can_copy = true;
  register_counts pressure = {};

  leaf_table leaves;
  std::optional<loop_bounds> bounds;
  /* The base addresses of cells.  */
  std::vector<polynomial> groups;
  std::vector<cell> cells;
  /* The cells that can be kept, that are stored to, and that cannot be kept
     only because an early load might fault.  */
  cell_set eligible, written, risky;
  std::vector<loadable_cells> approaches;
  std::vector<site> sites;
  /* The first site of each block, and the end of its sites.  */
  std::map<int, std::pair<int, int>> spans;
  std::vector<loop_exit> exits;
};

/* Describe LOOP in FOUND.  */
void find_cells (const loop_scope &loops, class loop *loop, loop_cells &found);

/* Steps of find_cells.  The first fills in the approaches, and the others what
   holds at each site and exit.  */
void check_faults (const loop_scope &loops, class loop *loop,
                   loop_cells &found);
void find_dirt (const loop_scope &loops, class loop *loop, loop_cells &found);
void find_overlaps (const loop_scope &loops, class loop *loop,
                    loop_cells &found);

/* Make INSN use REG for cell WHAT, if the target allows.  With TRIAL, only
   say whether it does.  */
bool redirect_access (rtx_insn *insn, rtx mem, const cell &what, rtx reg,
                      bool trial);

/* Around a site, store the cells FLUSH and then load RELOAD again.  */
struct repair
{
  const site *where;
  cell_set flush, reload;
  /* Only if the site's address turns out to be near them.  */
  bool tested;
};

struct plan
{
  const loadable_cells *loadable;
  /* The cells in registers.  Stores to those in DEFERRED wait for an exit or a
     repair; others still go to memory at once.  */
  cell_set kept, deferred;
  /* Deferred cells that some flush must first compare with their old value. */
  cell_set compared;
  std::vector<repair> repairs;

  /* Tests before the loop.  If one fails, a copy of the old loop runs.  */
  overlap_checks checks;
  std::optional<trip_bound> trips;
  cell_set paged;

  /* Cycles saved for each call; and less the price of growth.  */
  double gain = 0, worth = 0;

  bool
  versioned () const
  {
    return checks.size () > 0 || paged.any ();
  }
};

/* The best plan for LOOP, which FOUND describes, if any pays.  */
std::optional<plan> choose_plan (const loop_scope &loops, class loop *loop,
                                 loop_cells &found);

void apply_plan (const loop_cells &found, const plan &chosen);

} // namespace tailor::motion
