/* What registers and stack slots are known to hold at a point of the final
   code, whatever path led there.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor::verify
{

struct content
{
  enum kind_type
  {
    unknown,
    /* OFFSET.  */
    number,
    /* What REGNO held on entry, plus OFFSET.  */
    incoming,
    /* This unit's table pointer.  */
    table,
    /* That, or else what the table pointer held on entry.  */
    table_or_incoming,
    /* The address of a function that keeps the table pointer.  */
    keeper
  } kind
      = unknown;
  unsigned regno = 0;
  HOST_WIDE_INT offset = 0;

  bool
  operator== (const content &other) const
  {
    return kind == other.kind && regno == other.regno
           && offset == other.offset;
  }
  /* Its distance from the stack pointer on entry, if that is known.  */
  std::optional<HOST_WIDE_INT> stack_offset () const;
};

class frame_state
{
public:
  /* The state on entry.  */
  frame_state ();

  content reg (unsigned regno) const;
  void set_reg (unsigned regno, content c);
  /* The slot at OFFSET from the stack pointer on entry.  */
  content slot (HOST_WIDE_INT offset) const;
  content evaluate (rtx x) const;

  /* Whether INSN may read or write a part of the frame that is given back. */
  bool reaches_closed_frame (const rtx_insn *insn) const;

  /* Carry out the sets and clobbers of INSN.  */
  void execute (const rtx_insn *insn);
  /* Note that the value of X goes to a callee or into memory.  */
  void hand_out (rtx x);
  /* Keep only what holds in OTHER too, and return whether that is less.  */
  bool meet (const frame_state &other);

private:
  struct slot_content
  {
    content held;
    int size;
  };

  content address (rtx mem) const;
  std::vector<content> pieces (rtx x, rtx other) const;
  void write (rtx dest, content where, const std::vector<content> &pieces);

  std::map<unsigned, content> m_registers;
  std::map<HOST_WIDE_INT, slot_content> m_slots;
  /* Whether any pointer of unknown value may point into the frame.  */
  bool m_has_escaped = false;
};

} // namespace tailor::verify
