/* Runs blocks of decoded instructions through the cycle model.  A block is
   accounted for after it has run, when its misses and its successor are known.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"

namespace tailor::meter
{
namespace
{

constexpr uint8_t weakly_not_taken = 1;
constexpr uint8_t strongly_taken = 3;

/* A system call reads its number and arguments from $2 to $7.  */
constexpr unsigned first_syscall_reg = 2;
constexpr unsigned syscall_regs = 6;

uint32_t
after_slot (const block_insn &jump)
{
  return jump.record.address + 8;
}

}

core_model::core_model (bool (*last_condition) ())
    : m_last_condition (last_condition)
{
  m_counters.fill (weakly_not_taken);
}

/* Fetch I at CLOCK, and return when it has arrived.  */
inline uint64_t
core_model::fetch (block_insn &i, uint64_t clock)
{
  if (i.starts_line && m_icache.misses (i.record.address))
    {
      i.record.icache += miss_cycles;
      clock += miss_cycles;
    }
  return clock;
}

/* Issue I no sooner than CLOCK, and return when the next can issue.  */
inline uint64_t
core_model::issue (block_insn &i, uint64_t clock)
{
  const decoded_insn insn = i.insn;
  clock = fetch (i, clock);
  uint64_t start = std::max (clock, m_ready[insn.base] + 1);
  m_unread[insn.base] = nullptr;
#pragma GCC unroll 3
  for (unsigned source : insn.sources)
    {
      start = std::max (start, m_ready[source]);
      m_unread[source] = nullptr;
    }
  i.record.stall += start - clock;

  if (i.pending_miss)
    {
      i.record.dcache += i.pending_miss;
      start += std::exchange (i.pending_miss, 0);
    }
  m_ready[insn.result] = start + insn.latency;
  if (insn.result < reg_first_fpr)
    if (insn_record *dead = std::exchange (m_unread[insn.result], &i.record))
      dead->unread++;
  return start + 1;
}

bool
core_model::is_taken (const block_insn &jump, uint32_t next) const
{
  if (jump.insn.kind != insn_kind::branch
      && jump.insn.kind != insn_kind::branch_likely)
    return true;
  return jump.insn.offset == 1 ? m_last_condition ()
                               : next != after_slot (jump);
}

/* Train the predictors on JUMP, and return whether they were wrong.  */
bool
core_model::mispredicts (const block_insn &jump, bool taken, uint32_t next)
{
  if (jump.insn.links && taken)
    m_returns
        = { after_slot (jump), m_returns[0], m_returns[1], m_returns[2] };

  switch (jump.insn.kind)
    {
    case insn_kind::jump:
      return false;
    case insn_kind::indirect_jump:
      return true;
    case insn_kind::return_jump:
      {
        uint32_t predicted = m_returns[0];
        m_returns = { m_returns[1], m_returns[2], m_returns[3], 0 };
        return predicted != next;
      }
    default:
      {
        uint8_t &counter
            = m_counters[jump.record.address / 4 % m_counters.size ()];
        bool predicted = counter > weakly_not_taken;
        counter += taken ? counter < strongly_taken : -(counter > 0);
        return predicted != taken;
      }
    }
}

void
core_model::retire (block &code, uint32_t next)
{
  code.runs++;
  uint64_t clock = m_clock;
  block_insn &last = code.insns.back ();
  block_insn *jump = std::exchange (m_open_jump, nullptr);
  for (block_insn *i = code.insns.data (); i != &last; ++i)
    {
      clock = issue (*i, clock);
      jump = i;
    }
  if (jump && !jump->insn.has_slot ())
    jump = nullptr;

  bool taken = jump && is_taken (*jump, next);
  if (jump && !taken && jump->insn.kind == insn_kind::branch_likely)
    {
      clock = fetch (last, clock) + 1;
      last.record.annulled++;
    }
  else
    clock = issue (last, clock);

  if (jump && mispredicts (*jump, taken, next))
    {
      jump->record.mispredict += mispredict_cycles;
      clock += mispredict_cycles;
    }
  if (last.insn.has_slot ())
    m_open_jump = &last;
  else if (last.insn.kind == insn_kind::system_call)
    std::fill_n (&m_unread[first_syscall_reg], syscall_regs, nullptr);
  m_clock = clock;
}

}
