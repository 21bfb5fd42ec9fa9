/* Dependences through memory between the iterations of a loop nest.  The alias
   oracle says which accesses never meet, and the affine addresses of the
   others say at what distances they may.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/memory/alias-oracle.h"
#include "tailor/analysis/loops/loop-memory.h"

namespace tailor
{

namespace
{

/* With coefficients below this, nearby iterations' addresses cannot wrap.  */
constexpr int64_t max_coefficient = 1 << 24;

/* Whether TO can never depend on FROM while LOOP runs.  */
bool
independent (alias_oracle &oracle, const class loop *loop,
             const loop_access &from, const loop_access &to)
{
  loop_answer answer
      = oracle.query (loop, { from.insn, from.access.mem, from.base },
                      { to.insn, to.access.mem, to.base });
  /* Types say what a load may read, but a store can change an object's type.
   */
  return answer == loop_answer::independent
         || (answer == loop_answer::unread && !to.access.is_store);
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
    return any_of (a.strides, [&] (const polynomial &stride) {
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
                  const rtx_insn *insn, class loop *nest, evolution &values)
{
  std::vector<class loop *> around;
  for (class loop *loop = BLOCK_FOR_INSN (insn)->loop_father;
       encloses (nest, loop); loop = loop_outer (loop))
    around.insert (around.begin (), loop);
  for (const memory_access &access : effects (insn).accesses)
    {
      accesses.push_back (
          { op, insn, access, around, std::nullopt, base_of (access.mem) });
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
      for (class loop *loop : around)
        {
          int count = values.counter (loop);
          polynomial stride = affine.base.coefficient (count);
          affine.base = affine.base - stride * polynomial::unknown (count);
          affine.strides.push_back (stride);
          usable &= modest (stride) && !values.varies_in (stride, nest);
        }
      if (usable && !values.varies_in (affine.base, nest))
        accesses.back ().affine = affine;
    }
}

std::vector<memory_dependence>
find_memory_dependences (
    const loop_scope &loops, const class loop *loop,
    const std::vector<loop_access> &accesses,
    const std::function<level_extent (class loop *)> &extent)
{
  std::vector<memory_dependence> found;
  for (const loop_access &from : accesses)
    for (const loop_access &to : accesses)
      {
        if ((!from.access.is_store && !to.access.is_store)
            || independent (loops.aliases (), loop, from, to))
          continue;
        bool known
            = from.affine && to.affine && related (*from.affine, *to.affine);
        /* Each of the loops that the two do not share is a level of its own.
         */
        int common = int (boost::mismatch (from.loops, to.loops).first
                          - from.loops.begin ());
        std::vector<level_extent> levels;
        boost::transform (from.loops, std::back_inserter (levels), extent);
        std::transform (to.loops.begin () + common, to.loops.end (),
                        std::back_inserter (levels), extent);
        std::optional<affine_access> later = known ? to.affine : std::nullopt;
        if (known)
          later->strides.insert (later->strides.begin () + common,
                                 from.loops.size () - common, {});
        for (distance_class distance : find_distances (
                 known ? &*from.affine : nullptr, known ? &*later : nullptr,
                 levels, common, from.op < to.op))
          found.push_back ({ &from, &to, distance, !known });
      }
  return found;
}

} // namespace tailor
