/* The stream that holds a program's register fields.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DIFFENC_STREAM_H
#define TAILOR_DIFFENC_STREAM_H

#include "code-book.h"
#include "code.h"

namespace tailor::diffenc
{

/* The exit status on any error: one that programs seldom use.  */
constexpr int failure_status = 125;

/* What set_last_reg would take as an instruction: an opcode, a register and a
   delay.  */
constexpr int repair_bits = 6 + 5 + 2;

/* set_last_reg (VALUE, DELAY), just before instruction INSN.  On a machine
   with modes it sets the mode too.  */
struct repair
{
  /* For DELAY: it stands before INSN's label, so only falling in runs it.  */
  static constexpr int on_falling_in = 4;

  int insn, delay;
  decoder_state value;
};

struct stream
{
  code_book book;
  /* Of the code with its fields zeroed, and as it was.  */
  uint32_t blank_checksum, checksum;
  /* Of the whole blank.  Version 1 lacks it.  */
  std::optional<uint32_t> file_checksum;
  /* In the order of the instructions.  */
  std::vector<uint8_t> fields;
  std::vector<repair> repairs;
};

std::string serialise (const stream &s);

/* Read the file PATH.  Throws unless it is a whole stream.  */
stream read_stream (const std::string &path);

/* The decoding hardware.  It has the opcodes and the stream, and no more.  */
class decoder
{
public:
  /* Zero the fields of CODE.  Throws unless S was made from it.  */
  decoder (program_code &code, const stream &s);

  /* The word of INSN, given STATE, which is updated.  Throws if it needs
     that and it is unknown.  */
  uint32_t decode (int insn, decoder_state &state) const;

  /* Update STATE for going from instruction FROM to TO, and return whether
     that runs a repair.  */
  bool cross (int from, int to, decoder_state &state) const;

  /* The repairs that stand before INSN.  */
  std::vector<repair> repairs_of (int insn) const;

  /* Fill in the fields of the code, following every edge.  Throws if two paths
     disagree, or the result is not what was encoded.  */
  void restore ();

private:
  program_code &m_code;
  const stream &m_stream;
  /* By instruction, with one more at the end.  */
  std::vector<size_t> m_first_field, m_first_repair;
};

}

#endif
