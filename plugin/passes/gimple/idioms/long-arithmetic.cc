/* Arithmetic on integers of two words, without calls and without branches.

        sltu	$2,$5,$7			sltu	$2,$5,$7
        bnez	$2,1f				sltu	$3,$4,$6
        bne	$5,$7,2f	=>		xor	$5,$5,$7
        sltu	$2,$4,$6			movz	$2,$3,$5
        ...

   On a 32-bit core GCC orders two 64-bit values with three branches.  It calls
   its library to divide one by most constants, and to count bits.  This runs
   just before expansion, and does each of those in straight code.

     1. The result is the same for every operand for which it is defined.
     2. All new arithmetic is unsigned, so none can overflow or trap.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/core/reciprocal.h"
#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/trees/builder.h"

namespace tailor
{

namespace
{

constexpr unsigned word_bits = 32, long_bits = 2 * word_bits;

/* The high half of the product of the unsigned VALUE and MULTIPLIER.  */
tree
high_product (block_builder &code, tree value, uint64_t multiplier)
{
  tree type = TREE_TYPE (value), m = build_int_cstu (type, multiplier);
  tree low = code.low_word (value), high = code.high_word (value),
       m_low = code.low_word (m), m_high = code.high_word (m);
  auto plus = [&] (tree sum, tree word) {
    return code.compute (PLUS_EXPR, sum, code.convert (type, word));
  };
  /* None of these sums can carry.  */
  tree carry = code.high_word (code.product (low, m_low));
  tree first = plus (code.product (high, m_low), carry);
  tree second = plus (code.product (low, m_high), code.low_word (first));
  tree top = plus (code.product (high, m_high), code.high_word (first));
  return plus (top, code.high_word (second));
}

/* The unsigned VALUE, which is at most MOST, over DIVISOR.  */
tree
quotient_of (block_builder &code, tree value, uint64_t divisor, uint64_t most)
{
  reciprocal r = reciprocal_of (divisor, most, long_bits);
  value = code.compute (RSHIFT_EXPR, value, r.pre_shift);
  tree high = high_product (code, value, r.multiplier);
  if (r.adds)
    high = code.compute (
        PLUS_EXPR, high,
        code.compute (RSHIFT_EXPR, code.compute (MINUS_EXPR, value, high), 1));
  return code.compute (RSHIFT_EXPR, high, r.post_shift);
}

void
divide (gassign *division)
{
  tree dividend = gimple_assign_rhs1 (division),
       constant = gimple_assign_rhs2 (division);
  if (TREE_CODE (dividend) != SSA_NAME || TREE_CODE (constant) != INTEGER_CST
      || !have_insn_for (MULT, word_mode))
    return;
  bool is_signed = !TYPE_UNSIGNED (TREE_TYPE (dividend));
  uint64_t divisor = wi::abs (wi::to_widest (constant)).to_uhwi ();
  basic_block bb = gimple_bb (division);
  double gain = tuned ().library.long_division * frequency (bb);
  if (pow2_or_zerop (divisor) || !pays (gain, is_signed ? 38 : 26, bb)
      || !approve (gimple_location (division), gain,
                   "divides by a constant with multiplications"))
    return;

  /* A signed division is that of the magnitudes, with a sign put back.  */
  block_builder code (division);
  tree type = integer_type (long_bits);
  tree sign = is_signed ? code.convert (
                  type, code.compute (RSHIFT_EXPR, dividend, long_bits - 1))
                        : build_zero_cst (type);
  auto with_sign = [&] (tree value) {
    return code.compute (MINUS_EXPR, code.compute (BIT_XOR_EXPR, value, sign),
                         sign);
  };
  tree size = with_sign (code.convert (type, dividend));
  tree result = quotient_of (code, size, divisor,
                             is_signed ? HOST_WIDE_INT_MIN : UINT64_MAX);
  if (gimple_assign_rhs_code (division) == TRUNC_MOD_EXPR)
    {
      tree fits = divisor >> word_bits ? type : word_type ();
      tree multiple = code.compute (MULT_EXPR, code.convert (fits, result),
                                    HOST_WIDE_INT (divisor));
      result = code.convert (
          type,
          code.compute (MINUS_EXPR, code.convert (fits, size), multiple));
    }
  else if (tree_int_cst_sgn (constant) < 0)
    sign = code.compute (BIT_NOT_EXPR, sign);
  code.replace (with_sign (result));
}

