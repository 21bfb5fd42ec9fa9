/* The state of the decoding hardware, and the codes that it can be in.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DIFFENC_CODE_BOOK_H
#define TAILOR_DIFFENC_CODE_BOOK_H

#include "tailor/core/narrow-machine.h"

#include <map>
#include <optional>
#include <tuple>

namespace tailor::diffenc
{

/* Where there are no modes, MODE is all zeros.  In the direct mode, LAST_REG
   is zero.  */
struct decoder_state
{
  field_mode mode;
  int last_reg;

  auto
  key () const
  {
    return std::tuple (mode.registers, mode.reserved, last_reg);
  }
  bool
  operator== (const decoder_state &other) const
  {
    return key () == other.key ();
  }
  bool
  operator!= (const decoder_state &other) const
  {
    return key () != other.key ();
  }
};

/* A state that nothing may rely on.  */
constexpr decoder_state unknown = { {}, difference_code::registers };

/* One code for a whole program, or one for each mode of a machine.  */
class code_book
{
public:
  explicit code_book (const difference_code &only)
      : m_codes{ { { 0, 0 }, only } }
  {
  }
  explicit code_book (const narrow_machine &machine) : m_machine (machine) {}

  const std::optional<narrow_machine> &
  machine () const
  {
    return m_machine;
  }

  /* The state at an entry.  A machine with modes goes back to it after a call
     or a jump through a register.  */
  decoder_state
  start () const
  {
    return m_machine ? decoder_state{ m_machine->direct (), 0 } : unknown;
  }

  /* Throws std::invalid_argument if there is no such MODE.  */
  const difference_code &
  code (field_mode mode) const
  {
    std::pair key (mode.registers, mode.reserved);
    auto found = m_codes.find (key);
    return found != m_codes.end ()
               ? found->second
               : m_codes.emplace (key, m_machine.value ().code (mode))
                     .first->second;
  }

  int
  bits () const
  {
    return code (start ().mode).bits ();
  }

private:
  std::optional<narrow_machine> m_machine;
  mutable std::map<std::pair<int, int>, difference_code> m_codes;
};

}

#endif
