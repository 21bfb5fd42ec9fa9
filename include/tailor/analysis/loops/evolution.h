/* Induction variables on RTL: the value of each integer register, as a
   polynomial in the iteration numbers of the loops around it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/loops/loops.h"
#include "tailor/rtl/affine.h"

namespace tailor
{

/* Whatever is not exactly a polynomial becomes an unknown of its own.  */
class evolution : public leaf_table
{
public:
  /* What is known of what an inner loop leaves in the registers that it sets:
     nothing; what follows from the equality that ends it; or also what follows
     from its trip count, supposing that nothing wraps.  */
  enum class past_exits
  {
    unknown,
    proved,
    supposed
  };

  /* Analyse ROOT, which is a loop or the whole function.  */
  evolution (const loop_scope &loops, class loop *root,
             past_exits past = past_exits::unknown);

  /* The value of X, whose registers INSN reads.  */
  std::optional<polynomial> value (const rtx_insn *insn, rtx x);

  /* The address that MEM, a part of INSN, accesses.  */
  std::optional<polynomial> address (const rtx_insn *insn, rtx mem);

  /* The value that INSN gives to register REGNO.  */
  std::optional<polynomial> result (const rtx_insn *insn, unsigned regno);

  /* The value of REGNO at the end of BB, if the root is a loop.  */
  std::optional<polynomial> at_end (const_basic_block bb, unsigned regno);

  /* The unknown that counts LOOP's iterations from 0.  */
  int counter (const class loop *loop);

  /* Whether VALUE may change while LOOP runs.  */
  bool varies_in (const polynomial &value, const class loop *loop) const;

  /* Whether VALUE changes only with the iteration number while LOOP runs.  */
  bool counts_in (const polynomial &value, const class loop *loop);

  /* Whether VALUE takes the same course in each iteration of LOOP, as it
     changes only with the iteration numbers of the loops within.  */
  bool is_same_in_each_run (const polynomial &value,
                            const class loop *loop) const;

  /* VALUE, if it moves by a small constant in each iteration of the root.  */
  std::optional<linear_value> linear (const std::optional<polynomial> &value);

  /* The variable that ADDRESS is in, if it is a symbol plus nothing but
     constants and multiples of iteration numbers.  */
  tree object (const polynomial &address) const;

private:
  using state = std::map<unsigned, polynomial>;

  struct unknown
  {
    /* The innermost loop in which it changes, or null.  */
    const class loop *loop = nullptr;
    /* For a register at the head of LOOP: which, and its value on entry.  */
    unsigned regno = 0;
    std::optional<polynomial> entry, resolved;
    /* For what a loop leaves in a register: its exit, and the value there.  */
    edge exit = nullptr;
    polynomial last;
  };

  polynomial fresh (const class loop *loop);
  state leave (edge exit, state values);
  state merge (basic_block bb, bool back_edges);
  state enter (basic_block bb);
  void step (rtx_insn *insn, state &values);
  std::optional<polynomial> evaluate (rtx x, const state &inputs,
                                      bool resolved);
  const unknown &about (int id) const;
  bool is_counter (int id) const;
  polynomial resolve (const polynomial &value);
  polynomial resolve (int id);
  polynomial resolve_last (int id);

  class loop *m_root;
  past_exits m_past;
  /* By number, up to the last that is no leaf.  */
  std::vector<unknown> m_unknowns;
  std::map<const class loop *, int> m_counters;
  /* By loop number: the registers set in it, and their values as it
     repeats.  */
  std::map<int, std::set<unsigned>> m_changed;
  std::map<int, state> m_repeated;
  /* By block, and by insn.  */
  std::map<int, state> m_block_ends, m_inputs, m_outputs;
};

} // namespace tailor
