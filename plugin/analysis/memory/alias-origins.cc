/* Where the pointer in an address comes from.

   By the time that there are insns, most pointers in loops are induction
   variables, which have lost the names of the arrays that they walk.  So an
   address is followed back through copies and sums, on all paths, to its
   origins: symbols, the frame, arguments, results of calls, and loads.  All
   the loads of one field or variable are one origin.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "alias-origins.h"
#include "tailor/rtl/affine.h"

namespace tailor
{

namespace
{

/* How many definitions are followed from one address.  */
constexpr int max_definitions = 64;

class origin_finder
{
public:
  std::set<int> origins_of (rtx address);

private:
  void follow (rtx x, const rtx_insn *insn);
  void follow_register (rtx reg);
  void add (const void *place, bool is_pointer);

  std::map<const void *, int> m_numbers;
  /* Of the address in hand.  */
  std::set<unsigned> m_seen;
  std::set<int> m_pointers, m_others;
  int m_definitions = 0;
};

void
origin_finder::add (const void *place, bool is_pointer)
{
  (is_pointer ? m_pointers : m_others)
      .insert (m_numbers.emplace (place, m_numbers.size ()).first->second);
}

void
origin_finder::follow_register (rtx reg)
{
  if (!m_seen.insert (REGNO (reg)).second)
    return;
  for (df_ref def = DF_REG_DEF_CHAIN (REGNO (reg));
       def && ++m_definitions <= max_definitions; def = DF_REF_NEXT_REG (def))
    if (rtx set = DF_REF_IS_ARTIFICIAL (def) ? NULL_RTX
                                             : single_set (DF_REF_INSN (def)))
      {
        rtx_insn *insn = DF_REF_INSN (def);
        rtx constant = constant_result (insn), source = SET_SRC (set);
        if (constant)
          follow (constant, insn);
        else if (REG_P (source) && HARD_REGISTER_P (source)
                 && !fixed_regs[REGNO (source)])
          add (insn, REG_POINTER (reg));
        else
          follow (source, insn);
      }
}

/* Add the origins of X, which is in INSN.  */
void
origin_finder::follow (rtx x, const rtx_insn *insn)
{
  switch (GET_CODE (x))
    {
    case REG:
      return HARD_REGISTER_P (x) ? add (regno_reg_rtx[REGNO (x)], true)
                                 : follow_register (x);
    case SYMBOL_REF:
      return add (XSTR (x, 0), true);
    case MEM:
      {
        tree variable = MEM_EXPR (x) && DECL_P (MEM_EXPR (x)) ? MEM_EXPR (x)
                                                              : field_of (x);
        return add (variable ? static_cast<const void *> (variable) : insn,
                    MEM_POINTER (x));
      }
    case PLUS:
      follow (XEXP (x, 1), insn);
      [[fallthrough]];
    case MINUS:
    case CONST:
      return follow (XEXP (x, 0), insn);
    case LO_SUM:
      return follow (XEXP (x, 1), insn);
    case IF_THEN_ELSE:
      follow (XEXP (x, 1), insn);
      return follow (XEXP (x, 2), insn);
    default:
      return;
    }
}

/* What is known to be a pointer, if anything is; the rest are then indices. */
std::set<int>
origin_finder::origins_of (rtx address)
{
  m_seen.clear ();
  m_pointers.clear ();
  m_others.clear ();
  m_definitions = 0;
  follow (address, nullptr);
  if (m_definitions > max_definitions)
    return {};
  return m_pointers.empty () ? m_others : m_pointers;
}

} // namespace

tree
field_of (rtx mem)
{
  tree ref = MEM_EXPR (mem);
  while (ref && TREE_CODE (ref) == ARRAY_REF)
    ref = TREE_OPERAND (ref, 0);
  return ref && TREE_CODE (ref) == COMPONENT_REF ? TREE_OPERAND (ref, 1)
                                                 : NULL_TREE;
}

std::vector<std::set<int>>
address_origins (const std::vector<memory_reference> &references)
{
  origin_finder finder;
  std::vector<std::set<int>> origins;
  origins.reserve (references.size ());
  for (const memory_reference &reference : references)
    origins.push_back (finder.origins_of (XEXP (reference.mem, 0)));
  return origins;
}

} // namespace tailor
