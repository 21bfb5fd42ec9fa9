/* A program's machine code: its register fields and its control flow.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DIFFENC_CODE_H
#define TAILOR_DIFFENC_CODE_H

#include "../lib/executable.h"

#include <boost/container/static_vector.hpp>
#include <optional>
#include <vector>

namespace tailor::diffenc
{

template <typename T> using few = boost::container::static_vector<T, 3>;

/* The bit positions of the general-register fields of WORD, in the order of
   access.  They do not depend on what those fields hold.  */
few<int> field_positions (uint32_t word);

/* The registers in those fields.  */
few<int> registers_of (uint32_t word);

/* WORD with REGS in those fields, and zeros in any that are left.  */
uint32_t with_registers (uint32_t word, const few<int> &regs);

std::string hex (uint32_t address);

/* Instructions are numbered from 0, through all the sections of code.  */
class program_code
{
public:
  explicit program_code (const std::string &path);

  std::vector<uint32_t> words;

  int
  size () const
  {
    return int (words.size ());
  }
  const executable &
  file () const
  {
    return m_file;
  }
  uint32_t address_of (int insn) const;
  std::optional<int> insn_at (uint32_t address) const;

  void zero_fields ();

  /* The file, with WORDS as they are now.  */
  std::string image () const;
  /* The CRC of its sections of code, and of all of it.  */
  uint32_t checksum () const;
  uint32_t file_checksum () const;

  /* Which instructions may be reached other than by their predecessors: those
     with a symbol, targets of calls, returns from them, and all whose address
     is in the data.  This does not depend on register fields.  */
  std::vector<bool> entries () const;

  /* What may run next after INSN, entries aside.  This depends on the fields
     of INSN and, if that is a delay slot, of its branch.  */
  few<int> successors (int insn) const;

  /* Whether INSN is in a delay slot.  */
  bool is_slot (int insn) const;

  /* Whether it is in that of a call, or of a jump through a register.  */
  bool goes_far (int insn) const;

private:
  struct section
  {
    uint32_t address;
    size_t offset, bytes;
    /* In a section of code, the number of its first instruction.  */
    int first;
  };

  uint32_t word_in (const section &s, size_t at) const;
  std::optional<int> next (int insn) const;
  std::optional<int> target (int insn) const;

  executable m_file;
  std::vector<section> m_code, m_data;
  std::vector<uint32_t> m_symbols;
  /* The value of $gp, from which PIC jump tables count.  */
  uint32_t m_gp = 0;
};

}

#endif
