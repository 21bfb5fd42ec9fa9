/* Dependences through memory between the iterations of a loop nest.

   GCC's usual queries compare two accesses within one iteration: told of p[0]
   and p[1], they answer that the two are apart, although p moves.  So only
   facts about whole objects are taken from GCC, and positions within an object
   come from the affine addresses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loop-memory.h"

namespace tailor
{

namespace
{

/* With coefficients below this, nearby iterations' addresses cannot wrap.  */
constexpr int64_t max_coefficient = 1 << 24;
/* How far to follow a pointer back in search of its name.  */
constexpr int max_name_search = 16;

/* The variable, or the dereference of a pointer, that MEM is part of.  */
tree
base_of (rtx mem)
{
  return MEM_EXPR (mem) ? get_base_address (MEM_EXPR (mem)) : NULL_TREE;
}

bool
dereference_p (tree base)
{
  return TREE_CODE (base) == MEM_REF || TREE_CODE (base) == TARGET_MEM_REF;
}

/* The pointer that BASE dereferences, if points-to analysis can judge it.  */
tree
pointer_of (tree base)
{
  return dereference_p (base) && TREE_CODE (TREE_OPERAND (base, 0)) == SSA_NAME
             ? TREE_OPERAND (base, 0)
             : NULL_TREE;
}

/* Whether X and Y are different objects, whichever iteration each is in. */
bool
different_objects (tree x, tree y)
{
  if (!x || !y)
    return false;
  /* Two automatic variables may share a stack slot.  */
  if (VAR_P (x) && VAR_P (y))
    return (is_global_var (x) || is_global_var (y))
           && compare_base_decls (x, y) == 0;

  /* Clique 1 holds the function's own restrict pointers.  The others come from
     inlined calls, and may hold for one iteration only.  */
  if (dereference_p (x) && dereference_p (y) && MR_DEPENDENCE_CLIQUE (x) == 1
      && MR_DEPENDENCE_CLIQUE (y) == 1
      && MR_DEPENDENCE_BASE (x) != MR_DEPENDENCE_BASE (y))
    return true;
  return pointer_of (x) && pointer_of (y)
         && !ptr_derefs_may_alias_p (pointer_of (x), pointer_of (y));
}

/* Whether the dereference BASE cannot reach the variable DECL.  */
bool
out_of_reach (tree decl, tree base)
{
  tree pointer = pointer_of (base);
  if (!VAR_P (decl) || !pointer)
    return false;
  if (!is_global_var (decl))
    return SSA_NAME_IS_DEFAULT_DEF (pointer);
  ptr_info_def *targets = POINTER_TYPE_P (TREE_TYPE (pointer))
                              ? SSA_NAME_PTR_INFO (pointer)
                              : nullptr;
  return !may_be_aliased (decl)
         || (targets && !pt_solution_includes (&targets->pt, decl));
}

/* The fields of structures that hold all of MEM, innermost first, or none if
   a union or a cast is on the way.  */
std::vector<tree>
fields_around (rtx mem)
{
  tree ref = MEM_EXPR (mem);
  if (!ref || !MEM_SIZE_KNOWN_P (mem) || !MEM_OFFSET_KNOWN_P (mem)
      || !known_subrange_p (MEM_OFFSET (mem), MEM_SIZE (mem), 0,
                            int_size_in_bytes (TREE_TYPE (ref))))
    return {};
  std::vector<tree> fields;
  for (; handled_component_p (ref); ref = TREE_OPERAND (ref, 0))
    if (TREE_CODE (ref) == COMPONENT_REF)
      {
        tree field = TREE_OPERAND (ref, 1);
        if (TREE_CODE (DECL_CONTEXT (field)) != RECORD_TYPE
            || DECL_BIT_FIELD_TYPE (field) || !DECL_NAME (field))
          return {};
        fields.push_back (field);
      }
    else if (TREE_CODE (ref) != ARRAY_REF)
      return {};
  return fields;
}

bool
siblings (tree field, tree other)
{
  return field != other && DECL_CONTEXT (field) == DECL_CONTEXT (other);
}

