/* Decodes register fields from opcodes, control flow and the stream alone.  It
   knows nothing of how repairs are placed: it takes each state that the
   decoder can have along each edge, and requires the same instruction from
   all. SPDX-License-Identifier: GPL-3.0-or-later  */

#include "stream.h"

#include <algorithm>
#include <stdexcept>

namespace tailor::diffenc
{

decoder::decoder (program_code &code, const stream &s)
    : m_code (code), m_stream (s)
{
  code.zero_fields ();
  size_t fields = 0, repairs = 0;
  for (int i = 0; i <= code.size (); i++)
    {
      m_first_field.push_back (fields);
      while (repairs < s.repairs.size () && s.repairs[repairs].insn < i)
        repairs++;
      m_first_repair.push_back (repairs);
      if (i < code.size ())
        fields += field_positions (code.words[i]).size ();
    }
  if (code.checksum () != s.blank_checksum || fields != s.fields.size ()
      || repairs != s.repairs.size ())
    throw std::runtime_error ("the stream was not made from "
                              + code.file ().path);
}

std::vector<repair>
decoder::repairs_of (int insn) const
{
  return { m_stream.repairs.data () + m_first_repair[insn],
           m_stream.repairs.data () + m_first_repair[insn + 1] };
}

uint32_t
decoder::decode (int insn, decoder_state &state) const
{
  few<int> regs;
  for (size_t field = m_first_field[insn];; field++)
    {
      for (size_t r = m_first_repair[insn]; r < m_first_repair[insn + 1]; r++)
        if (m_stream.repairs[r].delay == int (regs.size ()))
          state = m_stream.repairs[r].value;
      if (field == m_first_field[insn + 1])
        break;

      int code = m_stream.fields[field];
      const difference_code &mode = m_stream.book.code (state.mode);
      bool is_difference = mode.is_difference (code);
      if (is_difference && state == unknown)
        throw std::runtime_error ("last_reg is unknown at "
                                  + hex (m_code.address_of (insn)));
      regs.push_back (mode.decode (state.last_reg, code));
      if (is_difference)
        state.last_reg = regs.back ();
    }
  if (m_stream.book.machine () && m_code.goes_far (insn))
    state = m_stream.book.start ();
  return with_registers (m_code.words[insn], regs);
}

bool
decoder::cross (int from, int to, decoder_state &state) const
{
  for (size_t r = m_first_repair[to]; r < m_first_repair[to + 1]; r++)
    if (m_stream.repairs[r].delay == repair::on_falling_in && from + 1 == to)
      {
        state = m_stream.repairs[r].value;
        return true;
      }
  return false;
}

void
decoder::restore ()
{
  /* For each instruction, the states that it has been tried with.  */
  std::vector<std::vector<decoder_state>> tried (m_code.size ());
  auto explore = [&] (int start) {
    for (std::vector<std::pair<int, decoder_state>> work
         = { { start, m_stream.book.start () } };
         !work.empty ();)
      {
        auto [insn, state] = work.back ();
        work.pop_back ();
        if (std::count (tried[insn].begin (), tried[insn].end (), state))
          continue;
        tried[insn].push_back (state);
        uint32_t word = decode (insn, state);
        if (tried[insn].size () > 1 && word != m_code.words[insn])
          throw std::runtime_error ("the paths to "
                                    + hex (m_code.address_of (insn))
                                    + " decode it differently");
        m_code.words[insn] = word;
        for (int to : m_code.successors (insn))
          cross (insn, to, work.emplace_back (to, state).second);
      }
  };
  std::vector<bool> is_entry = m_code.entries ();
  for (int i = 0; i < m_code.size (); i++)
    if (is_entry[i])
      explore (i);
  for (int i = 0; i < m_code.size (); i++)
    if (tried[i].empty ())
      explore (i);
  if (m_code.checksum () != m_stream.checksum)
    throw std::runtime_error ("the decoded code is not what was encoded");
}

}