/* Whether A is less than B.  */
tree
is_less (block_builder &code, tree a, tree b)
{
  bool is_unsigned = TYPE_UNSIGNED (TREE_TYPE (a));
  tree a_high = code.high_word (a, is_unsigned),
       b_high = code.high_word (b, is_unsigned), type = TREE_TYPE (b_high);
  tree a_low = code.low_word (a), b_low = code.low_word (b);
  tree borrow
      = code.convert (word_type (), code.compare (LT_EXPR, a_low, b_low));
  if (CONSTANT_CLASS_P (b)
      && !tree_int_cst_equal (b_high, TYPE_MAX_VALUE (type)))
    return code.compare (
        LT_EXPR, a_high,
        code.convert (
            type, code.compute (PLUS_EXPR, borrow, code.low_word (b_high))));
  tree is_below
      = code.convert (word_type (), code.compare (LT_EXPR, a_high, b_high));
  if (can_conditionally_move_p (word_mode))
    return code.choose (code.compare (EQ_EXPR, a_high, b_high), borrow,
                        is_below);
  a_high = code.low_word (a_high);
  b_high = code.low_word (b_high);
  tree is_tied = code.compare (
      LT_EXPR, code.compute (BIT_XOR_EXPR, a_high, b_high), borrow);
  return code.compute (BIT_IOR_EXPR, is_below,
                       code.convert (word_type (), is_tied));
}

/* A test of a word that is true just if A ORDER B.  */
struct word_test
{
  tree_code code;
  tree value;
};

std::optional<word_test>
order (gimple *statement, tree_code order, tree a, tree b)
{
  if (!flag_if_conversion || !is_double_word (TREE_TYPE (a))
      || CONSTANT_CLASS_P (a)
      || (order != LT_EXPR && order != LE_EXPR && order != GT_EXPR
          && order != GE_EXPR))
    return std::nullopt;
  bool is_reversed = order == GT_EXPR || order == LE_EXPR,
       is_negated = order == LE_EXPR || order == GE_EXPR;
  if (is_reversed && TREE_CODE (b) == INTEGER_CST)
    {
      /* A constant is best on the right: B < A unless A < B + 1.  */
      b = int_const_binop (PLUS_EXPR, b, build_one_cst (TREE_TYPE (b)));
      if (wi::only_sign_bit_p (wi::to_wide (b)) || integer_zerop (b))
        return std::nullopt;
      is_negated = !is_negated;
    }
  else if (is_reversed)
    std::swap (a, b);
  /* With a low word of zero, GCC tests just the high ones.  */
  if ((TREE_CODE (b) == INTEGER_CST && !uint32_t (TREE_INT_CST_LOW (b)))
      || !approve (gimple_location (statement),
                   jump_cost () * frequency (gimple_bb (statement)),
                   "compares two long integers in straight code"))
    return std::nullopt;
  block_builder code (statement);
  return { { is_negated ? EQ_EXPR : NE_EXPR, is_less (code, a, b) } };
}

void
order_value (gassign *statement)
{
  tree_code kind = gimple_assign_rhs_code (statement);
  tree a = gimple_assign_rhs1 (statement), b = gimple_assign_rhs2 (statement);
  bool chooses = kind == MIN_EXPR || kind == MAX_EXPR;
  if (chooses && !can_conditionally_move_p (word_mode))
    return;
  std::optional<word_test> test
      = order (statement, chooses ? LT_EXPR : kind, a, b);
  if (!test)
    return;
  block_builder code (statement);
  tree holds = code.compare (test->code, test->value,
                             build_zero_cst (TREE_TYPE (test->value)));
  if (!chooses)
    return code.replace (holds);
  if (kind == MAX_EXPR)
    std::swap (a, b);
  auto half = [&] (tree yes, tree no) {
    return code.convert (integer_type (long_bits),
                         code.choose (holds, yes, no));
  };
  tree a_low = code.low_word (a), b_low = code.low_word (b),
       a_high = code.high_word (a), b_high = code.high_word (b);
  tree low = half (a_low, b_low), high = half (a_high, b_high);
  code.replace (code.compute (BIT_IOR_EXPR, low,
                              code.compute (LSHIFT_EXPR, high, word_bits)));
}

