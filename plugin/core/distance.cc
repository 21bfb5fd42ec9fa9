/* Dependence testing by bounds, in the manner of Banerjee's test.  For each
   class of distance vector, bound the gap between the two addresses over all
   iterations; if it is always too large, or always too small, the class is
   impossible.  Bounds are polynomials, so that the rows of a[i * m + j] are
   seen to be apart whenever j runs up to m.  All arithmetic is exact.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/distance.h"

#include <gmpxx.h>

namespace tailor
{
namespace
{

using exact = basic_polynomial<mpz_class>;

/* A missing end is infinite.  */
struct range
{
  std::optional<exact> low, high;
};

exact
constant (long value)
{
  return mpz_class (value);
}

class overlap_test
{
public:
  overlap_test (const affine_access &from, const affine_access &to,
                const std::vector<level_extent> &levels, int common,
                bool prefer_constants);
  bool
  possible_p (distance_class distance) const
  {
    return possible_p (distance, 0, m_gap);
  }

private:
  bool possible_p (distance_class distance, int k, const range &gap) const;
  exact convert (const polynomial &value) const;
  bool nonnegative_p (const exact &value) const;
  void accumulate (range &sum, const exact &factor, const range &term) const;

  /* Unknowns are shifted so that these have 0 as their least value.  */
  std::map<int, long> m_least;
  /* The gap between the addresses, if all distances are 0.  */
  range m_gap;
  /* For each common level, TO's stride and the last iteration's number.  */
  std::vector<exact> m_strides;
  std::vector<std::optional<exact>> m_last;
  int m_from_size, m_to_size;
};

overlap_test::overlap_test (const affine_access &from, const affine_access &to,
                            const std::vector<level_extent> &levels,
                            int common, bool prefer_constants)
    : m_from_size (from.size), m_to_size (to.size)
{
  /* A trip count of N + C shows that N is at least 1 - C.  */
  size_t depth = std::max (from.strides.size (), to.strides.size ());
  for (size_t k = 0; k < depth; k++)
    if (const auto &trips = levels[k].trips; trips && !trips->constant_p ())
      {
        int id = trips->terms ().rbegin ()->first[0];
        if (*trips - trips->constant () == polynomial::unknown (id))
          m_least.emplace (id, static_cast<long> (1 - trips->constant ()));
      }

  exact base = convert (to.base) - convert (from.base);
  m_gap = { base, base };
  for (size_t k = 0; k < depth; k++)
    {
      const level_extent &level = levels[k];
      std::optional<exact> last;
      if (level.max_trips && (prefer_constants || !level.trips))
        last = convert (*level.max_trips - 1);
      else if (level.trips)
        last = convert (*level.trips - 1);

      auto stride = [&] (const affine_access &access) {
        return k < access.strides.size () ? convert (access.strides[k])
                                          : exact ();
      };
      accumulate (m_gap, stride (to) - stride (from), { exact (), last });
      if (k < static_cast<size_t> (common))
        {
          m_strides.push_back (stride (to));
          m_last.push_back (last);
        }
    }
}

exact
overlap_test::convert (const polynomial &value) const
{
  exact result;
  for (const auto &[product, factor] : value.terms ())
    result.add (product, static_cast<long> (factor));
  return result.substitute ([&] (int id) {
    auto least = m_least.find (id);
    return exact::unknown (id)
           + constant (least == m_least.end () ? 0 : least->second);
  });
}

bool
overlap_test::nonnegative_p (const exact &value) const
{
  for (const auto &term : value.terms ())
    if (term.second < 0)
      return false;
  return !value.mentions ([&] (int id) { return m_least.count (id) == 0; });
}

/* Add FACTOR times TERM to SUM.  */
void
overlap_test::accumulate (range &sum, const exact &factor,
                          const range &term) const
{
  if (factor == exact ())
    return;
  range ordered;
  if (nonnegative_p (factor) || term.low == term.high)
    ordered = term;
  else if (nonnegative_p (exact () - factor))
    ordered = { term.high, term.low };

  auto add = [&] (std::optional<exact> &end, const std::optional<exact> &by) {
    if (end && by)
      end = *end + factor * *by;
    else
      end.reset ();
  };
  add (sum.low, ordered.low);
  add (sum.high, ordered.high);
}

/* Whether the accesses may meet, if the levels before K have made the gap GAP.
   A level whose distance may be anything is tried with each sign in turn, so
   that the columns of an array are seen to be apart as well as its rows.  */
bool
overlap_test::possible_p (distance_class distance, int k,
                          const range &gap) const
{
  if (k == static_cast<int> (m_strides.size ()))
    return !(gap.low && nonnegative_p (*gap.low - constant (m_from_size)))
           && !(gap.high && nonnegative_p (constant (-m_to_size) - *gap.high));

  auto with = [&] (const range &span) {
    range sum = gap;
    accumulate (sum, m_strides[k], span);
    return possible_p (distance, k + 1, sum);
  };
  const std::optional<exact> &last = m_last[k];
  if (k == 0)
    {
      exact least = constant (distance.outer);
      return !(last && nonnegative_p (least - constant (1) - *last))
             && with ({ least,
                        distance.outer < max_exact_distance ? least : last });
    }
  range ahead{ constant (1), last }, behind{ std::nullopt, constant (-1) };
  if (last)
    behind.low = exact () - *last;
  if (distance.inner_level == 0 || k < distance.inner_level)
    return possible_p (distance, k + 1, gap);
  if (k == distance.inner_level)
    return with (distance.negative ? behind : ahead);
  return possible_p (distance, k + 1, gap) || with (ahead) || with (behind);
}

} // namespace

std::vector<distance_class>
find_distances (const affine_access *from, const affine_access *to,
                const std::vector<level_extent> &levels, int common,
                bool from_first)
{
  std::vector<overlap_test> tests;
  if (from && to)
    for (bool prefer_constants : { false, true })
      tests.emplace_back (*from, *to, levels, common, prefer_constants);

  std::vector<distance_class> found;
  auto find_least = [&] (int first, int inner_level, bool negative) {
    for (int outer = first; outer <= max_exact_distance; outer++)
      {
        distance_class distance{ outer, inner_level, negative };
        if (std::all_of (tests.begin (), tests.end (), [&] (const auto &test) {
              return test.possible_p (distance);
            }))
          {
            found.push_back (distance);
            return;
          }
      }
  };
  find_least (from_first ? 0 : 1, 0, false);
  for (int level = 1; level < common; level++)
    {
      find_least (0, level, false);
      find_least (1, level, true);
    }
  return found;
}

} // namespace tailor
