/* Dependences through memory between the iterations of a loop nest.

   GCC's usual queries compare two accesses within one iteration: told of p[0]
   and p[1], they answer that the two are apart, although p moves.  So only
   facts about whole objects are taken from GCC, and positions within an object
   come from the affine addresses.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/alias-objects.h"
#include "tailor/analysis/loop-memory.h"

namespace tailor
{

namespace
{

/* With coefficients below this, nearby iterations' addresses cannot wrap.  */
constexpr int64_t max_coefficient = 1 << 24;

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

} // namespace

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

} // namespace tailor
