/* Decodes RV64GC.  Capstone 4, which Debian 12 has, does not know RISC-V.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "riscv.h"

namespace tailor
{

namespace
{

using maybe_insn = std::optional<decoded_insn>;
using unit = timing_class;

/* The numbers of some registers in the code itself.  */
constexpr unsigned x_ra = 1, x_sp = 2, x_t0 = 5;

uint8_t
gpr (unsigned number)
{
  constexpr uint8_t same_job[32]
      = { reg_zero, reg_ra, reg_sp, 27, 28, 1,  10, 11, reg_fp, 16, 2,
          3,        4,      5,      6,  7,  8,  9,  17, 18,     19, 20,
          21,       22,     23,     24, 25, 26, 12, 13, 14,     15 };
  return same_job[number];
}

/* The twelve callee-saved registers come last.  */
uint8_t
fpr (unsigned number)
{
  return reg_first_fpr
         + (number < 8    ? number
            : number < 10 ? number + 12
            : number < 18 ? number - 2
            : number < 28 ? number + 4
                          : number - 12);
}

uint32_t
bits (uint32_t word, unsigned low, unsigned count)
{
  return word >> low & ((1U << count) - 1);
}

decoded_insn
operation (uint8_t result, uint8_t first = reg_zero, uint8_t second = reg_zero,
           unit timing = unit::alu)
{
  decoded_insn insn;
  insn.is_compact = true;
  insn.result = result == reg_zero ? uint8_t (reg_discard) : result;
  insn.sources[0] = first;
  insn.sources[1] = second;
  insn.timing = timing;
  return insn;
}

decoded_insn
as (insn_kind kind, decoded_insn insn)
{
  insn.kind = kind;
  return insn;
}

decoded_insn
add_immediate (unsigned rd, unsigned rs, bool is_zero)
{
  return as (rd == 0   ? insn_kind::nop
             : rs == 0 ? insn_kind::constant
             : is_zero ? insn_kind::copy
                       : insn_kind::other,
             operation (gpr (rd), gpr (rs)));
}

decoded_insn
access (bool stores, uint8_t value, unsigned base, int offset)
{
  decoded_insn insn
      = stores ? as (insn_kind::store, operation (reg_zero, value))
               : as (insn_kind::load,
                     operation (value, reg_zero, reg_zero, unit::load));
  insn.base = gpr (base);
  insn.offset = int16_t (offset);
  return insn;
}

decoded_insn
branch (unsigned first, unsigned second, int offset)
{
  decoded_insn insn = as (insn_kind::branch,
                          operation (reg_zero, gpr (first), gpr (second)));
  insn.offset = int16_t (offset);
  return insn;
}

/* A jump through RS, or a direct one if that is 0.  */
decoded_insn
jump (unsigned rd, unsigned rs)
{
  const bool returns = rd == 0 && (rs == x_ra || rs == x_t0);
  decoded_insn insn = as (rs == 0   ? insn_kind::jump
                          : returns ? insn_kind::return_jump
                                    : insn_kind::indirect_jump,
                          operation (gpr (rd), gpr (rs)));
  insn.links = rd == x_ra || rd == x_t0;
  return insn;
}

maybe_insn
decode_float (uint32_t word, unsigned rd, unsigned rs1, unsigned rs2)
{
  const bool is_double = bits (word, 25, 2);
  const unit divide
      = is_double ? unit::fp_divide_double : unit::fp_divide_single;
  switch (word >> 27)
    {
    /* The core adds in its multiplier.  */
    case 0x00:
    case 0x01:
    case 0x02:
      return operation (fpr (rd), fpr (rs1), fpr (rs2),
                        is_double ? unit::fp_multiply_double
                                  : unit::fp_multiply_single);
    case 0x03:
      return operation (fpr (rd), fpr (rs1), fpr (rs2), divide);
    case 0x0b:
      return operation (fpr (rd), fpr (rs1), reg_zero, divide);
    case 0x04:
    case 0x05:
      return as (word >> 27 == 0x04 && rs1 == rs2 && !bits (word, 12, 3)
                     ? insn_kind::copy
                     : insn_kind::other,
                 operation (fpr (rd), fpr (rs1), fpr (rs2), unit::fp_move));
    case 0x08:
      return operation (fpr (rd), fpr (rs1), reg_zero, unit::fp_convert);
    case 0x14:
      return operation (gpr (rd), fpr (rs1), fpr (rs2), unit::fp_compare);
    case 0x18:
      return operation (gpr (rd), fpr (rs1), reg_zero, unit::fp_convert);
    case 0x1a:
      return operation (fpr (rd), gpr (rs1), reg_zero, unit::fp_convert);
    case 0x1c:
      return operation (gpr (rd), fpr (rs1), reg_zero, unit::fp_transfer);
    case 0x1e:
      return operation (fpr (rd), gpr (rs1), reg_zero, unit::fp_transfer);
    default:
      return {};
    }
}

