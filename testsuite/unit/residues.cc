/* Residue sets against the arithmetic of the values that they stand for.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <random>

#include <gtest/gtest.h>

#include "tailor/core/residues.h"

namespace tailor
{

TEST (residues, are_exactly_those_of_the_values)
{
  std::mt19937_64 random (1);
  for (int trial = 0; trial < 2000; trial++)
    {
      uint64_t xs[] = { random (), random (), random () };
      uint64_t ys[] = { random (), random () };
      uint64_t factor = random ();
      unsigned size = 1 + random () % 70;
      residue_set a = 0, b = 0, sums = 0, products = 0, bytes = 0;
      for (uint64_t x : xs)
        {
          a |= residue_of (x);
          products |= residue_of (x * factor);
          for (unsigned i = 0; i < size; i++)
            bytes |= residue_of (x + i);
          for (uint64_t y : ys)
            {
              b |= residue_of (y);
              sums |= residue_of (x + y);
            }
        }
      ASSERT_EQ (add_residues (a, b), sums);
      ASSERT_EQ (scale_residues (a, factor), products);
      ASSERT_EQ (covered_residues (a, size), bytes);
    }
}

} // namespace tailor