/* Whether X and Y are one object, which is the same throughout the call.  */
bool
same_fixed_object (tree x, tree y)
{
  if (DECL_P (x))
    return x == y;
  return TREE_CODE (x) == MEM_REF && TREE_CODE (y) == MEM_REF && pointer_of (x)
         && pointer_of (x) == pointer_of (y)
         && SSA_NAME_IS_DEFAULT_DEF (pointer_of (x))
         && tree_int_cst_equal (TREE_OPERAND (x, 1), TREE_OPERAND (y, 1));
}

/* Whether REF is a field of its base object, or an element of one, with no
   index above the outermost field.  */
bool
starts_with_field (tree ref)
{
  while (handled_component_p (TREE_OPERAND (ref, 0)))
    ref = TREE_OPERAND (ref, 0);
  return TREE_CODE (ref) == COMPONENT_REF
         && (DECL_P (TREE_OPERAND (ref, 0))
             || pointer_of (TREE_OPERAND (ref, 0)));
}

/* Whether SECOND can never depend on FIRST, wherever in their objects they
 * are.  */
bool
independent (const loop_access &first, const loop_access &second)
{
  const memory_access &from = first.access;
  const memory_access &to = second.access;
  if (!access_size (from.mem) || !access_size (to.mem))
    return false;
  /* Types say what a load may read, but a store can change an object's type.
   */
  return different_objects (first.base, second.base)
         || (from.is_store && !to.is_store
             && !alias_sets_conflict_p (MEM_ALIAS_SET (from.mem),
                                        MEM_ALIAS_SET (to.mem)));
}

bool
modest (const polynomial &value)
{
  for (const auto &term : value.terms ())
    if (!IN_RANGE (int64_t (term.second), -max_coefficient, max_coefficient))
      return false;
  return true;
}

/* Whether the gap between A and B involves no unknown but those of A's
   strides. If it does, they are based on different pointers.  */
bool
related (const affine_access &a, const affine_access &b)
{
  auto in_strides = [&] (int id) {
    return std::any_of (
        a.strides.begin (), a.strides.end (), [&] (const polynomial &stride) {
          return stride.mentions ([&] (int other) { return other == id; });
        });
  };
  polynomial gap = wrap (b.base - a.base, Pmode);
  return gap == b.base - a.base && modest (gap)
         && !gap.mentions ([&] (int id) { return !in_strides (id); });
}

/* The source's name for variable DECL, if it has one.  */
std::string
declared_name (tree decl)
{
  if (decl && TREE_CODE (decl) == SSA_NAME)
    decl = SSA_NAME_VAR (decl);
  return decl && DECL_P (decl) && DECL_NAME (decl) && !DECL_ARTIFICIAL (decl)
             ? IDENTIFIER_POINTER (DECL_NAME (decl))
             : "";
}

/* The name of the pointer or array that ADDRESS is computed from.  */
std::string
origin_name (rtx address)
{
  std::vector<rtx> queue{ address };
  std::set<unsigned> seen;
  for (size_t i = 0; i < queue.size () && i < max_name_search; i++)
    {
      subrtx_var_iterator::array_type array;
      FOR_EACH_SUBRTX_VAR (iter, array, queue[i], ALL)
        {
          rtx x = *iter;
          tree decl = REG_P (x)          ? REG_EXPR (x)
                      : SYMBOL_REF_P (x) ? SYMBOL_REF_DECL (x)
                                         : NULL_TREE;
          if (!declared_name (decl).empty ()
              && (!REG_P (x) || POINTER_TYPE_P (TREE_TYPE (decl))))
            return declared_name (decl);
          if (!REG_P (x) || HARD_REGISTER_P (x)
              || !seen.insert (REGNO (x)).second)
            continue;
          for (df_ref def = DF_REG_DEF_CHAIN (REGNO (x)); def;
               def = DF_REF_NEXT_REG (def))
            if (rtx set = single_set (DF_REF_INSN (def)))
              queue.push_back (SET_SRC (set));
        }
    }
  return "";
}

} // namespace

