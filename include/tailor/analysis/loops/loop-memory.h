/* Dependences through memory between the iterations of a loop nest.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/loops/evolution.h"
#include "tailor/analysis/memory/references.h"
#include "tailor/core/distance.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

/* A memory access of operation OP.  */
struct loop_access
{
  int op;
  const rtx_insn *insn;
  memory_access access;
  /* The loops of the nest that are around it, outermost first.  */
  std::vector<class loop *> loops;
  std::optional<affine_access> affine;
  /* The variable, or the dereference of a pointer, that it is part of.  */
  tree base;
};

struct memory_dependence
{
  const loop_access *from, *to;
  distance_class distance;
  /* Nothing is known of where the one lies relative to the other.  */
  bool assumed;

  /* Whether it holds if outer iterations run each operation in their order,
     and then the next.  */
  bool
  keeps_in_step () const
  {
    return !distance.negative
           && (distance.inner_level > 0 || from->op <= to->op);
  }
};

/* Append the accesses of INSN, which is operation OP of the nest NEST, to
   ACCESSES.  */
void collect_accesses (std::vector<loop_access> &accesses, int op,
                       const rtx_insn *insn, class loop *nest,
                       evolution &values);

/* The dependences among ACCESSES of NEST, whose operations are numbered in
   order.  EXTENT describes each of its loops.  */
std::vector<memory_dependence> find_memory_dependences (
    const loop_scope &loops, const class loop *nest,
    const std::vector<loop_access> &accesses,
    const std::function<level_extent (class loop *)> &extent);

} // namespace tailor
