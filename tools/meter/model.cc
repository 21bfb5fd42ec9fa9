/* Runs blocks of decoded instructions through the cycle model.  A block is
   accounted for after it has run, when its misses and its successor are known.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "model.h"
#include "../lib/branch-outcome.h"

#include <utility>

namespace tailor::meter
{

namespace
{

/* $2 to $7, and $2 to $9.  */
constexpr uint32_t o32_syscall_reads = 0xfc, wide_syscall_reads = 0x3fc;

uint32_t
bit_of (unsigned r)
{
  return r < reg_first_fpr ? 1U << r : 0;
}

void
record_misses (step &s)
{
  s.misses = false;
  s.record->icache += std::exchange (s.icache, 0);
  s.record->dcache += std::exchange (s.dcache, 0);
}

bool
is_taken (const block_insn &jump, uint64_t next)
{
  if (!jump.insn.is_conditional ())
    return true;
  return jump.insn.hides_outcome () ? branch_was_taken ()
                                    : next != jump.sequel ();
}

}

core_model::core_model (const core &c, abi convention, placements *others)
    : m_icache (c.icache), m_dcache (c.dcache), m_core (c),
      m_syscall_reads (convention == abi::o32 ? o32_syscall_reads
                                              : wide_syscall_reads),
      m_others (others)
{
}

step
core_model::step_of (const decoded_insn &insn) const
{
  const timing time = m_core.timings[size_t (insn.timing)];
  step s = { insn.base,
             { insn.sources[0], insn.sources[1], insn.sources[2] },
             insn.result,
             uint8_t (time.latency + insn.extra_moves ()),
             uint8_t (time.issue + insn.extra_moves ()) };
  if (m_core.merges_at_once && insn.kind == insn_kind::load
      && insn.sources[0] == insn.result)
    s.sources[0] = reg_zero;
  if (m_core.store_blocks_cache && insn.accesses_memory ())
    s.sources[2] = reg_cache;
  if (m_core.store_blocks_cache && insn.kind == insn_kind::store
      && insn.result == reg_discard)
    {
      s.result = reg_cache;
      s.latency = 2;
    }
  return s;
}

register_use
core_model::use_of (const decoded_insn &insn) const
{
  uint32_t reads = insn.kind == insn_kind::system_call ? m_syscall_reads
                                                       : bit_of (insn.base);
  for (unsigned source : insn.sources)
    reads |= bit_of (source);
  uint32_t writes = bit_of (insn.result);
  (insn.kind == insn_kind::load ? writes : reads) |= insn.register_list;
  return { writes & ~reads, writes | reads, bit_of (insn.result) };
}

void
core_model::prepare (block &code) const
{
  code.address = code.insns.front ().address;
  code.end = code.insns.back ().end ();
  code.steps.reserve (code.insns.size ());
  std::array<block_insn *, reg_first_fpr> writers = {};
  register_use &body = code.body_use;
  for (block_insn &i : code.insns)
    {
      i.timing = &code.steps.emplace_back (step_of (i.insn));
      i.timing->record = &i.record;
      if (m_core.pipeline == pipeline_kind::dual)
        dual_issue::prepare (*i.timing, i);
      if (i.insn.transfers ())
        code.jump = &i;
      const register_use use = code.last_use = use_of (i.insn);
      if (&i == &code.insns.back ())
        break;
      for (uint32_t dead = body.leaves_unread & use.kills; dead;
           dead &= dead - 1)
        writers[__builtin_ctz (dead)]->is_dead = true;
      if (use.leaves_unread)
        writers[i.insn.result] = &i;
      body = { body.kills | (use.kills & ~body.touches),
               body.touches | use.touches,
               (body.leaves_unread & ~use.touches) | use.leaves_unread };
    }
}

void
core_model::take_records (block &code, std::vector<insn_record> &records)
{
  const uint64_t runs = std::exchange (code.runs, 0);
  if (runs == 0 && code.insns[0].record.dcache == 0)
    return;
  for (block_insn &i : code.insns)
    {
      insn_record &r = i.record;
      r.count = runs;
      r.unread += i.is_dead ? runs : 0;
      r.stall += std::exchange (i.timing->stall, 0)
                 + (runs - r.annulled) * (i.timing->issue - 1);
      records.push_back (std::exchange (r, { r.address, r.word, r.file }));
    }
}

/* Charge a miss of LINE to the first instruction of CODE that needs it.  */
[[gnu::cold]] void
core_model::miss_line (block &code, uint64_t line) const
{
  step *s = std::partition_point (
                code.insns.begin (), code.insns.end (),
                [line] (const block_insn &i) { return i.end () <= line; })
                ->timing;
  s->misses = true;
  s->icache += m_core.icache.miss_cycles;
}