bool
never_overlap (rtx a, rtx b)
{
  tree x = base_of (a), y = base_of (b);
  if (!x || !y)
    return false;
  if (different_objects (x, y) || out_of_reach (x, y) || out_of_reach (y, x))
    return true;
  std::vector<tree> of_a = fields_around (a), of_b = fields_around (b);
  return !of_a.empty () && !of_b.empty () && same_fixed_object (x, y)
         && starts_with_field (MEM_EXPR (a))
         && starts_with_field (MEM_EXPR (b))
         && siblings (of_a.back (), of_b.back ());
}

bool
types_differ (rtx a, rtx b)
{
  if (!flag_strict_aliasing || MEM_ALIAS_SET (a) <= 0
      || MEM_ALIAS_SET (b) <= 0)
    return false;
  if (!alias_sets_conflict_p (MEM_ALIAS_SET (a), MEM_ALIAS_SET (b)))
    return true;
  /* Two structures of one type are the same or apart.  */
  auto typed = [] (rtx mem) {
    tree base = base_of (mem);
    return !dereference_p (base)
           || get_deref_alias_set (TREE_OPERAND (base, 1))
                  == get_alias_set (TREE_TYPE (base));
  };
  for (tree field : fields_around (a))
    for (tree other : fields_around (b))
      if (siblings (field, other))
        return typed (a) && typed (b);
  return false;
}

std::optional<int>
access_size (rtx mem)
{
  HOST_WIDE_INT size = 0;
  if (GET_MODE (mem) == BLKmode || GET_CODE (XEXP (mem, 0)) == AND
      || !poly_int64 (GET_MODE_SIZE (GET_MODE (mem))).is_constant (&size))
    return std::nullopt;
  return size;
}

void
collect_accesses (std::vector<loop_access> &accesses, int op,
                  const rtx_insn *insn, const std::vector<class loop *> &nest,
                  evolution &values)
{
  int depth = loop_depth (BLOCK_FOR_INSN (insn)->loop_father)
              - loop_depth (nest[0]) + 1;
  for (const memory_access &access : effects (insn).accesses)
    {
      accesses.push_back (
          { op, insn, access, depth, std::nullopt, base_of (access.mem) });
      auto address = values.address (insn, access.mem);
      auto size = access_size (access.mem);
      if (!address || !size)
        continue;

      /* A restrict pointer says more than the variable that it points to.  */
      if (tree &base = accesses.back ().base;
          values.object (*address)
          && !(base && dereference_p (base) && MR_DEPENDENCE_BASE (base)))
        base = values.object (*address);

      affine_access affine{ *address, {}, *size };
      bool usable = true;
      for (int k = 0; k < depth; k++)
        {
          int count = values.counter (nest[k]);
          polynomial stride = affine.base.coefficient (count);
          affine.base = affine.base - stride * polynomial::unknown (count);
          affine.strides.push_back (stride);
          usable &= modest (stride) && !values.varies_in (stride, nest[0]);
        }
      if (usable && !values.varies_in (affine.base, nest[0]))
        accesses.back ().affine = affine;
    }
}

std::vector<memory_dependence>
find_memory_dependences (const std::vector<loop_access> &accesses,
                         const std::vector<level_extent> &levels)
{
  std::vector<memory_dependence> found;
  for (const loop_access &from : accesses)
    for (const loop_access &to : accesses)
      {
        if ((!from.access.is_store && !to.access.is_store)
            || independent (from, to))
          continue;
        bool known
            = from.affine && to.affine && related (*from.affine, *to.affine);
        for (distance_class distance :
             find_distances (known ? &*from.affine : nullptr,
                             known ? &*to.affine : nullptr, levels,
                             std::min (from.depth, to.depth), from.op < to.op))
          found.push_back ({ &from, &to, distance, !known });
      }
  return found;
}

std::string
source_name (const loop_access &access)
{
  tree base = access.base;
  std::string name = declared_name (
      base && dereference_p (base) ? TREE_OPERAND (base, 0) : base);
  if (name.empty ())
    name = origin_name (XEXP (access.access.mem, 0));
  if (!name.empty ())
    return "'" + name + "'";
  return "the pointer on line "
         + std::to_string (LOCATION_LINE (place (access.insn).location ()));
}

} // namespace tailor
