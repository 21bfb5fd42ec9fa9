/* Runs RTL on made-up inputs.

   Each input (an argument, a symbol's address, a byte of memory, a call's
   result) is a hash of its name, so it stands for a symbol.  Integer
   operations are carried out, which makes equal expressions equal however
   they are written.  Any other operation is a hash of its operands.

   A concrete run takes its inputs from elsewhere, and has GCC carry out
   floating-point operations too.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/target/conventions.h"
#include "inputs.h"

namespace tailor::verify
{

/* A comparison, in a form that does not depend on how it is written.  */
struct comparison
{
  uint64_t key;
  /* Whether the condition is the opposite of what KEY stands for.  */
  bool negated;
  value result;
  /* How far apart the operands are.  */
  int64_t gap = 0;
  /* If it is an unsigned test that comes to one for zero, the key of that.  */
  uint64_t zero_key = 0;
};

/* A load or a store of a concrete run.  */
struct access
{
  rtx mem;
  uint64_t address;
  bool is_store, in_frame;
};

class interpreter
{
public:
  /* The run is concrete if inputs are GIVEN.  */
  explicit interpreter (uint64_t seed, inputs *given = nullptr);

  /* X, which is used in MODE.  */
  value evaluate (rtx x, machine_mode mode);
  comparison compare (rtx condition);
  /* Carry out all of INSN but a jump.  */
  void execute (const rtx_insn *insn);
  /* Do what the callee of CALL may.  */
  void return_from (const rtx_insn *call, bool writes_memory);
  /* In a concrete run, the offset of the entry of its table that JUMP takes.
   */
  uint64_t table_offset (const rtx_insn *jump);

  /* Digests of all that has been stored.  */
  uint64_t stack_digest = 0, heap_digest = 0;
  /* A digest of the volatile operations, in their order.  */
  uint64_t volatile_digest = 0;
  /* Whether anything had no meaning, such as a store to a null pointer.  */
  bool lost = false;
  /* Whether the program has strayed into a spill or a save, as it can on a
     path that runs a loop past its end.  */
  bool astray = false;
  std::vector<access> accesses;

private:
  /* Whose an access is.  No callee reads the compiler's spills and saves, and
     they may hold more of a register than is in use, so no digest has them. */
  enum class owner : unsigned char
  {
    unknown,
    program,
    compiler
  };

  struct stored_byte
  {
    unsigned char bits;
    owner user;
    unsigned epoch;
  };

  value &cell (unsigned regno);
  value read_register (rtx reg);
  void write_register (rtx reg, value v);
  value address_of (rtx mem);
  bool on_stack (uint64_t address) const;
  uint64_t label_address () const;
  void note_volatile (const value &a, const value &b);
  owner owner_of (rtx mem) const;
  void touch (const stored_byte &byte, rtx mem);
  unsigned char byte_of (rtx mem, uint64_t start, int i, bool in_frame);
  value load (rtx mem);
  void store (rtx mem, value address, value v);
  void assign (rtx dest, value v);
  value arithmetic (rtx x, machine_mode mode);
  value shuffle (rtx x, machine_mode mode);
  value opaque (rtx x);

  const calling_conventions m_abi = conventions ();
  uint64_t m_seed;
  inputs *m_inputs;
  /* Whether the current insn builds the frame.  */
  bool m_saving = false;
  /* How many calls have been made, and how many could write memory.  */
  unsigned m_calls = 0, m_epoch = 0;
  std::vector<value> m_registers;
  std::unordered_map<uint64_t, stored_byte> m_memory;
  /* The side effects of addresses, which wait for the end of the insn.  */
  std::vector<std::pair<rtx, value>> m_steps;
};

} // namespace tailor::verify
