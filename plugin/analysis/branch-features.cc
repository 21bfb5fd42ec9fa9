/* Features of branches: of the test, and of the code on each side.  None
   depends on a name that the program chose.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/branch-features.h"

namespace tailor
{

namespace
{

/* How many blocks of a side, and definitions of an operand, are read.  */
constexpr int max_blocks = 6;
constexpr int max_depth = 3;

/* The statement that computes VALUE, past conversions, or null.  */
gimple *
source_of (tree value)
{
  for (int depth = 0; TREE_CODE (value) == SSA_NAME; ++depth)
    {
      gimple *def = SSA_NAME_DEF_STMT (value);
      if (depth == max_depth || !gimple_assign_cast_p (def))
        return def;
      value = gimple_assign_rhs1 (def);
    }
  return nullptr;
}

const char *
origin_of (tree value)
{
  gimple *def = source_of (value);
  if (!def)
    return "constant";
  if (is_gimple_call (def))
    return "call";
  if (gimple_nop_p (def))
    return "argument";
  if (is_a<gphi *> (def))
    return "merge";
  if (!is_gimple_assign (def))
    return "sum";
  if (gimple_assign_load_p (def))
    {
      tree from = gimple_assign_rhs1 (def);
      return DECL_P (from)                       ? "global"
             : TREE_CODE (from) == COMPONENT_REF ? "field"
                                                 : "element";
    }
  tree_code code = gimple_assign_rhs_code (def);
  return code == BIT_AND_EXPR ? "and" : code == BIT_IOR_EXPR ? "or" : "sum";
}

/* The kind of TEST, as "equal" or "less", and whether its true edge is the
   one on which that holds.  */
std::pair<std::string, bool>
kind_of (const gcond *test)
{
  tree left = gimple_cond_lhs (test), right = gimple_cond_rhs (test),
       type = TREE_TYPE (left);
  tree_code code = gimple_cond_code (test);
  bool is_constant = TREE_CODE (right) == INTEGER_CST;
  if (code == EQ_EXPR || code == NE_EXPR)
    {
      const char *kind
          = FLOAT_TYPE_P (type) ? "equal-floats"
            : POINTER_TYPE_P (type)
                ? (integer_zerop (right) ? "null" : "equal-pointers")
            : TREE_CODE (type) == BOOLEAN_TYPE ? "false"
            : integer_zerop (right)            ? "zero"
            : !is_constant                     ? "equal"
            : integer_all_onesp (right)        ? "minus-one"
                                               : "equal-constant";
      return { kind, code == EQ_EXPR };
    }
  bool is_less = code == LT_EXPR || code == LE_EXPR;
  if (!is_constant)
    /* Orient it as a strict comparison.  */
    return { POINTER_TYPE_P (type) ? "pointers-strict" : "strict",
             code == LT_EXPR || code == GT_EXPR };
  constexpr int large = 200;
  const char *kind
      = integer_zerop (right) && (code == LT_EXPR || code == GE_EXPR)
            ? "negative"
        : integer_zerop (right)               ? "not-positive"
        : tree_int_cst_sgn (right) < 0        ? "below-negative"
        : compare_tree_int (right, large) > 0 ? "below-large"
        : TYPE_UNSIGNED (type)                ? "in-range"
                                              : "below-small";
  return { kind, is_less };
}

/* Collects the features of one side of a branch.  */
class side_reader
{
public:
  side_reader (const gcond *test, edge e) : m_test (test), m_edge (e) {}
  branch_features read ();

private:
  void
  note (const std::string &name)
  {
    m_seen[name] = 1;
  }
  void read_call (const gcall *call);
  void read_statement (gimple *statement);
  void read_exit (edge e);
  void read_loops ();
  int dominated_blocks () const;

  const gcond *m_test;
  edge m_edge;
  branch_features m_seen;
  int m_statements = 0;
};

void
side_reader::read_call (const gcall *call)
{
  if (gimple_call_internal_p (call)
      || gimple_inexpensive_call_p (const_cast<gcall *> (call)))
    return;
  tree callee = gimple_call_fndecl (call);
  note (gimple_has_side_effects (call) ? "calls" : "calls-pure");
  if (!callee)
    note ("calls-pointer");
  else if (fndecl_built_in_p (callee, BUILT_IN_REALLOC)
           || DECL_IS_MALLOC (callee))
    note ("allocates");
  else if (fndecl_built_in_p (callee))
    note ("calls-library");
  if (gimple_call_noreturn_p (call))
    note ("calls-noreturn");
  if (gimple_call_tail_p (call))
    note ("calls-last");
  if (gimple_call_fntype (call) && stdarg_p (gimple_call_fntype (call)))
    note ("calls-variadic");
  for (unsigned i = 0; i < gimple_call_num_args (call); ++i)
    if (tree argument = gimple_call_arg (call, i);
        TREE_CODE (argument) == ADDR_EXPR
        && TREE_CODE (TREE_OPERAND (argument, 0)) == STRING_CST)
      note ("passes-text");
}

