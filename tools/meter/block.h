/* A run of instructions that QEMU translated together, ready to be timed.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_BLOCK_H
#define TAILOR_METER_BLOCK_H

#include "../lib/decode.h"
#include "../lib/record.h"

#include <vector>

namespace tailor::meter
{

struct moved_region;

/* What some instructions do to the general registers, a bit for each.  */
struct register_use
{
  /* Those that they overwrite before any read, and all that they name.  */
  uint32_t kills = 0, touches = 0;
  /* Those that end up holding a result of theirs which they have not read. */
  uint32_t leaves_unread = 0;
};

/* The part of an instruction that each run looks at.  */
struct step
{
  uint8_t base, sources[3], result;
  /* The cycles until its result is ready, and until the next can issue.  */
  uint8_t latency, issue;
  /* For a core that issues two at once: the cycles until its result reaches a
     bypass, a mask of its pipes, and any divider that it holds.  */
  uint8_t bypass_latency = 0, pipes = 0, divider = 0;
  bool takes_bypass = false, guards_next = false;
  /* Whether it misses in the current run of the block, and at what cost.  */
  bool misses = false;
  uint32_t icache = 0, dcache = 0;
  /* Its stalls on operands, in all runs.  */
  uint64_t stall = 0;
  insn_record *record = nullptr;
};

struct block_insn
{
  decoded_insn insn;
  /* Whether the block overwrites its result unread before the last insn.  */
  bool is_dead = false;
  /* Whether it is a RISC-V branch over just one integer operation.  */
  bool is_guard = false;
  /* Where it is in memory.  This is even.  */
  uint64_t address = 0;
  /* This lacks what the block and its steps count.  */
  insn_record record;
  /* With placements, where its latest access was.  */
  const moved_region *region = nullptr;
  step *timing = nullptr;

  uint64_t
  end () const
  {
    return address + insn.size;
  }

  /* Where a branch falls through to, and a call returns to.  */
  uint64_t
  sequel () const
  {
    unsigned slot = is_mips16 (record.address) ? 2 : 4;
    return end () + (insn.is_compact ? 0 : slot);
  }
};

/* Straight-line code.  Only its end can be a jump and its slot, and a block
   can end between them.  */
struct block
{
  std::vector<block_insn> insns;
  std::vector<step> steps;
  uint64_t address = 0, end = 0;
  /* The last instruction is apart, as it may be annulled.  */
  register_use body_use, last_use;
  /* The jump that it holds, if any.  */
  block_insn *jump = nullptr;
  uint64_t runs = 0;
  /* How far each placement moves it.  */
  const uint64_t *shifts = nullptr;
};

}

#endif