uint64_t
core_model::issue_in_pairs (step &s, uint64_t clock)
{
  const uint64_t fetched = clock + s.icache, data_miss = s.dcache;
  if (s.misses)
    record_misses (s);
  m_writers[s.result] = s.record;
  return m_pipes.issue (s, fetched, data_miss);
}

/* Issue S no sooner than CLOCK, and return when the next can issue.  */
inline uint64_t
core_model::issue (step &s, uint64_t clock)
{
  if (m_core.pipeline == pipeline_kind::dual)
    return issue_in_pairs (s, clock);
  uint64_t ready = m_ready[s.base] + m_core.base_lead;
#pragma GCC unroll 3
  for (unsigned source : s.sources)
    ready = std::max (ready, m_ready[source]);
  uint64_t data_miss = 0;
  if (__builtin_expect (s.misses, false))
    {
      clock += s.icache;
      data_miss = s.dcache;
      record_misses (s);
    }
  const uint64_t start = std::max (clock, ready);
  s.stall += start - clock;
  m_writers[s.result] = s.record;
  m_ready[s.result] = start + data_miss + s.latency;
  return start + data_miss + s.issue;
}

/* Call this before the instructions that make USE issue.  */
inline void
core_model::count_unread (const register_use &use)
{
  for (uint32_t dead = m_unread & use.kills; dead; dead &= dead - 1)
    m_writers[__builtin_ctz (dead)]->unread++;
  m_unread = (m_unread & ~use.touches) | use.leaves_unread;
}

/* Train the predictors on JUMP, and return whether they were wrong.  */
inline bool
core_model::mispredicts (const block_insn &jump, bool taken, uint64_t next)
{
  if (jump.insn.links && taken)
    m_returns = { jump.sequel (), m_returns[0], m_returns[1], m_returns[2] };

  auto pop = [this] {
    return std::exchange (m_returns,
                          { m_returns[1], m_returns[2], m_returns[3], 0 })[0];
  };
  switch (jump.insn.kind)
    {
    case insn_kind::jump:
      return false;
    case insn_kind::indirect_jump:
      return true;
    case insn_kind::return_jump:
      return pop () != next;
    default:
      if (jump.insn.may_return && taken)
        pop ();
      return !jump.is_guard && m_predictor.mispredicts (jump.address, taken);
    }
}

/* QEMU runs an x86 string instruction again for each element.  If CODE is such
   a run, charge only its misses.  */
bool
core_model::is_repeat (block &code)
{
  const block_insn &last = code.insns.back ();
  if (std::exchange (m_last_plain, code.jump ? 0 : last.address)
          != code.address
      || code.insns.size () > 1)
    return false;
  m_clock += last.timing->dcache;
  record_misses (*last.timing);
  return true;
}

void
core_model::retire (block &code, uint64_t next)
{
  if (m_core.pipeline == pipeline_kind::none && is_repeat (code))
    return;
  code.runs++;
  const uint64_t line_bytes = m_core.icache.line;
  for (uint64_t line = code.address & -line_bytes; line < code.end;
       line += line_bytes)
    if (m_icache.misses (line))
      miss_line (code, line);

  block_insn *jump = std::exchange (m_open_jump, nullptr);
  step &last = code.steps.back ();
  if (code.jump == &code.insns.back () && code.jump->insn.has_slot ())
    {
      m_open_jump = code.jump;
      jump = nullptr;
    }
  else if (code.jump || &last != code.steps.data ())
    jump = code.jump;

  uint64_t clock = m_clock;
  count_unread (code.body_use);
  for (step *s = code.steps.data (); s != &last; ++s)
    clock = issue (*s, clock);
  bool taken = jump && is_taken (*jump, next);
  if (jump && !taken && jump->insn.kind == insn_kind::branch_likely)
    {
      clock += last.icache + 1;
      record_misses (last);
      last.record->annulled++;
    }
  else
    {
      count_unread (code.last_use);
      clock = issue (last, clock);
    }

  /* With no slot to fill it, the cycle after a jump is lost.  */
  if (taken && jump->insn.is_compact
      && m_core.pipeline == pipeline_kind::single)
    last.stall++, clock++;
  if (taken)
    m_pipes.end_cycle ();
  if (jump && jump->insn.kind == insn_kind::indirect_jump)
    jump->record.vote (
        next - jump->address + (jump->record.address & ~uint64_t (1)), 1);
  bool is_wrong
      = jump && m_core.mispredict_cycles && mispredicts (*jump, taken, next);
  if (is_wrong)
    {
      jump->record.mispredict += m_core.mispredict_cycles;
      clock += m_core.mispredict_cycles;
    }
  m_clock = clock;

  if (!m_others)
    return;
  m_others->fetch (code);
  if (jump && jump->insn.is_conditional () && !jump->is_guard)
    m_others->branch (code, jump->address, taken);
  else if (is_wrong)
    m_others->mispredict ();
}

}
