/* Differential register encoding, after Zhuang and Pande (PLDI 2005): a field
   holds the distance upwards from last_reg, the register of the field before.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tailor
{

/* The codes below diff_n are differences, among the registers that are not
   reserved.  Each of the rest names a reserved register, and leaves last_reg
   alone.  */
class difference_code
{
public:
  static constexpr int registers = 32;
  static constexpr int default_bits = 4;
  static constexpr const char *default_reserved = "0,29,31";

  /* Throws std::invalid_argument unless fields of BITS bits leave a code for
     a difference, beside those for the set RESERVED.  */
  difference_code (int bits, uint32_t reserved);

  /* A code for just the set PRESENT, of which RESERVED lists some in the order
     of their codes.  */
  difference_code (int bits, const std::vector<int> &reserved,
                   uint32_t present);

  /* The set that LIST names: numbers with commas between, or "none".  Throws
     std::invalid_argument.  */
  static uint32_t parse_registers (const std::string &list);

  int
  bits () const
  {
    return m_bits;
  }
  uint32_t
  reserved () const
  {
    return m_reserved;
  }
  bool
  is_reserved (int reg) const
  {
    return m_reserved >> reg & 1;
  }
  /* Whether differences lead to REG.  */
  bool
  is_differential (int reg) const
  {
    return m_differential >> reg & 1;
  }
  bool
  is_difference (int code) const
  {
    return code < m_diff_n;
  }

  /* Whether one field can name REG after LAST_REG.  */
  bool
  reaches (int last_reg, int reg) const
  {
    return is_reserved (reg) || difference (last_reg, reg) < m_diff_n;
  }

  int encode (int last_reg, int reg) const;
  int decode (int last_reg, int code) const;

  /* How many of the successive FIELDS are out of range.  */
  int out_of_range (const std::vector<int> &fields) const;

private:
  int
  difference (int from, int to) const
  {
    int d = m_rank[to] - m_rank[from];
    return d < 0 ? d + m_reg_n : d;
  }

  int m_bits;
  uint32_t m_reserved = 0, m_differential;
  int m_reg_n = 0, m_diff_n = 0;
  /* The registers with the reserved ones last, and the inverse.  */
  std::array<int, registers> m_order = {}, m_rank = {};
};

} // namespace tailor
