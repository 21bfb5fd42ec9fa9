/* Decodes release 2 of MIPS32 and MIPS64 into operands and timing classes.
   Opcodes are in octal, so that their digits are the row and column in the
   architecture manual's tables. SPDX-License-Identifier: GPL-3.0-or-later  */

#include "decode.h"
#include "mips16.h"
#include "riscv.h"

#include <cstring>
#include <endian.h>
#include <utility>

namespace tailor
{
namespace
{

using unit = timing_class;
using maybe_insn = std::optional<decoded_insn>;

struct fields
{
  explicit fields (uint32_t word)
      : opcode (word >> 26), rs (word >> 21 & 31), rt (word >> 16 & 31),
        rd (word >> 11 & 31), sa (word >> 6 & 31), function (word & 63),
        immediate (static_cast<int16_t> (word))
  {
  }

  unsigned opcode, rs, rt, rd, sa, function;
  int16_t immediate;
};

unsigned
fpr (unsigned number)
{
  return reg_first_fpr + number;
}

/* The condition code in the top three bits of a register FIELD.  */
unsigned
fcc (unsigned field)
{
  return reg_first_fcc + field / 4;
}

decoded_insn
operation (unit timing, unsigned result, unsigned a = reg_zero,
           unsigned b = reg_zero, unsigned c = reg_zero)
{
  decoded_insn insn;
  insn.timing = timing;
  insn.result = result == reg_zero ? unsigned (reg_discard) : result;
  insn.sources[0] = a;
  insn.sources[1] = b;
  insn.sources[2] = c;
  return insn;
}

decoded_insn
alu (unsigned result, unsigned a = reg_zero, unsigned b = reg_zero,
     unsigned c = reg_zero)
{
  return operation (unit::alu, result, a, b, c);
}

decoded_insn
as (insn_kind kind, decoded_insn insn)
{
  insn.kind = kind;
  return insn;
}

decoded_insn
memory (insn_kind kind, unsigned base, int16_t offset, decoded_insn insn)
{
  insn.base = base;
  insn.offset = offset;
  return as (kind, insn);
}

decoded_insn
load (const fields &f, unsigned result, unsigned merged = reg_zero)
{
  return memory (insn_kind::load, f.rs, f.immediate,
                 operation (unit::load, result, merged));
}

decoded_insn
store (const fields &f, unsigned value, unsigned result = reg_zero)
{
  return memory (insn_kind::store, f.rs, f.immediate,
                 operation (unit::load, result, value));
}

decoded_insn
transfer (insn_kind kind, unsigned link, unsigned a = reg_zero,
          unsigned b = reg_zero)
{
  decoded_insn insn = as (kind, alu (link, a, b));
  insn.links = link != reg_zero;
  return insn;
}

decoded_insn
branch (const fields &f, bool likely, unsigned a, unsigned b = reg_zero,
        unsigned link = reg_zero)
{
  decoded_insn insn = transfer (
      likely ? insn_kind::branch_likely : insn_kind::branch, link, a, b);
  insn.offset = f.immediate;
  return insn;
}

maybe_insn
decode_special (const fields &f)
{
  switch (f.function)
    {
    case 000: /* sll */
      if (f.rd == reg_zero)
        return as (insn_kind::nop, {});
      [[fallthrough]];
    case 002 ... 003: /* srl, rotr, sra */
      return alu (f.rd, f.rt);
    case 001: /* movf, movt */
      return alu (f.rd, f.rs, f.rd, fcc (f.rt));
    case 010: /* jr */
      return transfer (f.rs == reg_ra ? insn_kind::return_jump
                                      : insn_kind::indirect_jump,
                       reg_zero, f.rs);
    case 011: /* jalr */
      return transfer (insn_kind::indirect_jump, f.rd, f.rs);
    case 012 ... 013: /* movz, movn */
      return alu (f.rd, f.rs, f.rt, f.rd);
    case 014:
      return as (insn_kind::system_call, {});
    case 015: /* break */
    case 017: /* sync */
      return decoded_insn ();
    case 020: /* mfhi */
    case 022: /* mflo */
      return operation (unit::read_hilo, f.rd, reg_hilo);
    case 021:         /* mthi */
    case 023:         /* mtlo */
    case 030 ... 031: /* mult, multu */
      if (f.rd != 0)  /* An accumulator of the DSP extension.  */
        return {};
      return operation (f.function < 030 ? unit::alu : unit::multiply,
                        reg_hilo, f.rs, f.rt);
    case 032 ... 033: /* div, divu */
      return operation (unit::divide, reg_hilo, f.rs, f.rt);
    case 041: /* addu */
    case 045: /* or */
      if (f.rs == reg_zero || f.rt == reg_zero)
        return as (f.rs == f.rt ? insn_kind::constant : insn_kind::copy,
                   alu (f.rd, f.rs | f.rt));
      [[fallthrough]];
    case 004:         /* sllv */
    case 006 ... 007: /* srlv, rotrv, srav */
    case 040:         /* add */
    case 042 ... 044: /* sub, subu, and */
    case 046 ... 047: /* xor, nor */
    case 052 ... 053: /* slt, sltu */
      return alu (f.rd, f.rs, f.rt);
    case 060 ... 064: /* Conditional traps.  */
    case 066:
      return alu (reg_zero, f.rs, f.rt);
    default:
      return {};
    }
}

maybe_insn
decode_regimm (const fields &f)
{
  switch (f.rt)
    {
    case 000 ... 003: /* bltz, bgez and their likely forms */
    case 020 ... 023: /* The same, linking.  */
      {
        unsigned link = f.rt & 020 ? reg_ra : reg_zero;
        if (f.rs == reg_zero && (f.rt & 1))
          return transfer (insn_kind::jump, link);
        return branch (f, f.rt & 2, f.rs, reg_zero, link);
      }
    case 010 ... 014: /* Conditional traps.  */
    case 016:
    case 037: /* synci */
      return alu (reg_zero, f.rs);
    default:
      return {};
    }
}

maybe_insn
decode_special2 (const fields &f)
{
  switch (f.function)
    {
    case 000 ... 001: /* madd, maddu */
    case 004 ... 005: /* msub, msubu */
      if (f.rd != 0)
        return {};
      return operation (unit::multiply, reg_hilo, f.rs, f.rt, reg_hilo);
    case 002: /* mul */
      return operation (unit::multiply_to_gpr, f.rd, f.rs, f.rt);
    case 040 ... 041: /* clz, clo */
      return alu (f.rd, f.rs);
    default:
      return {};
    }
}

maybe_insn
decode_special3 (const fields &f)
{
  switch (f.function)
    {
    case 000: /* ext */
      return alu (f.rt, f.rs);
    case 004: /* ins */
      return alu (f.rt, f.rs, f.rt);
    case 040: /* wsbh, seb, seh */
      return alu (f.rd, f.rt);
    case 073: /* rdhwr */
      return alu (f.rt);
    default:
      return {};
    }
}

unit
fp_multiply (bool is_double)
{
  return is_double ? unit::fp_multiply_double : unit::fp_multiply_single;
}

maybe_insn
decode_fp_arithmetic (const fields &f)
{
  unsigned fd = fpr (f.sa), fs = fpr (f.rd), ft = fpr (f.rt);
  bool is_single = f.rs == 020, is_double = f.rs == 021;
  unit divide = is_single ? unit::fp_divide_single : unit::fp_divide_double;
  switch (f.function)
    {
    case 000 ... 001: /* add, sub */
      return operation (unit::fp_add, fd, fs, ft);
    case 002: /* mul */
      return operation (fp_multiply (is_double), fd, fs, ft);
    case 003: /* div */
      return operation (divide, fd, fs, ft);
    case 004:         /* sqrt */
    case 025 ... 026: /* recip, rsqrt */
      return operation (divide, fd, fs);
    case 006: /* mov */
      return as (insn_kind::copy, operation (unit::fp_move, fd, fs));
    case 005: /* abs */
    case 007: /* neg */
      return operation (unit::fp_move, fd, fs);
    case 040: /* cvt.s */
      return operation (is_double ? unit::fp_narrow : unit::fp_convert, fd,
                        fs);
    case 041: /* cvt.d */
      return operation (is_single ? unit::fp_widen : unit::fp_convert, fd, fs);
    case 010 ... 017: /* The roundings.  */
    case 044 ... 045: /* cvt.w, cvt.l */
      return operation (unit::fp_convert, fd, fs);
    case 021: /* movf, movt */
      return operation (unit::fp_move, fd, fs, fd, fcc (f.rt));
    case 022 ... 023: /* movz, movn */
      return operation (unit::fp_move, fd, fs, fd, f.rt);
    case 060 ... 077: /* c.cond */
      return operation (unit::fp_compare, fcc (f.sa), fs, ft);
    default:
      return {};
    }
}

maybe_insn
decode_cop1 (const fields &f)
{
  switch (f.rs)
    {
    case 000: /* mfc1 */
    case 003: /* mfhc1 */
      return operation (unit::fp_transfer, f.rt, fpr (f.rd));
    case 002: /* cfc1 */
      return operation (unit::fp_transfer, f.rt);
    case 004: /* mtc1 */
    case 007: /* mthc1 */
      return operation (unit::fp_transfer, fpr (f.rd), f.rt);
    case 006: /* ctc1 */
      return alu (reg_zero, f.rt);
    case 010: /* bc1f, bc1t and their likely forms */
      return branch (f, f.rt & 2, fcc (f.rt));
    case 020 ... 021: /* The formats s, d, w and l.  */
    case 024 ... 025:
      return decode_fp_arithmetic (f);
    default:
      return {};
    }
}

maybe_insn
decode_cop1x (const fields &f)
{
  switch (f.function)
    {
    case 000 ... 001: /* lwxc1, ldxc1, luxc1 */
    case 005:
      return memory (insn_kind::load, f.rs, 0,
                     operation (unit::load, fpr (f.sa), f.rt));
    case 010 ... 011: /* swxc1, sdxc1, suxc1 */
    case 015:
      return memory (insn_kind::store, f.rs, 0,
                     alu (reg_zero, fpr (f.rd), f.rt));
    case 017: /* prefx */
      return alu (reg_zero, f.rs, f.rt);
    case 040 ... 041: /* madd, msub, nmadd, nmsub */
    case 050 ... 051:
    case 060 ... 061:
    case 070 ... 071:
      return operation (fp_multiply (f.function & 1), fpr (f.sa), fpr (f.rs),
                        fpr (f.rd), fpr (f.rt));
    default:
      return {};
    }
}

maybe_insn
decode_32 (const fields &f)
{
  switch (f.opcode)
    {
    case 000:
      return decode_special (f);
    case 001:
      return decode_regimm (f);
    case 002: /* j */
      return transfer (insn_kind::jump, reg_zero);
    case 003: /* jal */
      return transfer (insn_kind::jump, reg_ra);
    case 035: /* jalx */
      {
        decoded_insn insn = transfer (insn_kind::jump, reg_ra);
        insn.switches_mode = true;
        return insn;
      }
    case 004: /* beq, beql */
    case 024:
      if (f.rs == reg_zero && f.rt == reg_zero)
        return transfer (insn_kind::jump, reg_zero);
      [[fallthrough]];
    case 005 ... 007: /* bne, blez, bgtz and their likely forms */
    case 025 ... 027:
      return branch (f, f.opcode & 020, f.rs, f.rt);
    case 010 ... 017: /* addi to lui */
      return as (f.rs == reg_zero ? insn_kind::constant : insn_kind::other,
                 alu (f.rt, f.rs));
    case 021:
      return decode_cop1 (f);
    case 023:
      return decode_cop1x (f);
    case 034:
      return decode_special2 (f);
    case 037:
      return decode_special3 (f);
    case 040 ... 041: /* lb, lh */
    case 043 ... 045: /* lw, lbu, lhu */
    case 060:         /* ll */
      return load (f, f.rt);
    case 042: /* lwl, lwr */
    case 046:
      return load (f, f.rt, f.rt);
    case 050 ... 053: /* sb, sh, swl, sw, swr */
    case 056:
      return store (f, f.rt);
    case 070: /* sc */
      return store (f, f.rt, f.rt);
    case 061: /* lwc1, ldc1 */
    case 065:
      return load (f, fpr (f.rt));
    case 071: /* swc1, sdc1 */
    case 075:
      return store (f, fpr (f.rt));
    case 063: /* pref */
      return alu (reg_zero, f.rs);
    default:
      return {};
    }
}

/* The 32-bit instruction that has the same operands as the 64-bit one F, or
   else F itself.  */
fields
narrowed (fields f)
{
  using renumbering = std::initializer_list<std::pair<unsigned, unsigned>>;
  auto renumber = [] (unsigned &field, renumbering pairs) {
    for (auto [wide, narrow] : pairs)
      if (field == wide)
        field = narrow;
  };
  switch (f.opcode)
    {
    case 000:
      if (f.function >= 070 && f.function % 4 != 1) /* dsll to dsra32 */
        f.function %= 4;
      else if (f.function / 4 == 013
               || f.function / 4 == 007) /* dadd to dsubu; dmult to ddivu */
        f.function -= f.function < 040 ? 004 : 014;
      else /* dsllv, dsrlv, dsrav */
        renumber (f.function, { { 024, 004 }, { 026, 006 }, { 027, 007 } });
      break;
    case 021: /* dmfc1, dmtc1 */
      renumber (f.rs, { { 001, 000 }, { 005, 004 } });
      break;
    case 034: /* dclz, dclo */
      renumber (f.function, { { 044, 040 }, { 045, 041 } });
      break;
    case 037:
      if (f.function < 010
          || f.function == 044) /* dextm to dins; dsbh, dshd */
        f.function &= f.function < 010 ? 004 : 040;
      break;
    default:
      /* daddi, daddiu; ldl, ldr, lwu, ld, lld; sdl, sdr, sd, scd */
      renumber (f.opcode, { { 030, 010 },
                            { 031, 011 },
                            { 032, 042 },
                            { 033, 046 },
                            { 047, 043 },
                            { 067, 043 },
                            { 064, 060 },
                            { 054, 052 },
                            { 055, 056 },
                            { 077, 053 },
                            { 074, 070 } });
    }
  return f;
}

maybe_insn
decode_64 (const fields &f)
{
  maybe_insn insn = decode_32 (narrowed (f));
  if (insn && f.opcode == 000 && f.function / 4 == 007)
    insn->timing
        = insn->timing == unit::divide ? unit::divide_64 : unit::multiply_64;
  return insn;
}

void
pair_fp_register (uint8_t &r)
{
  if (r >= reg_first_fpr && r < reg_first_fcc)
    r &= ~1U;
}

}

maybe_insn
decode (uint32_t word, abi convention)
{
  if (convention != abi::o32)
    return decode_64 (fields (word));
  maybe_insn insn = decode_32 (fields (word));
  if (!insn)
    return {};
  pair_fp_register (insn->result);
  for (uint8_t &source : insn->sources)
    pair_fp_register (source);
  return insn;
}

maybe_insn
decode_at (uint64_t address, uint32_t word, abi convention)
{
  if (convention == abi::riscv64)
    return decode_riscv (word);
  return is_mips16 (address) ? decode_mips16 (word)
                             : decode (word, convention);
}

std::optional<uint64_t>
direct_target (uint64_t address, uint32_t word)
{
  if (is_mips16 (address))
    return mips16_target (address, word);
  maybe_insn insn = decode (word);
  if (!insn || !insn->transfers () || insn->kind >= insn_kind::return_jump)
    return {};
  bool is_j_or_jal = word >> 27 == 1;
  if (is_j_or_jal || insn->switches_mode)
    return ((address + 4) & ~uint64_t (0x0fffffff)) | (word << 2 & 0x0fffffff)
           | insn->switches_mode;
  return address + 4 + int16_t (word) * 4;
}

uint32_t
read_word (const void *bytes, bool big_endian)
{
  uint32_t word;
  std::memcpy (&word, bytes, sizeof word);
  return big_endian ? be32toh (word) : le32toh (word);
}

}
