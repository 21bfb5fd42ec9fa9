/* Packing and encoding the bundles of a VLIW machine.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/bundles.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <map>
#include <numeric>
#include <set>

namespace tailor
{

namespace
{

using template_table = std::vector<bundle_template>;

/* The bits that give the size of a table, less one.  */
constexpr int table_size_bits = 8;

int
size_of (slot_set set)
{
  return int (std::bitset<max_bundle_slots> (set).count ());
}

slot_set
pattern_of (const bundle &b)
{
  slot_set used = 0;
  for (uint32_t operation : b)
    used = used << 1 | (operation != 0);
  return used;
}

int
identifier_bits (size_t entries)
{
  int bits = 0;
  while (size_t (1) << bits < entries)
    ++bits;
  return bits;
}

/* Move the operations in STORED from B to OUT.  */
void
put_slots (bit_writer &out, bundle &b, slot_set stored)
{
  for (size_t slot = 0; slot < b.size (); ++slot)
    if (stored & slot_bit (slot, b.size ()))
      {
        out.put (b[slot], operation_bits);
        b[slot] = 0;
      }
}

void
get_slots (bit_reader &in, bundle &b, slot_set stored)
{
  for (size_t slot = 0; slot < b.size (); ++slot)
    if (stored & slot_bit (slot, b.size ()))
      b[slot] |= in.get (operation_bits);
}

/* The cheapest groups for each pattern, found on demand.  */
class covers
{
public:
  explicit covers (const template_table &table)
      : m_table (table), m_id_bits (identifier_bits (table.size ()))
  {
  }

  struct cover
  {
    int bits, first_template;
  };

  cover
  of (slot_set pattern)
  {
    cover &best = m_known[pattern];
    if (best.bits)
      return best;
    best.bits = INT_MAX;
    for (size_t id = 0; id < m_table.size (); ++id)
      {
        auto [slots, chains] = m_table[id];
        slot_set rest = pattern & ~slots;
        if (chains ? rest == pattern : rest != 0)
          continue;
        int bits = m_id_bits + size_of (slots) * operation_bits;
        if (chains && bits < best.bits)
          bits += of (rest).bits;
        if (bits < best.bits)
          best = { bits, int (id) };
      }
    return best;
  }

private:
  const template_table &m_table;
  int m_id_bits;
  std::array<cover, 1 << max_bundle_slots> m_known = {};
};

} // namespace

std::vector<bundle>
pack_bundles (const std::vector<slot_set> &choices,
              const std::vector<dependence> &dependences, int slots)
{
  int count = int (choices.size ());
  std::vector<std::vector<const dependence *>> outgoing (count);
  std::vector<int> waiting (count), height (count), earliest (count);
  for (const dependence &d : dependences)
    {
      outgoing[d.from].push_back (&d);
      ++waiting[d.to];
    }
  /* Those that wait for nothing, the most urgent first.  */
  std::set<std::pair<int, int>> ready;
  for (int op = count - 1; op >= 0; --op)
    {
      for (const dependence *d : outgoing[op])
        height[op] = std::max (height[op], d->latency + height[d->to]);
      if (!waiting[op])
        ready.emplace (-height[op], op);
    }

  /* An operation takes the free slot that the fewest could have.  */
  std::vector<int> demand (slots), preference (slots);
  for (slot_set set : choices)
    for (int slot = 0; slot < slots; ++slot)
      demand[slot] += (set & slot_bit (slot, slots)) != 0;
  std::iota (preference.begin (), preference.end (), 0);
  std::stable_sort (preference.begin (), preference.end (),
                    [&] (int a, int b) { return demand[a] < demand[b]; });

  std::vector<bundle> code;
  while (!ready.empty ())
    {
      int op = ready.begin ()->second;
      ready.erase (ready.begin ());
      size_t cycle = earliest[op];
      for (;; ++cycle)
        {
          if (cycle >= code.size ())
            code.resize (cycle + 1, bundle (slots));
          auto slot = std::find_if (
              preference.begin (), preference.end (), [&] (int s) {
                return !code[cycle][s] && (choices[op] & slot_bit (s, slots));
              });
          if (slot != preference.end ())
            {
              code[cycle][*slot] = op + 1;
              break;
            }
        }
      for (const dependence *d : outgoing[op])
        {
          earliest[d->to]
              = std::max (earliest[d->to], int (cycle) + d->latency);
          if (--waiting[d->to] == 0)
            ready.emplace (-height[d->to], d->to);
        }
    }
  return code;
}

