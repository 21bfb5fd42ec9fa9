/* Packing bundles, and their encodings.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/bundles.h"
#include "seeded.h"

#include <algorithm>
#include <gtest/gtest.h>

using namespace tailor;

TEST (bundles, a_mask_comes_before_the_operations)
{
  bit_writer out = encode_with_masks ({ { 1, 0, 2, 0, 0, 3, 4, 5 } }, 8);
  EXPECT_EQ (out.size (), 8U + 5 * 32);
  bit_reader in (out.bytes ());
  EXPECT_EQ (in.get (8), 0b10100111U);
  for (uint32_t operation = 1; operation <= 5; ++operation)
    EXPECT_EQ (in.get (32), operation);
}

TEST (bundles, chained_groups_make_one_bundle)
{
  const std::vector<bundle> code = { { 1, 0, 2, 0, 0, 3, 0, 4 } };
  bit_writer out = encode_with_templates (
      code, 8, { { 0xff, false }, { 0b10100100, true }, { 0b11, false } });
  /* The table, two identifiers, four operations and a nop.  */
  EXPECT_EQ (out.size (), 8U + 3 * 9 + 2 * 2 + 5 * 32);
  EXPECT_EQ (decode_templates (out.bytes (), 1, 8), code);
}

TEST (bundles, a_small_table_learns_to_chain)
{
  std::vector<bundle> code;
  for (uint32_t i = 0; i < 80; ++i)
    code.push_back ({ i & 1, i & 2, 0, 0, 0, 0, i & 4, 1 });
  std::vector<bundle_template> table = choose_templates (code, 8, 6);
  EXPECT_TRUE (std::any_of (table.begin (), table.end (),
                            [] (bundle_template t) { return t.chains; }));
}

TEST (bundles, both_encodings_decode_exactly)
{
  seeded pick (1);
  for (int trial = 0; trial < 300; ++trial)
    {
      int slots = pick (2, 8), limit = pick (1, 20);
      std::vector<bundle> code (pick (0, 40), bundle (slots));
      for (bundle &b : code)
        for (uint32_t &operation : b)
          operation = pick (0, 2) ? 0 : -pick (1, 1 << 30);
      ASSERT_EQ (decode_masks (encode_with_masks (code, slots).bytes (),
                               code.size (), slots),
                 code);
      std::vector<bundle_template> table
          = choose_templates (code, slots, limit);
      ASSERT_LE (int (table.size ()), limit);
      ASSERT_EQ (decode_templates (
                     encode_with_templates (code, slots, table).bytes (),
                     code.size (), slots),
                 code);
    }
}

TEST (bundles, packing_keeps_slots_and_dependences)
{
  seeded pick (2);
  for (int trial = 0; trial < 1000; ++trial)
    {
      int slots = pick (2, 8), count = pick (1, 12);
      std::vector<slot_set> choices;
      std::vector<dependence> dependences;
      for (int op = 0; op < count; ++op)
        {
          choices.push_back (pick (1, (1 << slots) - 1));
          for (int earlier = 0; earlier < op; ++earlier)
            if (pick (0, 3) == 0)
              dependences.push_back ({ earlier, op, pick (0, 3) });
        }
      std::vector<bundle> code = pack_bundles (choices, dependences, slots);
      std::vector<int> cycles (count, -1);
      for (size_t cycle = 0; cycle < code.size (); ++cycle)
        for (int slot = 0; slot < slots; ++slot)
          if (uint32_t word = code[cycle][slot])
            {
              ASSERT_TRUE (choices[word - 1] & slot_bit (slot, slots));
              ASSERT_EQ (cycles[word - 1], -1);
              cycles[word - 1] = int (cycle);
            }
      ASSERT_EQ (std::count (cycles.begin (), cycles.end (), -1), 0);
      for (const dependence &d : dependences)
        ASSERT_GE (cycles[d.to], cycles[d.from] + d.latency);
    }
}

TEST (bundles, independent_operations_share_a_bundle)
{
  EXPECT_EQ (pack_bundles ({ 0b11, 0b10, 0b11 }, { { 1, 2, 2 } }, 2),
             (std::vector<bundle>{ { 2, 1 }, { 0, 0 }, { 0, 3 } }));
}
