/* Finds the register fields and the control flow of MIPS32 release 2.  Opcodes
   are in octal, as in the meter.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "code.h"
#include "../lib/decode.h"

#include <boost/crc.hpp>
#include <cstring>
#include <endian.h>
#include <gelf.h>
#include <memory>
#include <sstream>

namespace tailor::diffenc
{
namespace
{

constexpr int rs = 21, rt = 16, rd = 11;

few<int>
special_positions (unsigned function)
{
  switch (function)
    {
    case 000:         /* sll */
    case 002 ... 003: /* srl, rotr, sra */
      return { rt, rd };
    case 001: /* movf, movt */
    case 011: /* jalr */
      return { rs, rd };
    case 004:         /* sllv */
    case 006 ... 007: /* srlv, rotrv, srav */
      return { rt, rs, rd };
    case 010: /* jr */
    case 021: /* mthi */
    case 023: /* mtlo */
      return { rs };
    case 020: /* mfhi */
    case 022: /* mflo */
      return { rd };
    case 030 ... 033: /* mult to divu */
    case 060 ... 064: /* Conditional traps.  */
    case 066:
      return { rs, rt };
    case 012 ... 013: /* movz, movn */
    case 040 ... 047: /* add to nor */
    case 052 ... 053: /* slt, sltu */
      return { rs, rt, rd };
    default:
      return {};
    }
}

/* The instruction WORD, if it has a delay slot.  */
std::optional<decoded_insn>
transfer (uint32_t word)
{
  std::optional<decoded_insn> insn = tailor::decode (word);
  return insn && insn->has_slot () && !insn->switches_mode ? insn
                                                           : std::nullopt;
}

/* Whether WORD is a call, whatever its register fields hold.  */
bool
is_call (uint32_t word)
{
  std::optional<decoded_insn> insn
      = transfer (with_registers (word, { 31, 31, 31 }));
  return insn && insn->links;
}

}

few<int>
field_positions (uint32_t word)
{
  unsigned function = word & 63, format = word >> rs & 31;
  switch (word >> 26)
    {
    case 000:
      return special_positions (function);
    case 001:         /* bltz and its like */
    case 006 ... 007: /* blez, bgtz and their likely forms */
    case 026 ... 027:
    case 057: /* cache */
    case 061: /* lwc1, pref, ldc1, swc1, sdc1 */
    case 063:
    case 065:
    case 071:
    case 075:
      return { rs };
    case 004 ... 005: /* beq, bne and their likely forms */
    case 024 ... 025:
    case 010 ... 016: /* addi to xori */
    case 040 ... 046: /* Loads.  */
    case 060:
      return { rs, rt };
    case 017: /* lui */
      return { rt };
    case 050 ... 053: /* Stores.  */
    case 056:
    case 070:
      return { rt, rs };
    case 021: /* Moves to and from the FPU; movz.fmt and movn.fmt.  */
      if (format < 010 || (format >= 020 && function / 2 == 011))
        return { rt };
      return {};
    case 023: /* Indexed loads and stores.  */
      if (function < 020)
        return { rt, rs };
      return {};
    case 034:
      if (function == 002) /* mul */
        return { rs, rt, rd };
      if (function < 006) /* madd to msubu */
        return { rs, rt };
      if (function / 2 == 020) /* clz and clo name their result twice.  */
        return { rs, rd, rt };
      return {};
    case 037:
      if (function == 000 || function == 004) /* ext, ins */
        return { rs, rt };
      if (function == 040) /* wsbh, seb, seh */
        return { rt, rd };
      if (function == 073) /* rdhwr */
        return { rt };
      return {};
    default:
      return {};
    }
}

few<int>
registers_of (uint32_t word)
{
  few<int> regs = field_positions (word);
  for (int &field : regs)
    field = int (word >> field & 31);
  return regs;
}

uint32_t
with_registers (uint32_t word, const few<int> &regs)
{
  few<int> positions = field_positions (word);
  for (size_t i = 0; i < positions.size (); i++)
    word = (word & ~(31U << positions[i]))
           | (i < regs.size () ? uint32_t (regs[i]) << positions[i] : 0);
  return word;
}

std::string
hex (uint32_t address)
{
  std::ostringstream text;
  text << "0x" << std::hex << address;
  return text.str ();
}

