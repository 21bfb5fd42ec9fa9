/* Choosing registers so that successive fields differ by little.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/core/narrow-machine.h"

namespace tailor
{

/* A register for each node, and for each insn whether its first two fields
   change places.  */
struct numbering
{
  std::vector<int> regs;
  std::vector<bool> swapped;
};

struct numbering_problem
{
  struct node
  {
    int reg;
    /* The set of registers that it may have, REG among them.  */
    uint32_t allowed;
    /* The nodes that it may not share one with.  */
    std::vector<int> conflicts = {};
  };
  struct insn
  {
    /* Nodes, in the order of access.  For renumber, none has a reserved
       register.  */
    std::vector<int> fields;
    float weight = 1;
    bool commutes = false;
    /* It costs WEIGHT, but vanishes if its two fields are the same.  */
    bool is_copy = false;
  };
  /* It costs WEIGHT to give A and B one register.  */
  struct aversion
  {
    int a, b;
    float weight;
  };
  /* The insns from FIRST to before END, which run one after another.  */
  struct segment
  {
    int first, end;
  };
  /* A way from one segment into another, on which last_reg is kept.  */
  struct flow
  {
    int from, to;
    float weight;
  };

  std::vector<node> nodes;
  std::vector<insn> insns;
  std::vector<aversion> aversions;
  /* Only the search for speed reads these.  Segments cover all the insns.  */
  std::vector<segment> segments;
  std::vector<flow> flows;

  numbering original () const;
  /* The weight of the out-of-range differences, the copies that remain and
     the aversions that are crossed.  */
  double cost (const difference_code &code, const numbering &choice) const;
  /* The same without the differences.  */
  double sharing_cost (const numbering &choice) const;
};

struct numbering_schemes
{
  /* Exchange two registers, throughout or in webs that meet.  */
  bool remap = true;
  /* Give a node the free register that costs least.  */
  bool select = true;
  /* Give the two ends of a copy one register.  */
  bool coalesce = true;
  /* Swap commutative operands.  */
  bool swap = true;
};

/* A numbering that costs no more than the original.  The work is SWEEPS
   visits to each node, and the result depends on the arguments alone.  */
numbering renumber (const numbering_problem &problem,
                    const difference_code &code, numbering_schemes schemes,
                    int sweeps);

/* About how often repairs run under CHOICE, those after calls and at joins
   included.  */
double repairs_run (const numbering_problem &problem,
                    const difference_code &code, const numbering &choice);

/* Like renumber, but the cost is repairs_run plus the cost of sharing.  Here
   fields may have reserved registers, and nodes may move into and out of them.
   CODE must have every register that a node in a field may take.  */
numbering renumber_for_speed (const numbering_problem &problem,
                              const difference_code &code,
                              numbering_schemes schemes, int sweeps);

/* A mode, a numbering for it, and that cost without and with the numbering. */
struct moded_numbering
{
  field_mode mode;
  numbering choice;
  double before, after;
};

/* The cheapest that renumber_for_speed finds in some of the modes of MACHINE.
   No node takes a register that ranks after all those in use.  */
moded_numbering choose_mode (numbering_problem problem,
                             const narrow_machine &machine,
                             numbering_schemes schemes, int sweeps);

} // namespace tailor
