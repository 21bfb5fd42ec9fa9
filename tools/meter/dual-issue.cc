/* Pipe A takes loads, stores and moves between the register files.  Pipe B
   takes transfers, multiplies, divides and floating point.  Other integer
   operations take either.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "dual-issue.h"

#include <utility>

namespace tailor::meter
{

namespace
{

using unit = timing_class;

constexpr uint8_t pipe_a = 1, pipe_b = 2, either_pipe = pipe_a | pipe_b;
constexpr uint8_t integer_divider = 1, float_divider = 2;

bool
is_float (unsigned r)
{
  return r >= reg_first_fpr && r < reg_first_fcc;
}

}

void
dual_issue::prepare (step &s, const block_insn &i)
{
  const decoded_insn &insn = i.insn;
  const bool is_integer = !is_float (insn.sources[0]);
  s.pipes = pipe_b;
  s.takes_bypass = !is_integer;
  s.guards_next = i.is_guard;
  if (insn.transfers () || insn.kind == insn_kind::constant
      || insn.kind == insn_kind::nop)
    s.latency = 1;
  s.bypass_latency = s.latency;
  switch (insn.timing)
    {
    case unit::alu:
      s.pipes = insn.kind == insn_kind::store ? pipe_a
                : insn.transfers ()           ? pipe_b
                                              : either_pipe;
      s.takes_bypass
          = is_integer && (!insn.transfers () || insn.is_conditional ());
      s.bypass_latency = 1;
      break;
    case unit::load:
    case unit::fp_transfer:
      s.pipes = pipe_a;
      s.takes_bypass = false;
      s.bypass_latency = is_float (insn.result) ? 2 : 1;
      if (insn.timing == unit::load && is_float (insn.result))
        s.latency = 2;
      break;
    case unit::multiply_to_gpr:
      s.bypass_latency = 1;
      break;
    case unit::fp_move:
    case unit::fp_compare:
    case unit::fp_convert:
      s.bypass_latency = 2;
      break;
    case unit::divide:
      s.divider = integer_divider;
      break;
    case unit::fp_divide_single:
    case unit::fp_divide_double:
      s.divider = float_divider;
      break;
    default:
      break;
    }
}

uint64_t
dual_issue::issue (step &s, uint64_t clock, uint64_t data_miss)
{
  const auto &operands = s.takes_bypass ? m_bypassed : m_written;
  uint64_t ready = std::max (m_written[s.base], m_free[s.divider]);
  for (unsigned source : s.sources)
    ready = std::max (ready, operands[source]);

  /* A guard and the instruction that it carries take both pipes.  */
  const bool is_carried = std::exchange (m_guards_next, s.guards_next);
  const bool joins
      = ready < clock && m_open_cycle == clock && !s.guards_next
        && (is_carried || (m_open_pipes | s.pipes) == either_pipe);
  const uint64_t start = joins ? clock - 1 : std::max (clock, ready);
  if (joins)
    s.record->paired++;
  else
    s.stall += start - clock;

  const uint64_t done = start + data_miss;
  m_bypassed[s.result] = done + s.bypass_latency;
  m_written[s.result] = done + s.latency;
  if (s.divider)
    m_free[s.divider] = done + s.latency;
  m_open_cycle = joins || data_miss ? 0 : start + 1;
  m_open_pipes = s.pipes;
  return done + 1;
}

}