maybe_insn
decode_full (uint32_t word)
{
  const unsigned rd = bits (word, 7, 5), rs1 = bits (word, 15, 5),
                 rs2 = bits (word, 20, 5), function = bits (word, 12, 3);
  const int immediate = int32_t (word) >> 20;
  const int store_offset = (immediate & ~31) | int (rd);
  /* The other widths are those of vectors.  */
  const bool is_scalar = function == 2 || function == 3;
  switch (word & 0x7f)
    {
    case 0x03:
      return access (false, gpr (rd), rs1, immediate);
    case 0x23:
      return access (true, gpr (rs2), rs1, store_offset);
    case 0x07:
      return is_scalar ? access (false, fpr (rd), rs1, immediate)
                       : maybe_insn ();
    case 0x27:
      return is_scalar ? access (true, fpr (rs2), rs1, store_offset)
                       : maybe_insn ();
    case 0x2f: /* An atomic operation is timed as a load.  */
      {
        decoded_insn insn = access (false, gpr (rd), rs1, 0);
        insn.sources[0] = gpr (rs2);
        return insn;
      }
    case 0x0f: /* fence */
      return operation (reg_zero);
    case 0x13:
      if (function == 0)
        return add_immediate (rd, rs1, immediate == 0);
      [[fallthrough]];
    case 0x1b:
      return operation (gpr (rd), gpr (rs1));
    case 0x17:
    case 0x37:
      return as (insn_kind::constant, operation (gpr (rd)));
    case 0x33:
    case 0x3b:
      return operation (gpr (rd), gpr (rs1), gpr (rs2),
                        word >> 25 != 1 ? unit::alu
                        : function < 4  ? unit::multiply_to_gpr
                                        : unit::divide);
    case 0x43:
    case 0x47:
    case 0x4b:
    case 0x4f:
      {
        decoded_insn insn = *decode_float (bits (word, 0, 27), rd, rs1, rs2);
        insn.sources[2] = fpr (word >> 27);
        return insn;
      }
    case 0x53:
      return decode_float (word, rd, rs1, rs2);
    case 0x63:
      return branch (rs1, rs2,
                     int (bits (word, 8, 4) << 1 | bits (word, 25, 6) << 5
                          | bits (word, 7, 1) << 11)
                         - int (word >> 31 << 12));
    case 0x67:
      return jump (rd, rs1);
    case 0x6f:
      return jump (rd, 0);
    case 0x73:
      return function == 0
                 ? as (insn_kind::system_call, operation (reg_zero))
                 : operation (gpr (rd), function < 4 ? gpr (rs1) : gpr (0));
    default:
      return {};
    }
}

maybe_insn
decode_compressed (uint32_t word)
{
  const unsigned rd = bits (word, 7, 5), rs2 = bits (word, 2, 5);
  /* The short fields reach x8 to x15.  */
  const unsigned high = 8 + rd % 8, low = 8 + rs2 % 8;
  const unsigned function = bits (word, 13, 3), sign = bits (word, 12, 1);
  const bool stores = function > 4, is_float = function % 4 == 1;
  /* Offsets matter only to tell saves, which are of double words at sp.  */
  const int stack_offset = int (
      stores ? bits (word, 10, 3) << 3 | bits (word, 7, 3) << 6
             : sign << 5 | bits (word, 5, 2) << 3 | bits (word, 2, 3) << 6);
  switch ((word & 3) * 010 + function)
    {
    case 000:
      return word ? operation (gpr (low), reg_sp) : maybe_insn ();
    case 004:
      return {};
    case 010:
      return add_immediate (rd, rd, false);
    case 011:
    case 020:
      return operation (gpr (rd), gpr (rd));
    case 012:
      return add_immediate (rd, 0, false);
    case 013:
      return add_immediate (rd, rd == x_sp ? x_sp : 0, false);
    case 014:
      return operation (gpr (high), gpr (high),
                        gpr (bits (word, 10, 2) == 3 ? low : 0));
    case 015:
      return jump (0, 0);
    case 016:
    case 017:
      return branch (high, 0,
                     int (bits (word, 3, 2) << 1 | bits (word, 10, 2) << 3
                          | bits (word, 2, 1) << 5 | bits (word, 5, 2) << 6)
                         - int (sign << 8));
    case 024:
      if (rs2 == 0)
        return jump (sign ? x_ra : 0, rd);
      return sign ? operation (gpr (rd), gpr (rd), gpr (rs2))
                  : add_immediate (rd, rs2, true);
    default:
      if ((word & 3) == 0)
        return access (stores, (is_float ? fpr : gpr) (low), high, -1);
      return access (stores, (is_float ? fpr : gpr) (stores ? rs2 : rd), x_sp,
                     function % 4 == 2 ? -1 : stack_offset);
    }
}

}

maybe_insn
decode_riscv (uint32_t word)
{
  if ((word & 3) == 3)
    return decode_full (word);
  maybe_insn insn = decode_compressed (word & 0xffff);
  if (insn)
    insn->size = 2;
  return insn;
}

}
