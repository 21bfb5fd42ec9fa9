/* Decodes a block by its processor.  QEMU does not say whether a block is
   MIPS16 code.  Nearly always its bytes do, and otherwise the way in which it
   was reached.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "translate.h"
#include "../lib/mips16.h"
#include "../lib/riscv.h"
#include "transfers.h"

#include <sstream>

namespace tailor::meter
{

namespace
{

decoded_insn
decode_or_throw (const block_insn &i, const loaded_file &source,
                 abi convention)
{
  if (auto decoded = decode_at (i.record.address, i.record.word, convention))
    return *decoded;
  std::ostringstream text;
  text << "cannot decode the "
       << (is_mips16 (i.record.address) ? "MIPS16 " : "") << "instruction 0x"
       << std::hex << i.record.word << " at 0x" << i.address - source.bias;
  if (source.file && source.number)
    text << " in " << source.file->path;
  throw std::runtime_error (text.str ());
}

/* Whether I, of RISC-V, is a branch over just one integer operation.  */
bool
is_guard (const block_insn &i, const loaded_file &source)
{
  if (!i.insn.is_conditional () || !source.file)
    return false;
  std::optional<uint32_t> word = source.file->word_at (i.end () - source.bias);
  std::optional<decoded_insn> next
      = word ? decode_riscv (*word) : std::nullopt;
  return next && next->kind <= insn_kind::constant
         && next->timing == timing_class::alu
         && i.insn.offset == i.insn.size + next->size;
}

}

bool
translator::is_mips16_block (uint64_t address,
                             const std::vector<std::string> &insns,
                             const loaded_file &source,
                             const block *previous) const
{
  bool could_be = true;
  for (const std::string &bytes : insns)
    {
      if (bytes.size () == 2 || address % 4 != 0)
        return true;
      could_be = could_be && mips16_size (bytes.data (), m_big_endian) == 4
                 && decode_mips16 (read_mips16 (bytes.data (), m_big_endian));
    }
  if (!could_be || !source.file || !source.file->has_mips16)
    return false;

  const decoded_insn *jump
      = previous && previous->jump ? &previous->jump->insn : nullptr;
  if (jump && jump->kind < insn_kind::return_jump)
    {
      bool is_in_slot
          = jump == &previous->insns.back ().insn && jump->has_slot ();
      return is_mips16 (previous->insns[0].record.address)
             != (jump->switches_mode && !is_in_slot);
    }
  if (previous && previous->end == address && !jump
      && previous->insns.size () > 1)
    return is_mips16 (previous->insns[0].record.address);
  if (auto call = m_returns.find (address); call != m_returns.end ())
    return call->second;
  if (const symbol *function
      = source.file->function_at (address - source.bias))
    return function->is_mips16;
  /* Take it for 32-bit code if, as such, it ends in a jump and its slot.  */
  std::optional<decoded_insn> as_jump
      = insns.size () < 2
            ? std::nullopt
            : decode (read_word (insns.end ()[-2].data (), m_big_endian));
  return !as_jump || !as_jump->has_slot ();
}

block
translator::translate_mips (uint64_t address,
                            const std::vector<std::string> &insns,
                            const loaded_file &source, const block *previous)
{
  const bool is_short = is_mips16_block (address, insns, source, previous);
  block code;
  code.insns.reserve (insns.size ());
  for (const std::string &bytes : insns)
    {
      block_insn &i = code.insns.emplace_back ();
      i.address = address;
      i.record = { (address - source.bias) | is_short,
                   (is_short ? read_mips16 : read_word) (bytes.data (),
                                                         m_big_endian),
                   source.number };
      i.insn = decode_or_throw (i, source, m_convention);
      if (i.insn.links)
        m_returns[i.sequel ()] = is_short;
      address = i.end ();
    }
  return code;
}

block
translator::translate_other (uint64_t address,
                             const std::vector<std::string> &insns,
                             const loaded_file &source) const
{
  constexpr uint64_t page = 4096, longest_x86 = 15;
  block code;
  code.insns.reserve (insns.size ());
  for (const std::string &bytes : insns)
    {
      const uint32_t word
          = read_word ((bytes + std::string (4, 0)).data (), m_big_endian);
      block_insn i;
      i.address = address;
      i.record = { address - source.bias, word, source.number };
      if (m_convention == abi::riscv64)
        {
          i.insn = decode_or_throw (i, source, m_convention);
          i.is_guard = is_guard (i, source);
        }
      else if (m_convention != abi::x86_64)
        i.insn = m_convention == abi::aarch64 ? decode_aarch64 (word)
                                              : decode_powerpc (word);
      else if (std::optional<decoded_insn> known = decode_x86 (bytes))
        i.insn = *known;
      /* QEMU lists the start of one that it leaves for the next page.  */
      else if (&bytes == &insns.back () && insns.size () > 1
               && -address % page < longest_x86)
        break;
      i.insn.size = bytes.size ();
      address = code.insns.emplace_back (i).end ();
    }
  return code;
}

block
translator::translate (const qemu_plugin_tb *tb, const loaded_file &source,
                       const block *previous)
{
  std::vector<std::string> insns (qemu_plugin_tb_n_insns (tb));
  for (size_t i = 0; i < insns.size (); i++)
    insns[i] = insn_bytes (qemu_plugin_tb_get_insn (tb, i));
  uint64_t address = qemu_plugin_insn_vaddr (qemu_plugin_tb_get_insn (tb, 0));
  return is_mips (m_convention)
             ? translate_mips (address, insns, source, previous)
             : translate_other (address, insns, source);
}

}
