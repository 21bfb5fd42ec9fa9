/* Writing statements in SSA form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/rtl/cfg.h"
#include "tailor/trees/builder.h"

#include "builtins.h"
#include "gimple-fold.h"
#include "gimplify-me.h"

namespace tailor
{

tree
integer_type (unsigned bits, bool is_unsigned)
{
  return build_nonstandard_integer_type (bits, is_unsigned);
}

tree
word_type (bool is_unsigned)
{
  return integer_type (BITS_PER_WORD, is_unsigned);
}

bool
is_double_word (tree type)
{
  return INTEGRAL_TYPE_P (type) && TYPE_PRECISION (type) == 2 * BITS_PER_WORD;
}

bool
can_rewrite (gimple *statement)
{
  return !is_gimple_debug (statement)
         && (is_a<gcond *> (statement) || !stmt_ends_bb_p (statement))
         && !stmt_could_throw_p (cfun, statement)
         && !gimple_has_volatile_ops (statement)
         && !stmt_references_abnormal_ssa_name (statement);
}

static bool
has_native_order (tree type)
{
  if (!AGGREGATE_TYPE_P (type))
    return true;
  if (TYPE_REVERSE_STORAGE_ORDER (type))
    return false;
  if (TREE_CODE (type) == ARRAY_TYPE)
    return has_native_order (TREE_TYPE (type));
  for (tree field = TYPE_FIELDS (type); field; field = DECL_CHAIN (field))
    if (TREE_CODE (field) == FIELD_DECL
        && !has_native_order (TREE_TYPE (field)))
      return false;
  return true;
}

bool
may_see_reversed_storage ()
{
  static const bool has_global = [] {
    varpool_node *node;
    FOR_EACH_VARIABLE (node)
      if (!has_native_order (TREE_TYPE (node->decl)))
        return true;
    return false;
  }();
  auto is_reversed = [] (tree *part, int *, void *) {
    return (DECL_P (*part) || REFERENCE_CLASS_P (*part)) && TREE_TYPE (*part)
                   && (!has_native_order (TREE_TYPE (*part))
                       || reverse_storage_order_for_component_p (*part))
               ? *part
               : NULL_TREE;
  };
  for (basic_block bb : all_blocks ())
    for (auto at = gsi_start_nondebug_bb (bb); !gsi_end_p (at);
         gsi_next_nondebug (&at))
      for (unsigned i = 0; i < gimple_num_ops (gsi_stmt (at)); ++i)
        if (walk_tree (gimple_op_ptr (gsi_stmt (at), i), +is_reversed, nullptr,
                       nullptr))
          return true;
  return has_global;
}

std::vector<gimple *>
rewritable_statements ()
{
  std::vector<gimple *> found;
  for (basic_block bb : all_blocks ())
    for (gimple_stmt_iterator at = gsi_start_bb (bb); !gsi_end_p (at);
         gsi_next (&at))
      if (can_rewrite (gsi_stmt (at)))
        found.push_back (gsi_stmt (at));
  return found;
}

void
block_builder::append (gimple *statement)
{
  gimple_set_location (statement, m_where);
  /* The user did not write it.  */
  suppress_warning (statement);
  gimple_stmt_iterator at
      = m_next ? gsi_for_stmt (m_next) : gsi_last_bb (m_bb);
  if (m_next)
    gsi_insert_before (&at, statement, GSI_SAME_STMT);
  else
    gsi_insert_after (&at, statement, GSI_NEW_STMT);
}

/* Append the sequence that MAKE fills, and return what it returns.  */
template <typename Make>
tree
block_builder::build (Make make)
{
  gimple_seq code = nullptr;
  tree result = make (&code);
  for (gimple_stmt_iterator at = gsi_start (code); !gsi_end_p (at);)
    {
      gimple *statement = gsi_stmt (at);
      gsi_remove (&at, false);
      append (statement);
    }
  return result;
}

tree
block_builder::evaluate (tree expression)
{
  return build ([&] (gimple_seq *code) {
    return force_gimple_operand (unshare_expr (expression), code, true,
                                 NULL_TREE);
  });
}

tree
block_builder::convert (tree type, tree value)
{
  if (useless_type_conversion_p (type, TREE_TYPE (value)))
    return value;
  bool from_float = SCALAR_FLOAT_TYPE_P (TREE_TYPE (value));
  tree_code kind = SCALAR_FLOAT_TYPE_P (type) ? FLOAT_EXPR
                   : from_float               ? FIX_TRUNC_EXPR
                                              : NOP_EXPR;
  return build ([&] (gimple_seq *code) {
    return gimple_build (code, kind, type, unshare_expr (value));
  });
}

tree
block_builder::compute (tree_code kind, tree a, tree b)
{
  return build ([&] (gimple_seq *code) {
    return b ? gimple_build (code, kind, TREE_TYPE (a), unshare_expr (a), b)
             : gimple_build (code, kind, TREE_TYPE (a), unshare_expr (a));
  });
}

tree
block_builder::compute (tree_code kind, tree a, HOST_WIDE_INT b)
{
  tree type = kind == LSHIFT_EXPR || kind == RSHIFT_EXPR ? integer_type_node
              : kind == POINTER_PLUS_EXPR                ? sizetype
                                                         : TREE_TYPE (a);
  return compute (kind, a, build_int_cst (type, b));
}

