/* A MIPS with narrow register fields.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/narrow-machine.h"

#include <stdexcept>

namespace tailor
{

namespace
{

/* Stored streams depend on this.  After the ABI's come callee-saved registers,
   of which the first 16 would otherwise have just one, and then both kinds by
   turns.  */
constexpr std::array<int, difference_code::registers> ranking
    = { 0, 29, 31, 28, 25, 4,  2,  5,  6,  7,  3,  30, 16, 17, 18, 19,
        8, 20, 9,  21, 10, 22, 11, 23, 12, 13, 14, 15, 24, 1,  26, 27 };

} // namespace

narrow_machine::narrow_machine (int bits) : m_bits (bits)
{
  if (bits < 2 || bits > 5)
    throw std::invalid_argument ("a machine with modes has 2 to 5 bits");
}

uint32_t
narrow_machine::first_registers (int count)
{
  uint32_t set = 0;
  for (int rank = 0; rank < count; ++rank)
    set |= 1U << ranking.at (rank);
  return set;
}

std::vector<int>
narrow_machine::reserved_choices () const
{
  int codes = direct ().registers;
  std::vector<int> choices = { codes - 1 };
  for (int reserved : { codes - 2, codes * 3 / 4, codes / 2, codes / 4 })
    if (reserved >= least_reserved && reserved < choices.back ())
      choices.push_back (reserved);
  return choices;
}

field_mode
narrow_machine::mode_for (uint32_t used, int reserved) const
{
  for (int count = difference_code::registers; count > direct ().registers;
       --count)
    if (used >> ranking[count - 1] & 1)
      return { count, reserved };
  return direct ();
}

difference_code
narrow_machine::code (field_mode mode) const
{
  int codes = direct ().registers;
  if (!(mode == direct ())
      && (mode.registers <= codes
          || mode.registers > difference_code::registers
          || mode.reserved < least_reserved || mode.reserved >= codes))
    throw std::invalid_argument ("the machine has no such mode");
  /* Codes count down from the top, so a register has one in all modes.  */
  return { m_bits,
           { ranking.rend () - mode.reserved, ranking.rend () },
           first_registers (mode.registers) };
}

} // namespace tailor
