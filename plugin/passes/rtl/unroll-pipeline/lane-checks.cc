/* Run-time tests that the lanes of a group touch different memory.

   Accesses that move together form a region.  Each test is one unsigned
   comparison, of values that earlier tests have shown to be too small to wrap.
   A stride that is not a constant must be positive.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "lanes.h"

namespace tailor
{

namespace
{

constexpr double failing_chance = 0.02;
/* Bounds on the bytes that one loop sweeps, on a step that is not a constant,
   on the distance between lanes, and on an offset within a region.  */
constexpr int64_t max_sweep = 1 << 27, max_step = 1 << 14,
                  max_stride = 1 << 24, max_offset = 1 << 12;
constexpr size_t max_depth = 4;

int64_t
signed_constant (const polynomial &value)
{
  return int64_t (wrap (value, Pmode).constant ());
}

bool
is_negative (const polynomial &value)
{
  return value.constant_p () && signed_constant (value) < 0;
}

polynomial
magnitude (const polynomial &value)
{
  return is_negative (value) ? polynomial () - value : value;
}

/* From BASE + LOW up to BASE + HIGH.  */
struct span
{
  polynomial low, high;

  void
  sweep (const polynomial &step, const polynomial &times)
  {
    polynomial &end = is_negative (step) ? low : high;
    end = end + step * times;
  }
};

} // namespace

std::optional<size_t>
lane_checks::region_of (evolution &values, const loop_access &access)
{
  if (!access.affine || access.loops.size () > max_depth
      || !values.is_at_hand (access.affine->base)
      || !all_of (access.affine->strides, [&] (const polynomial &stride) {
           return values.is_at_hand (stride);
         }))
    return std::nullopt;
  lane_region own = { wrap (access.affine->base, Pmode),
                      wrap (access.affine->strides[0], Pmode),
                      {},
                      0,
                      access.affine->size };
  for (size_t k = 1; k < access.loops.size (); ++k)
    if (!(access.affine->strides[k] == polynomial ()))
      own.steps.emplace_back (access.loops[k],
                              wrap (access.affine->strides[k], Pmode));
  for (size_t i = 0; i < m_regions.size (); ++i)
    {
      lane_region &other = m_regions[i];
      polynomial gap = own.base - other.base;
      if (int64_t offset = signed_constant (gap);
          gap.constant_p () && std::abs (offset) < max_offset
          && own.stride == other.stride && own.steps == other.steps)
        {
          other.low = std::min (other.low, offset);
          other.high = std::max (other.high, offset + own.high);
          return i;
        }
    }
  m_regions.push_back (own);
  return m_regions.size () - 1;
}

/* Find the trip count of each loop in which REGION moves.  */
bool
lane_checks::count (const loop_scope &loops, evolution &values, size_t region)
{
  for (const auto &step : m_regions[region].steps)
    {
      auto found = count_exit (values, loops.exits (step.first)[0]);
      if (!found || !found->exact () || !values.is_at_hand (found->distance)
          || !(found->code == NE ? pow2p_hwi (std::abs (found->step))
                                 : std::abs (found->step) == 1)
          || GET_MODE_UNIT_BITSIZE (found->mode) < 32)
        return false;
      m_counts.emplace (step.first->num, *found);
    }
  return true;
}

