/* The cycle model: an in-order core.  doc/meter.md states it in full.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_MODEL_H
#define TAILOR_METER_MODEL_H

#include "block.h"
#include "cache.h"
#include "dual-issue.h"
#include "placements.h"

namespace tailor::meter
{

class core_model
{
public:
  /* If OTHERS is not null, it is told of each block and branch.  */
  core_model (const core &, abi, placements *others);

  /* Work out what is fixed about the timing of CODE, which is decoded.  */
  void prepare (block &code) const;

  /* Whether access must be called for INSN.  */
  bool
  uses_cache (const decoded_insn &insn) const
  {
    return m_core.pipeline == pipeline_kind::none
           || insn.kind == insn_kind::load
           || (insn.kind == insn_kind::store && !m_core.buffers_stores);
  }

  /* S, of the block that is running, accesses ADDRESS.  */
  void
  access (step &s, uint64_t address)
  {
    if (m_dcache.misses (address))
      {
        s.misses = true;
        s.dcache += m_core.dcache.miss_cycles;
      }
  }

  /* Account for a run of CODE, after which control went to NEXT.  */
  void retire (block &code, uint64_t next);

  /* Move the counts of CODE since the last call to RECORDS.  */
  static void take_records (block &code, std::vector<insn_record> &records);

  /* Charge nothing more to the instructions that have already run.  */
  void
  forget_writers ()
  {
    m_unread = 0;
  }

  uint64_t
  clock () const
  {
    return m_clock;
  }

private:
  step step_of (const decoded_insn &) const;
  register_use use_of (const decoded_insn &) const;
  void miss_line (block &, uint64_t line) const;
  uint64_t issue (step &, uint64_t clock);
  uint64_t issue_in_pairs (step &, uint64_t clock);
  bool is_repeat (block &);
  void count_unread (const register_use &);
  bool mispredicts (const block_insn &jump, bool taken, uint64_t next);

  uint64_t m_clock = 0;
  /* When each register's value can first be used.  */
  std::array<uint64_t, reg_count> m_ready = {};
  /* The latest writer of each register, and a bit for each general register
     that has not been read since.  */
  std::array<insn_record *, reg_count> m_writers = {};
  uint32_t m_unread = 0;
  /* A jump that ended the previous block, ahead of its slot.  */
  block_insn *m_open_jump = nullptr;
  std::array<uint64_t, 4> m_returns = {};
  /* The last instruction of the previous block, unless that was a jump.  */
  uint64_t m_last_plain = 0;
  dual_issue m_pipes;
  branch_predictor m_predictor;
  cache m_icache, m_dcache;
  const core m_core;
  /* The registers that a system call reads.  */
  const uint32_t m_syscall_reads;
  placements *const m_others;
};

}

#endif