void
order_branch (gcond *branch)
{
  if (auto test = order (branch, gimple_cond_code (branch),
                         gimple_cond_lhs (branch), gimple_cond_rhs (branch)))
    {
      gimple_cond_set_condition (branch, test->code, test->value,
                                 build_zero_cst (TREE_TYPE (test->value)));
      update_stmt (branch);
    }
}

/* The word whose bytes count the ones in those of WORD.  */
tree
ones_by_byte (block_builder &code, tree word)
{
  auto part = [&] (int shift, HOST_WIDE_INT mask) {
    return code.compute (BIT_AND_EXPR, code.compute (RSHIFT_EXPR, word, shift),
                         mask);
  };
  word = code.compute (MINUS_EXPR, word, part (1, 0x55555555));
  tree even = part (0, 0x33333333);
  word = code.compute (PLUS_EXPR, even, part (2, 0x33333333));
  word = code.compute (PLUS_EXPR, word, code.compute (RSHIFT_EXPR, word, 4));
  return part (0, 0x0f0f0f0f);
}

tree
count_ones (block_builder &code, tree value)
{
  tree sums = ones_by_byte (code, code.low_word (value));
  if (is_double_word (TREE_TYPE (value)))
    sums = code.compute (PLUS_EXPR, sums,
                         ones_by_byte (code, code.high_word (value)));
  return code.compute (RSHIFT_EXPR, code.compute (MULT_EXPR, sums, 0x01010101),
                       24);
}

tree
count_low_zeros (block_builder &code, tree value)
{
  tree low = code.low_word (value), high = code.high_word (value);
  tree is_empty = code.compare (EQ_EXPR, low, build_zero_cst (word_type ()));
  tree zeros = code.low_word (
      code.call (BUILT_IN_CTZ, code.choose (is_empty, high, low)));
  return code.compute (
      PLUS_EXPR, zeros,
      code.compute (MULT_EXPR, code.low_word (is_empty), word_bits));
}

void
count_bits (gcall *call)
{
  tree result = gimple_call_lhs (call);
  if (!result || TREE_CODE (result) != SSA_NAME
      || !gimple_call_builtin_p (call, BUILT_IN_NORMAL))
    return;
  auto rewrite = [&] (int growth, tree (*count) (block_builder &, tree)) {
    double gain = tuned ().library.bit_count * frequency (gimple_bb (call));
    block_builder code (call);
    if (pays (gain, growth, gimple_bb (call))
        && approve (gimple_location (call), gain,
                    "counts bits without a call"))
      code.replace (count (code, gimple_call_arg (call, 0)));
  };
  switch (DECL_FUNCTION_CODE (gimple_call_fndecl (call)))
    {
    case BUILT_IN_POPCOUNT:
    case BUILT_IN_POPCOUNTL:
    case BUILT_IN_POPCOUNTLL:
      if (!have_insn_for (POPCOUNT, word_mode))
        rewrite (18, count_ones);
      break;
    case BUILT_IN_CTZLL:
      if (is_double_word (TREE_TYPE (gimple_call_arg (call, 0)))
          && have_insn_for (CLZ, word_mode)
          && can_conditionally_move_p (word_mode))
        rewrite (5, count_low_zeros);
      break;
    default:
      break;
    }
}

} // namespace

void
expand_long_arithmetic ()
{
  if (BITS_PER_WORD != word_bits || INT_TYPE_SIZE != word_bits)
    return;
  for (gimple *statement : rewritable_statements ())
    if (auto *branch = dyn_cast<gcond *> (statement))
      order_branch (branch);
    else if (auto *call = dyn_cast<gcall *> (statement))
      count_bits (call);
    else if (auto *assignment = dyn_cast<gassign *> (statement);
             assignment
             && gimple_assign_rhs_class (assignment) == GIMPLE_BINARY_RHS
             && TREE_CODE (gimple_assign_lhs (assignment)) == SSA_NAME
             && is_double_word (TREE_TYPE (gimple_assign_rhs1 (assignment))))
      {
        tree_code code = gimple_assign_rhs_code (assignment);
        if (code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR)
          divide (assignment);
        else
          order_value (assignment);
      }
}

} // namespace tailor
