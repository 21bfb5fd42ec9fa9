/* The two pipelines of SiFive's 7 series, as GCC's sifive-7.md has them.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_DUAL_ISSUE_H
#define TAILOR_METER_DUAL_ISSUE_H

#include "block.h"
#include "core.h"

namespace tailor::meter
{

class dual_issue
{
public:
  /* Fill in what S needs beyond its registers and its latency.  */
  static void prepare (step &s, const block_insn &);

  /* Issue S, which waits DATA_MISS cycles for its data, in the cycle before
     CLOCK if it can join that, and otherwise no sooner than CLOCK.  Return the
     first cycle that is still empty.  */
  uint64_t issue (step &s, uint64_t clock, uint64_t data_miss);

  /* Let nothing join the last instruction, a transfer that was taken.  */
  void
  end_cycle ()
  {
    m_open_cycle = 0;
    m_guards_next = false;
  }

private:
  /* When each register can be read, by a bypass and without one.  */
  std::array<uint64_t, reg_count> m_bypassed = {}, m_written = {};
  /* When each of the dividers is free.  The first entry is for no divider.  */
  std::array<uint64_t, 3> m_free = {};
  /* The cycle after one that holds a single instruction, and its pipes.  */
  uint64_t m_open_cycle = 0;
  uint8_t m_open_pipes = 0;
  /* Whether the last instruction was a branch that carries the next.  */
  bool m_guards_next = false;
};

}

#endif
