/* promote-memory: keep memory in registers across a loop.

       before                      after
                                      if out..out+n meets *s, goto old loop
                                      lw    $8,4($4)
     L: lbu   $2,0($5)             L: lbu   $2,0($5)
        sb    $2,0($6)                sb    $2,0($6)
        lw    $3,4($4)                addu  $8,$8,$2
        addu  $3,$3,$2                ...
        sw    $3,4($4)                bne   $5,$7,L
        ...                           sw    $8,4($4)

   GCC moves an access out of a loop only if it can prove that nothing there
   touches the same bytes, and that the access cannot fault.  This runs on
   pseudo registers just before GCC's loop passes, which then hoist whatever
   has become invariant.

   A "cell" is memory at one address throughout the loop.  It is kept only if:
   1. the loop holds no asm, no volatile or atomic access and no abnormal edge;
   2. each access that may overlap it is tested, before the loop or in place,
      or has the cell stored before it and loaded after it, as each call does;
   3. each new load is of bytes in a page that the source certainly touches;
   4. each new store is on a path where the source stored to the cell since the
      last call.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "cells.h"
#include "tailor/rtl/cfg.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

using namespace motion;

/* A second round finds the cells that those of the first point to.  */
constexpr int max_rounds = 2;
constexpr unsigned max_depth = 8;

struct choice
{
  std::unique_ptr<loop_cells> found;
  plan chosen;
  place where;
};

double
worth (const std::vector<choice> &choices)
{
  double sum = 0;
  for (const choice &c : choices)
    sum += c.chosen.worth;
  return sum;
}

/* The accesses that keeping CELLS in registers would save.  */
double
traffic (const loop_cells &found, const cell_set &cells)
{
  double cycles = 0;
  for_each_cell (cells, [&] (int i) {
    const cell &what = found.cells[i];
    cycles += std::max (what.loads + what.stores - found.entries - found.calls,
                        0.0);
  });
  return cycles;
}

void
explain (const loop_cells &found, place where)
{
  if (found.refusal)
    missed (where, 0, "loop left alone: %s", found.refusal);
  else if (found.eligible.any ())
    missed (where, traffic (found, found.eligible),
            "locations left in memory: %d; tests, reloads or "
            "registers would cost more than they save",
            int (found.eligible.count ()));
  else if (found.risky.any ())
    missed (where, traffic (found, found.risky),
            "locations left in memory: %d; an early load might fault",
            int (found.risky.count ()));
}

/* The plan for LOOP, or those for the loops within it if they save more.  */
std::vector<choice>
choose (const loop_scope &loops, class loop *loop, bool explains)
{
  std::vector<choice> inner;
  for (class loop *child = loop->inner; child; child = child->next)
    for (choice &c : choose (loops, child, explains))
      inner.push_back (std::move (c));
  if (!loop_outer (loop) || loop_depth (loop) > max_depth
      || !may_grow (loop->header) || frequency (loop->header) < 1)
    return inner;

  auto found = std::make_unique<loop_cells> ();
  find_cells (loops, loop, *found);
  std::optional<plan> chosen;
  if (!found->refusal && found->eligible.any ())
    chosen = choose_plan (loops, loop, *found);
  if (!chosen && explains)
    explain (*found, loops.where (loop));
  if (chosen && chosen->worth > worth (inner))
    {
      inner.clear ();
      inner.push_back (
          { std::move (found), std::move (*chosen), loops.where (loop) });
    }
  return inner;
}

bool
apply (const choice &c)
{
  const plan &p = c.chosen;
  int tested = boost::count_if (p.repairs,
                                [] (const repair &fix) { return fix.tested; });
  if (!approve (
          c.where, p.gain,
          "locations kept in registers: %d, with stores deferred: %d; "
          "range tests: %d, page-tested: %d, tested accesses: %d, "
          "spills around calls or accesses: %d%s",
          int (p.kept.count ()), int (p.deferred.count ()), p.checks.size (),
          int (p.paged.count ()), tested, int (p.repairs.size ()) - tested,
          p.loadable->way == approach::peeled   ? "; first iteration peeled"
          : p.loadable->way == approach::detour ? "; calls take a detour"
                                                : ""))
    return false;
  apply_plan (*c.found, p);
  return true;
}

} // namespace

void
promote_memory ()
{
  for (int round = 0; round < max_rounds && may_move_from_loops (); round++)
    {
      std::vector<choice> choices;
      {
        loop_scope loops;
        choices = choose (loops, current_loops->tree_root, round == 0);
      }
      bool changed = false;
      for (const choice &c : choices)
        changed |= apply (c);
      if (!changed)
        return;
      delete_unreachable_blocks ();
      if (current_loops)
        {
          loops_state_set (LOOPS_NEED_FIXUP);
          calculate_dominance_info (CDI_DOMINATORS);
          fix_loop_structure (nullptr);
          free_dominance_info (CDI_DOMINATORS);
        }
      cleanup_cfg (0);
    }
}

} // namespace tailor
