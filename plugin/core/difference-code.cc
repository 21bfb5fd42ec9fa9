/* Differential register encoding.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/core/difference-code.h"

#include <charconv>
#include <sstream>
#include <stdexcept>

namespace tailor
{

namespace
{

std::vector<int>
members (uint32_t set)
{
  std::vector<int> regs;
  for (int reg = 0; reg < difference_code::registers; ++reg)
    if (set >> reg & 1)
      regs.push_back (reg);
  return regs;
}

} // namespace

difference_code::difference_code (int bits, uint32_t reserved)
    : difference_code (bits, members (reserved), ~0U)
{
  if (m_diff_n < 1)
    throw std::invalid_argument (
        "the reserved registers leave no code for a difference");
}

difference_code::difference_code (int bits, const std::vector<int> &reserved,
                                  uint32_t present)
    : m_bits (bits)
{
  if (bits < 1 || bits > 5)
    throw std::invalid_argument ("a field must have 1 to 5 bits");
  for (int reg : reserved)
    m_reserved |= 1U << reg;
  m_differential = present & ~m_reserved;
  std::vector<int> order = members (m_differential);
  m_reg_n = int (order.size ());
  m_diff_n = (1 << bits) - int (reserved.size ());
  order.insert (order.end (), reserved.begin (), reserved.end ());
  for (int rank = 0; rank < int (order.size ()); ++rank)
    m_rank[m_order[rank] = order[rank]] = rank;
}

uint32_t
difference_code::parse_registers (const std::string &list)
{
  uint32_t set = 0;
  std::istringstream items (list == "none" ? "" : list);
  for (std::string item; std::getline (items, item, ',');)
    {
      unsigned reg = 0;
      const char *end = item.data () + item.size ();
      auto [stop, error] = std::from_chars (item.data (), end, reg);
      if (error != std::errc () || stop != end || reg >= registers)
        throw std::invalid_argument ("'" + item
                                     + "' is not a register from 0 to 31");
      set |= 1U << reg;
    }
  return set;
}

int
difference_code::encode (int last_reg, int reg) const
{
  return is_reserved (reg) ? m_diff_n + m_rank[reg] - m_reg_n
                           : difference (last_reg, reg);
}

int
difference_code::decode (int last_reg, int code) const
{
  return m_order[is_difference (code) ? (m_rank[last_reg] + code) % m_reg_n
                                      : m_reg_n + code - m_diff_n];
}

int
difference_code::out_of_range (const std::vector<int> &fields) const
{
  int count = 0, last_reg = -1;
  for (int reg : fields)
    if (!is_reserved (reg))
      {
        count += last_reg >= 0 && !reaches (last_reg, reg);
        last_reg = reg;
      }
  return count;
}

} // namespace tailor
