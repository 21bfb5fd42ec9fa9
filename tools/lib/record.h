/* What the QEMU plugin hands to tailor-meter.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_RECORD_H
#define TAILOR_LIB_RECORD_H

#include <cstdint>

namespace tailor
{

/* All that happened at one instruction.  */
struct insn_record
{
  /* As its file has it, and odd for MIPS16 code.  */
  uint64_t address = 0;
  uint32_t word = 0;
  /* The number of that file.  The program is 0, and libraries follow.  */
  uint32_t file = 0;

  /* Times issued, times annulled, and times that its result was overwritten
     unread.  The first includes the others.  */
  uint64_t count = 0;
  uint64_t annulled = 0;
  uint64_t unread = 0;
  /* Times that it issued in the cycle of the instruction before it.  */
  uint64_t paired = 0;

  /* Cycles lost.  */
  uint64_t stall = 0;
  uint64_t mispredict = 0;
  uint64_t icache = 0;
  uint64_t dcache = 0;

  /* For a jump through a register: the address that it reached most, if one
     has a majority, and a least lead of that over all the others.  */
  uint64_t target = 0;
  uint64_t lead = 0;

  /* Boyer and Moore's count of a majority.  */
  void
  vote (uint64_t candidate, uint64_t votes)
  {
    if (candidate == target)
      lead += votes;
    else if (votes <= lead)
      lead -= votes;
    else
      target = candidate, lead = votes - lead;
  }

  void
  operator+= (const insn_record &other)
  {
    count += other.count;
    annulled += other.annulled;
    unread += other.unread;
    paired += other.paired;
    stall += other.stall;
    mispredict += other.mispredict;
    icache += other.icache;
    dcache += other.dcache;
    vote (other.target, other.lead);
  }
};

}

#endif
