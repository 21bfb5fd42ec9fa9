/* Runs RTL on made-up inputs.

   Each input (an argument, a symbol's address, a byte of memory, a call's
   result) is a hash of its name, so it stands for a symbol.  Integer
   operations are carried out, which makes equal expressions equal however
   they are written.  Any other operation is a hash of its operands.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_VERIFY_INTERPRETER_H
#define TAILOR_VERIFY_INTERPRETER_H

#include "tailor/gcc.h"

#include "tailor/verify/value.h"

namespace tailor::verify
{

/* A comparison, in a form that does not depend on how it is written.  */
struct comparison
{
  uint64_t key;
  /* Whether the condition is the opposite of what KEY stands for.  */
  bool negated;
  value result;
};

class interpreter
{
public:
  explicit interpreter (uint64_t seed);

  /* X, which is used in MODE.  */
  value evaluate (rtx x, machine_mode mode);
  comparison compare (rtx condition);
  /* Carry out all of PATTERN but a jump.  */
  void execute (rtx pattern);
  /* Do what the callee of CALL may.  */
  void return_from (const rtx_insn *call);

  /* Digests of all that has been stored.  */
  uint64_t stack_digest = 0, heap_digest = 0;
  /* A digest of the volatile operations, in their order.  */
  uint64_t volatile_digest = 0;
  /* Whether anything had no meaning, such as a store to a null pointer.  */
  bool lost = false;

private:
  struct stored_byte
  {
    unsigned char bits;
    unsigned epoch;
  };

  value &cell (unsigned regno);
  value read_register (rtx reg);
  void write_register (rtx reg, value v);
  value address_of (rtx mem);
  bool on_stack (uint64_t address);
  void note_volatile (const value &a, const value &b);
  value load (rtx mem);
  void store (rtx mem, value address, value v);
  void assign (rtx dest, value v);
  value arithmetic (rtx x, machine_mode mode);
  value opaque (rtx x);

  uint64_t m_seed;
  /* How many calls have been made, and how many could write memory.  */
  unsigned m_calls = 0, m_epoch = 0;
  std::vector<value> m_registers;
  std::unordered_map<uint64_t, stored_byte> m_memory;
  /* The side effects of addresses, which wait for the end of the insn.  */
  std::vector<std::pair<rtx, value>> m_steps;
};

} // namespace tailor::verify

#endif