std::optional<lane_checks::method>
lane_checks::separate (const loop_scope &loops, evolution &values,
                       const loop_access &a, const loop_access &b)
{
  auto first = region_of (values, a), second = region_of (values, b);
  if (!first || !second)
    return std::nullopt;
  const lane_region &x = m_regions[*first], &y = m_regions[*second];
  polynomial gap = y.base - x.base;
  method way = method::apart;
  if (gap.constant_p ())
    {
      int64_t offset = signed_constant (gap),
              stride = std::abs (signed_constant (x.stride));
      int64_t width = std::max (x.high, offset + y.high)
                      - std::min (x.low, offset + y.low);
      if (!(x.stride == y.stride) || std::abs (offset) >= max_offset
          || (x.stride.constant_p () && width > stride))
        return std::nullopt;
      way = first == second && x.stride.constant_p () && x.steps.size () == 1
                    && (!x.steps[0].second.constant_p ()
                        || std::abs (signed_constant (x.steps[0].second))
                               > stride)
                ? method::columns
                : method::rows;
    }
  if (way != method::columns
      && !(count (loops, values, *first) && count (loops, values, *second)))
    return std::nullopt;
  m_pairs[std::minmax (*first, *second)] = way;
  /* A region may have grown since its method was chosen.  */
  for (const auto &[pair, chosen] : m_pairs)
    if (const lane_region &region = m_regions[pair.first];
        chosen == method::columns
        && region.high - region.low
               > std::abs (signed_constant (region.stride)))
      return std::nullopt;
  return way;
}

int
lane_checks::insns () const
{
  constexpr int for_pair = 8, for_count = 4;
  return for_pair * size () + for_count * int (m_counts.size ());
}

void
lane_checks::emit (guarded_path &path, evolution &values, int lanes) const
{
  auto refuse_if
      = [&] (const polynomial &a, rtx_code code, const polynomial &b) {
          rtx left = force_reg (Pmode, values.emit (a, Pmode));
          path.branch (code, left, values.emit (b, Pmode),
                       guarded_path::fallback, failing_chance);
        };
  std::vector<std::pair<polynomial, int64_t>> bounded;
  auto bound = [&] (const polynomial &value, int64_t most) {
    if (!value.constant_p ()
        && !boost::count (bounded, std::pair (value, most)))
      refuse_if (bounded.emplace_back (value, most).first, GEU, most);
  };

  /* By loop, the largest step that a test multiplies by its trip count.  */
  std::map<int, int64_t> fastest;
  for (const auto &[pair, way] : m_pairs)
    for (size_t index : { pair.first, pair.second })
      {
        bound (m_regions[index].stride, max_stride);
        for (const auto &[loop, step] : m_regions[index].steps)
          {
            bound (step, max_step);
            fastest[loop->num] = std::max (
                fastest[loop->num], step.constant_p ()
                                        ? std::abs (signed_constant (step))
                                        : max_step);
          }
      }
  /* The number of each loop's last iteration.  */
  std::map<int, polynomial> last;
  for (const auto &[number, count] : m_counts)
    {
      rtx index = emit_operation (
          LSHIFTRT, count.mode, values.emit (count.distance - 1, count.mode),
          GEN_INT (exact_log2 (std::abs (count.step))));
      path.branch (GEU, force_reg (count.mode, index),
                   GEN_INT (max_sweep / fastest.at (number)),
                   guarded_path::fallback, failing_chance);
      last[number]
          = CONST_INT_P (index)
                ? polynomial (INTVAL (index))
                : values.leaf (force_reg (
                    Pmode, convert_modes (Pmode, count.mode, index, true)));
    }

  auto span_of = [&] (const lane_region &region) {
    span bytes = { region.base + region.low, region.base + region.high };
    for (const auto &[loop, step] : region.steps)
      bytes.sweep (step, last.at (loop->num));
    return bytes;
  };
  for (const auto &[pair, way] : m_pairs)
    {
      const lane_region &x = m_regions[pair.first],
                        &y = m_regions[pair.second];
      if (way == method::columns)
        {
          refuse_if (magnitude (x.steps[0].second), LTU,
                     magnitude (x.stride) * (lanes - 1) + (x.high - x.low));
          continue;
        }
      span a = span_of (x), b = span_of (y);
      if (way == method::rows)
        {
          refuse_if (magnitude (x.stride), LTU, a.high - b.low);
          if (pair.first != pair.second)
            refuse_if (magnitude (x.stride), LTU, b.high - a.low);
          continue;
        }
      a.sweep (x.stride, lanes - 1);
      b.sweep (y.stride, lanes - 1);
      refuse_if (b.high - 1 - a.low, LTU, a.high - a.low + b.high - b.low - 1);
    }
}

} // namespace tailor
