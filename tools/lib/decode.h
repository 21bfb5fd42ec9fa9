/* What the cycle model needs to know about an instruction.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_DECODE_H
#define TAILOR_LIB_DECODE_H

#include <cstdint>
#include <optional>

namespace tailor
{

enum class abi : uint8_t
{
  o32,
  n32,
  n64,
  riscv64,
  /* Of these, only the transfers of control are decoded.  */
  aarch64,
  powerpc,
  x86_64
};

constexpr bool
is_mips (abi convention)
{
  return convention <= abi::n64;
}

/* The registers that the model tracks.  0 to 31 are the general ones.  */
enum reg : uint8_t
{
  reg_zero = 0,
  reg_gp = 28,
  reg_sp = 29,
  reg_fp = 30,
  reg_ra = 31,
  reg_first_fpr = 32,
  reg_first_fcc = 64,
  reg_hilo = 72,
  reg_discard, /* Written by instructions that have no result.  */
  reg_cache,   /* Stands for the data cache, while a store keeps it busy.  */
  reg_count
};

enum class insn_kind : uint8_t
{
  other,
  nop,
  copy,
  constant,
  load,
  store,
  system_call,
  /* The rest transfer control.  */
  jump,
  branch,
  branch_likely,
  return_jump,
  indirect_jump
};

/* The instructions of one class take the same time on any one core.  */
enum class timing_class : uint8_t
{
  alu,
  load,
  multiply_to_gpr,
  multiply,
  multiply_64,
  divide,
  divide_64,
  read_hilo,
  fp_transfer,
  fp_compare,
  fp_move,
  fp_add,
  fp_multiply_single,
  fp_multiply_double,
  fp_divide_single,
  fp_divide_double,
  fp_widen,
  fp_narrow,
  fp_convert,
  count
};

struct decoded_insn
{
  insn_kind kind = insn_kind::other;
  uint8_t result = reg_discard;
  timing_class timing = timing_class::alu;
  /* The base of a load or store, which is needed a cycle early.  */
  uint8_t base = reg_zero;
  /* The other operands.  A store's value comes first.  */
  uint8_t sources[3] = {};
  /* Whether it is a call.  */
  bool links = false;
  /* Whether it is jalx, which enters or leaves MIPS16 code.  */
  bool switches_mode = false;
  /* Whether it is a transfer that has no delay slot.  */
  bool is_compact = false;
  /* Whether it is a branch that returns if it is taken.  */
  bool may_return = false;
  uint8_t size = 4;
  /* A displacement in bytes, or a 32-bit branch's in words from its slot.  */
  int16_t offset = 0;
  /* The registers that MIPS16's save or restore moves, a bit for each.  */
  uint32_t register_list = 0;

  bool
  transfers () const
  {
    return kind >= insn_kind::jump;
  }

  bool
  has_slot () const
  {
    return transfers () && !is_compact;
  }

  bool
  is_conditional () const
  {
    return kind == insn_kind::branch || kind == insn_kind::branch_likely;
  }

  /* Whether it is a branch whose two ways both lead to just after its slot,
     so that the path does not show its outcome.  */
  bool
  hides_outcome () const
  {
    return is_conditional () && !is_compact && offset == 1;
  }

  /* The cycles that save or restore takes beyond its first.  */
  unsigned
  extra_moves () const
  {
    return register_list ? __builtin_popcount (register_list) - 1 : 0;
  }

  bool
  accesses_memory () const
  {
    return kind == insn_kind::load || kind == insn_kind::store;
  }
};

/* As in a jump's register, the lowest bit of an instruction's address is set
   if it is MIPS16 code.  */
constexpr bool
is_mips16 (uint64_t address)
{
  return address & 1;
}

/* Decode WORD, if it is a user-mode instruction of MIPS32 release 2, or of
   MIPS64 release 2 under a 64-bit ABI.  Under o32, an odd FP register counts
   as the even one before it.  */
std::optional<decoded_insn> decode (uint32_t word, abi = abi::o32);

/* The same for the instruction WORD at ADDRESS, which may be MIPS16 or RISC-V
   code.  */
std::optional<decoded_insn> decode_at (uint64_t address, uint32_t word, abi);

/* Where the instruction WORD at ADDRESS leads, if the word itself says.  */
std::optional<uint64_t> direct_target (uint64_t address, uint32_t word);

/* The instruction word in the four BYTES.  */
uint32_t read_word (const void *bytes, bool big_endian);

}

#endif
