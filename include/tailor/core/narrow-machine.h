/* A MIPS whose register fields are too narrow for its 32 registers.

   The registers are ranked, with those that the ABI needs first.  In the
   direct mode a field of W bits names one of the first 2^W.  A differential
   mode reaches more: its first few keep their direct codes, and the other
   codes are differences among the rest.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/core/difference-code.h"

namespace tailor
{

/* How many registers can be named, and how many of those are reserved.  */
struct field_mode
{
  int registers, reserved;

  bool
  is_direct () const
  {
    return registers == reserved;
  }
  bool
  operator== (const field_mode &other) const
  {
    return registers == other.registers && reserved == other.reserved;
  }
};

class narrow_machine
{
public:
  /* Every mode reserves $0, $sp and $ra.  */
  static constexpr int least_reserved = 3;
  /* The ABI's own registers and the frame pointer; and all but those of the
     assembler and the kernel.  */
  static constexpr int least_allocated = 12, most_allocated = 29;

  /* Throws std::invalid_argument unless BITS is 2 to 5.  */
  explicit narrow_machine (int bits);

  /* The set of the first COUNT registers.  */
  static uint32_t first_registers (int count);

  field_mode
  direct () const
  {
    return { 1 << m_bits, 1 << m_bits };
  }

  /* The numbers of reserved registers that are worth trying: from a mode that
     is almost direct, to one that is almost all differences.  */
  std::vector<int> reserved_choices () const;

  /* The mode of fewest registers that names all of the set USED.  Unless that
     is the direct one, it reserves RESERVED.  */
  field_mode mode_for (uint32_t used, int reserved) const;

  /* Throws std::invalid_argument unless the machine has MODE.  */
  difference_code code (field_mode mode) const;

private:
  int m_bits;
};

} // namespace tailor