bit_writer
encode_with_masks (const std::vector<bundle> &code, int slots)
{
  bit_writer out;
  for (bundle b : code)
    {
      out.put (pattern_of (b), slots);
      put_slots (out, b, pattern_of (b));
    }
  return out;
}

std::vector<bundle>
decode_masks (std::string_view bytes, size_t count, int slots)
{
  bit_reader in (bytes);
  std::vector<bundle> code (count, bundle (slots));
  for (bundle &b : code)
    get_slots (in, b, in.get (slots));
  return code;
}

/* Add the template that saves most, again and again, and keep the best table
   on the way: one more may widen every identifier, and pay only later.  */
std::vector<bundle_template>
choose_templates (const std::vector<bundle> &code, int slots, size_t limit)
{
  std::map<slot_set, long> counts;
  for (const bundle &b : code)
    ++counts[pattern_of (b)];
  auto bits_with = [&] (const template_table &table) {
    covers cheapest (table);
    long bits = long (table.size ()) * (slots + 1);
    for (auto [pattern, count] : counts)
      bits += count * cheapest.of (pattern).bits;
    return bits;
  };

  template_table candidates;
  std::set<slot_set> parts;
  for (auto [pattern, count] : counts)
    parts.insert (pattern);
  for (int slot = 0; slot < slots; ++slot)
    parts.insert (slot_bit (slot, slots));
  for (slot_set part : parts)
    for (bool chains : { false, true })
      candidates.push_back ({ part, chains });

  /* No one chained template gains without others, so there is a second start,
     in which single slots chain to an empty end.  */
  const template_table plain = { { (1U << slots) - 1, false } };
  template_table chained = { plain[0], { 0, false } }, best = plain;
  slot_set used = 0;
  for (auto [pattern, count] : counts)
    used |= pattern;
  for (int slot = 0; slot < slots; ++slot)
    if (used & slot_bit (slot, slots))
      chained.push_back ({ slot_bit (slot, slots), true });

  long least = bits_with (best);
  for (template_table table : { plain, chained })
    for (size_t most = std::min (limit, table.size () + counts.size ());
         table.size () <= most;)
      {
        if (long bits = bits_with (table); bits < least)
          {
            least = bits;
            best = table;
          }
        if (table.size () == most)
          break;
        std::vector<long> sizes;
        table.emplace_back ();
        for (bundle_template candidate : candidates)
          {
            table.back () = candidate;
            sizes.push_back (bits_with (table));
          }
        table.back ()
            = candidates[std::min_element (sizes.begin (), sizes.end ())
                         - sizes.begin ()];
      }
  return best;
}

bit_writer
encode_with_templates (const std::vector<bundle> &code, int slots,
                       const std::vector<bundle_template> &table)
{
  bit_writer out;
  out.put (table.size () - 1, table_size_bits);
  for (bundle_template entry : table)
    {
      out.put (entry.slots, slots);
      out.put (entry.chains, 1);
    }
  covers cheapest (table);
  for (bundle b : code)
    for (bool chains = true; chains;)
      {
        int id = cheapest.of (pattern_of (b)).first_template;
        out.put (id, identifier_bits (table.size ()));
        put_slots (out, b, table[id].slots);
        chains = table[id].chains;
      }
  return out;
}

std::vector<bundle>
decode_templates (std::string_view bytes, size_t count, int slots)
{
  bit_reader in (bytes);
  template_table table (in.get (table_size_bits) + 1);
  for (bundle_template &entry : table)
    entry = { in.get (slots), in.get (1) != 0 };
  std::vector<bundle> code (count, bundle (slots));
  for (bundle &b : code)
    for (bool chains = true; chains;)
      {
        bundle_template entry
            = table.at (in.get (identifier_bits (table.size ())));
        get_slots (in, b, entry.slots);
        chains = entry.chains;
      }
  return code;
}

} // namespace tailor