void
side_reader::read_statement (gimple *statement)
{
  if (is_gimple_debug (statement) || gimple_clobber_p (statement)
      || gimple_code (statement) == GIMPLE_LABEL)
    return;
  ++m_statements;
  if (auto *call = dyn_cast<gcall *> (statement))
    read_call (call);
  else if (gimple_store_p (statement) && gimple_assign_single_p (statement))
    {
      note (CONSTANT_CLASS_P (gimple_assign_rhs1 (statement))
                ? "stores-constant"
                : "stores");
      for (tree operand :
           { gimple_cond_lhs (m_test), gimple_cond_rhs (m_test) })
        if (gimple *def = source_of (operand);
            def && gimple_assign_load_p (def)
            && operand_equal_p (gimple_assign_rhs1 (def),
                                gimple_assign_lhs (statement), 0))
          note (CONSTANT_CLASS_P (gimple_assign_rhs1 (statement))
                    ? "resets-operand"
                    : "steps-operand");
    }
  else if (gimple_assign_load_p (statement))
    note ("loads");

  ssa_op_iter iterator;
  tree use;
  FOR_EACH_SSA_TREE_OPERAND (use, statement, iterator, SSA_OP_USE)
  if (use == gimple_cond_lhs (m_test))
    note (is_a<gcond *> (statement) ? "retests-operand" : "uses-operand");
}

/* Read E, by which the side's own blocks are left.  */
void
side_reader::read_exit (edge e)
{
  auto *exit
      = safe_dyn_cast<greturn *> (gsi_stmt (gsi_last_nondebug_bb (e->dest)));
  if (exit)
    note (e == m_edge ? "returns-at-once" : "returns");
  for (gphi_iterator i = gsi_start_phis (e->dest); !gsi_end_p (i);
       gsi_next (&i))
    {
      tree value = PHI_ARG_DEF_FROM_EDGE (i.phi (), e);
      if (TREE_CODE (value) != INTEGER_CST)
        continue;
      if (!exit || gimple_return_retval (exit) != gimple_phi_result (i.phi ()))
        note ("yields-constant");
      else if (POINTER_TYPE_P (TREE_TYPE (value)))
        note ("returns-null");
      else
        note (integer_zerop (value)  ? "returns-zero"
              : integer_onep (value) ? "returns-one"
                                     : "returns-code");
    }
}

void
side_reader::read_loops ()
{
  class loop *loop = m_edge->src->loop_father;
  if (loop_outer (loop) && loop_exit_edge_p (loop, m_edge))
    {
      note ("leaves-loop");
      if (single_exit (loop))
        note ("only-exit");
    }
  if (loop_outer (loop)
      && (m_edge->dest == loop->header || m_edge->dest == loop->latch))
    note ("repeats-loop");
  basic_block next = single_succ_p (m_edge->dest) ? single_succ (m_edge->dest)
                                                  : m_edge->dest;
  if (loop_depth (next->loop_father) > loop_depth (loop))
    note ("enters-loop");
}

/* How many blocks, up to a limit, only this side reaches.  */
int
side_reader::dominated_blocks () const
{
  constexpr size_t limit = 32;
  std::vector<basic_block> blocks;
  if (single_pred_p (m_edge->dest))
    blocks.push_back (m_edge->dest);
  for (size_t i = 0; i < blocks.size (); ++i)
    for (basic_block son = first_dom_son (CDI_DOMINATORS, blocks[i]);
         son && blocks.size () < limit;
         son = next_dom_son (CDI_DOMINATORS, son))
      blocks.push_back (son);
  return int (blocks.size ());
}

branch_features
side_reader::read ()
{
  edge e = m_edge;
  for (int count = 0; e && count < max_blocks && single_pred_p (e->dest)
                      && e->dest->index != EXIT_BLOCK;
       ++count)
    {
      for (gimple_stmt_iterator i = gsi_start_bb (e->dest); !gsi_end_p (i);
           gsi_next (&i))
        read_statement (gsi_stmt (i));
      e = single_succ_p (e->dest) ? single_succ_edge (e->dest) : nullptr;
    }
  if (e && e->dest->index == EXIT_BLOCK)
    note ("returns");
  else if (e)
    {
      read_exit (e);
      bool rejoins = e != m_edge && find_edge (m_edge->src, e->dest);
      if (rejoins)
        note (m_seen.count ("calls") ? "calls-and-rejoins" : "rejoins");
      else if (m_seen.count ("calls") && e != m_edge)
        note ("calls-and-merges");
      if (e == m_edge && EDGE_COUNT (e->dest->preds) > 2)
        note ("shared-target");
    }
  if (dominated_by_p (CDI_POST_DOMINATORS, m_edge->src, m_edge->dest))
    note ("always-follows");
  read_loops ();
  m_seen["statements"] = std::log2 (1 + m_statements) / 4;
  m_seen["blocks"] = std::log2 (1 + dominated_blocks ()) / 4;
  return m_seen;
}

} // namespace

branch_features
features_of (basic_block bb)
{
  auto *test = as_a<gcond *> (gsi_stmt (gsi_last_bb (bb)));
  edge if_true, if_false;
  extract_true_false_edges_from_block (bb, &if_true, &if_false);

  branch_features features = side_reader (test, if_true).read ();
  for (const auto &[name, value] : side_reader (test, if_false).read ())
    features[name] -= value;

  auto [kind, holds] = kind_of (test);
  double sign = holds ? 1 : -1;
  features[kind] = features[kind + "/" + origin_of (gimple_cond_lhs (test))]
      = sign;
  if (loop_outer (bb->loop_father))
    features[kind + "/in-loop"] = sign;
  return features;
}

} // namespace tailor