tree
block_builder::compare (tree_code kind, tree a, tree b)
{
  return build ([&] (gimple_seq *code) {
    return gimple_build (code, kind, boolean_type_node, a, b);
  });
}

tree
block_builder::choose (tree condition, tree yes, tree no)
{
  return build ([&] (gimple_seq *code) {
    return gimple_build (code, COND_EXPR, TREE_TYPE (yes), condition, yes, no);
  });
}

tree
block_builder::product (tree a, tree b)
{
  tree result = make_ssa_name (integer_type (2 * BITS_PER_WORD));
  append (gimple_build_assign (result, WIDEN_MULT_EXPR, a, b));
  return result;
}

tree
block_builder::call (built_in_function function, tree argument)
{
  tree callee = builtin_decl_explicit (function), type = TREE_TYPE (callee);
  gcall *statement = gimple_build_call (
      callee, 1, convert (TREE_VALUE (TYPE_ARG_TYPES (type)), argument));
  gimple_call_set_lhs (statement, make_ssa_name (TREE_TYPE (type)));
  append (statement);
  return gimple_call_lhs (statement);
}

tree
block_builder::repeated_byte (tree value, unsigned bytes)
{
  value = convert (integer_type (bytes * BITS_PER_UNIT),
                   convert (integer_type (BITS_PER_UNIT), value));
  for (unsigned done = 1; done < bytes; done *= 2)
    value = compute (BIT_IOR_EXPR, value,
                     compute (LSHIFT_EXPR, value, done * BITS_PER_UNIT));
  return value;
}

tree
block_builder::low_word (tree value)
{
  return convert (word_type (), value);
}

tree
block_builder::high_word (tree value, bool is_unsigned)
{
  return convert (word_type (is_unsigned),
                  compute (RSHIFT_EXPR, value, BITS_PER_WORD));
}

static tree
reference (tree type, tree address, HOST_WIDE_INT offset, unsigned alignment)
{
  alignment = std::max (alignment, get_pointer_alignment (address));
  if (offset)
    alignment = std::min<unsigned HOST_WIDE_INT> (
        alignment, least_bit_hwi (offset) * BITS_PER_UNIT);
  if (alignment < TYPE_ALIGN (type))
    type = build_aligned_type (type, alignment);
  /* The type of the offset lets the bytes be part of any object.  */
  tree where = build_int_cst (
      build_pointer_type_for_mode (char_type_node, ptr_mode, true), offset);
  tree bytes = fold_build2 (MEM_REF, type, unshare_expr (address), where);
  suppress_warning (bytes);
  return bytes;
}

tree
block_builder::load (unsigned bytes, tree address, HOST_WIDE_INT offset)
{
  tree type = integer_type (bytes * BITS_PER_UNIT),
       result = make_ssa_name (type);
  append (gimple_build_assign (result, reference (type, address, offset, 0)));
  return result;
}

void
block_builder::store (tree value, tree address, HOST_WIDE_INT offset,
                      unsigned alignment)
{
  append (gimple_build_assign (
      reference (TREE_TYPE (value), address, offset, alignment), value));
}

void
block_builder::replace (tree value)
{
  tree result = gimple_get_lhs (m_next), memory = gimple_vdef (m_next);
  gimple_stmt_iterator at = gsi_for_stmt (m_next);
  unlink_stmt_vdef (m_next);
  context ().may_lose_prologue = true;
  if (result && value)
    {
      gimple *copy = gimple_build_assign (
          result, unshare_expr (convert (TREE_TYPE (result), value)));
      gimple_set_location (copy, m_where);
      gsi_replace (&at, copy, true);
    }
  else
    gsi_remove (&at, true);
  if (memory && TREE_CODE (memory) == SSA_NAME)
    release_ssa_name (memory);
}

gphi *
block_builder::merge (tree initial, edge e)
{
  tree type = POINTER_TYPE_P (TREE_TYPE (initial)) ? ptr_type_node
                                                   : TREE_TYPE (initial);
  gphi *phi = create_phi_node (make_ssa_name (type), m_bb);
  add_phi_arg (phi, unshare_expr (initial), e, m_where);
  return phi;
}

std::pair<edge, edge>
block_builder::branch (tree_code code, tree a, tree b, double chance,
                       basic_block yes, basic_block no)
{
  append (gimple_build_cond (code, a, b, NULL_TREE, NULL_TREE));
  edge taken = make_edge (m_bb, yes, EDGE_TRUE_VALUE),
       other = make_edge (m_bb, no, EDGE_FALSE_VALUE);
  taken->probability = guessed_probability (chance);
  other->probability = taken->probability.invert ();
  return { taken, other };
}

block_builder
block_builder::another (double times) const
{
  basic_block bb = create_empty_bb (m_bb);
  bb->count = m_bb->count.apply_scale (int (times * REG_BR_PROB_BASE),
                                       REG_BR_PROB_BASE);
  add_bb_to_loop (bb, m_bb->loop_father);
  return { bb, m_where };
}

edge
split_before (gimple *statement)
{
  gimple_stmt_iterator before = gsi_for_stmt (statement);
  gsi_prev (&before);
  return gsi_end_p (before)
             ? split_block_after_labels (gimple_bb (statement))
             : split_block (gimple_bb (statement), gsi_stmt (before));
}

void
settle_memory ()
{
  mark_virtual_operands_for_renaming (cfun);
  update_ssa (TODO_update_ssa_only_virtuals);
}

} // namespace tailor