program_code::program_code (const std::string &path) : m_file (path)
{
  if (m_file.convention != abi::o32 || m_file.has_mips16)
    throw std::runtime_error (
        path + " holds 64-bit or MIPS16 code, which cannot be encoded");
  if (!m_file.is_fixed || !m_file.interpreter.empty ())
    throw std::runtime_error (
        path + " is not a static executable: link it with -static");
  std::shared_ptr<Elf> elf = m_file.open_elf ();
  for (Elf_Scn *scn = nullptr; (scn = elf_nextscn (elf.get (), scn));)
    {
      GElf_Shdr header;
      if (!gelf_getshdr (scn, &header))
        continue;
      GElf_Sym entry;
      for (int i = 0; header.sh_type == SHT_SYMTAB
                      && gelf_getsym (elf_getdata (scn, nullptr), i, &entry);
           i++)
        m_symbols.push_back (entry.st_value);
      if (!(header.sh_flags & SHF_ALLOC) || header.sh_type == SHT_NOBITS)
        continue;
      section s = { uint32_t (header.sh_addr), header.sh_offset,
                    header.sh_size & ~size_t (3), size () };
      if (header.sh_type == SHT_MIPS_REGINFO
          && s.bytes >= sizeof (Elf32_RegInfo))
        m_gp = word_in (s, offsetof (Elf32_RegInfo, ri_gp_value));
      bool is_code = header.sh_flags & SHF_EXECINSTR;
      (is_code ? m_code : m_data).push_back (s);
      for (size_t at = 0; is_code && at < s.bytes; at += 4)
        words.push_back (word_in (s, at));
    }
  if (words.empty ())
    throw std::runtime_error (path + " has no section of code");
}

uint32_t
program_code::word_in (const section &s, size_t at) const
{
  return read_word (&m_file.image[s.offset + at], m_file.big_endian);
}

uint32_t
program_code::address_of (int insn) const
{
  auto s = m_code.rbegin ();
  while (s->first > insn)
    ++s;
  return s->address + 4 * (insn - s->first);
}

std::optional<int>
program_code::insn_at (uint32_t address) const
{
  for (const section &s : m_code)
    if (address - s.address < s.bytes && address % 4 == 0)
      return s.first + int (address - s.address) / 4;
  return {};
}

void
program_code::zero_fields ()
{
  for (uint32_t &word : words)
    word = with_registers (word, {});
}

std::string
program_code::image () const
{
  std::string bytes = m_file.image;
  for (const section &s : m_code)
    for (size_t at = 0; at < s.bytes; at += 4)
      {
        uint32_t word = words[s.first + at / 4];
        word = m_file.big_endian ? htobe32 (word) : htole32 (word);
        std::memcpy (&bytes[s.offset + at], &word, sizeof word);
      }
  return bytes;
}

uint32_t
program_code::checksum () const
{
  std::string bytes = image ();
  boost::crc_32_type sum;
  for (const section &s : m_code)
    sum.process_bytes (&bytes[s.offset], s.bytes);
  return sum.checksum ();
}

uint32_t
program_code::file_checksum () const
{
  std::string bytes = image ();
  boost::crc_32_type sum;
  sum.process_bytes (bytes.data (), bytes.size ());
  return sum.checksum ();
}

std::optional<int>
program_code::next (int insn) const
{
  return insn_at (address_of (insn) + 4);
}

/* Where INSN, which has a slot, leads, if it says so itself.  */
std::optional<int>
program_code::target (int insn) const
{
  std::optional<uint64_t> address
      = direct_target (address_of (insn), words[insn]);
  return address ? insn_at (*address) : std::nullopt;
}

bool
program_code::is_slot (int insn) const
{
  return insn > 0 && transfer (words[insn - 1]) && next (insn - 1);
}

bool
program_code::goes_far (int insn) const
{
  return is_slot (insn)
         && (is_call (words[insn - 1])
             || !direct_target (address_of (insn - 1), words[insn - 1]));
}

std::vector<bool>
program_code::entries () const
{
  std::vector<bool> is_entry (words.size ());
  auto add = [&] (std::optional<int> insn) {
    if (insn)
      is_entry[*insn] = true;
  };
  for (int i = 0; i < size (); i++)
    {

      if (is_call (words[i]))
        {
          add (target (i));
          add (insn_at (address_of (i) + 8));
        }
    }
  for (uint32_t address : m_symbols)
    add (insn_at (address));
  for (const section &s : m_data)
    for (size_t at = 0; at < s.bytes; at += 4)
      for (uint32_t base : { 0U, m_gp })
        add (insn_at (base + word_in (s, at)));
  return is_entry;
}

few<int>
program_code::successors (int insn) const
{
  few<int> found;
  auto add = [&] (std::optional<int> to) {
    if (to && (found.empty () || found[0] != *to))
      found.push_back (*to);
  };
  if (!is_slot (insn))
    {
      add (next (insn));
      if (auto own = transfer (words[insn]);
          own && own->kind == insn_kind::branch_likely)
        add (insn_at (address_of (insn) + 8));
    }
  else if (!is_call (words[insn - 1]))
    {
      add (target (insn - 1));
      if (transfer (words[insn - 1])->kind == insn_kind::branch)
        add (next (insn));
    }
  return found;
}

}
