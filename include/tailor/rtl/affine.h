/* The one domain of symbolic values: a polynomial in unknowns, and a range
   above it.  Values are exact modulo the size of their mode.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

#include "tailor/core/polynomial.h"

namespace tailor
{

/* FORM, plus something from 0 to SPREAD.  */
struct affine_value
{
  polynomial form;
  int64_t spread = 0;
};

/* Gives the value of a register, a MEM or a symbol, if that is known.  */
using leaf_reader = std::function<std::optional<affine_value> (rtx)>;

/* Whether values of MODE can be followed.  */
bool is_affine_mode (machine_mode mode);

/* The value of X, if it has one in this domain.  */
std::optional<affine_value> evaluate_affine (rtx x, const leaf_reader &read);

/* The least value that covers both A and B, if there is one.  */
std::optional<affine_value> hull (const affine_value &a,
                                  const affine_value &b);

/* BASE + STEP times the iteration number, where BASE is made of values that
   are at hand on entry to the loop.  */
struct linear_value
{
  polynomial base;
  int64_t step;
};

/* Numbers the unknowns, some of which stand for registers and symbols.  */
class leaf_table
{
public:
  /* The unknown that stands for X, a register or a symbol.  */
  polynomial leaf (rtx x);

  /* The register or symbol that unknown ID stands for, or null.  */
  rtx
  leaf_of (int id) const
  {
    return m_leaves[id];
  }

  /* Whether VALUE is made of leaves.  */
  bool
  is_at_hand (const polynomial &value) const
  {
    return !value.mentions ([this] (int id) { return !leaf_of (id); });
  }

  /* Emit code to compute VALUE, which is made of leaves, in MODE.  Return a
     register or a constant, which the caller must not change.  */
  rtx emit (const polynomial &value, machine_mode mode) const;

protected:
  std::vector<rtx> m_leaves;

private:
  std::map<unsigned, int> m_registers;
  std::map<std::string_view, int> m_symbols;
};

/* VALUE with its coefficients sign-extended from MODE.  */
polynomial wrap (const polynomial &value, machine_mode mode);

/* Emit code for A CODE B, and return a register or constant that holds it.  */
rtx emit_operation (rtx_code code, machine_mode mode, rtx a, rtx b);

/* For an address such as (post_inc R) in a MEM of MODE, the new value of R;
   otherwise null.  */
rtx auto_increment (rtx address, machine_mode mode);

/* The constant, or the address in the frame, that INSN gives to a register, or
   null.  */
rtx constant_result (const rtx_insn *insn);

} // namespace tailor
