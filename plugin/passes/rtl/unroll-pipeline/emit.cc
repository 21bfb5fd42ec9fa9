/* Writing out an unrolled or pipelined loop, as a path before the original:

       if too few iterations remain, or pointers overlap, goto original
       prologue
       do kernel while passes remain
       epilogue
       if no iteration remains, goto exit
     original:

   The path starts only iterations that the count allows, and leaves every live
   register as they would have.  Each copy of another exit has a side path that
   sets the registers which are live there.  A loop with no count is replaced
   by the prologue and the kernel.

   Values are renamed by modulo variable expansion (Lam, PLDI 1988): iteration
   I puts its result in name I modulo the number of copies of the kernel.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "plan.h"
#include "tailor/core/reservation-table.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

namespace
{

/* The chances that too few iterations remain, and that the count would wrap.
 */
constexpr double short_chance = 0.3, wrap_chance = 0.01;
/* The largest constant that is moved across a comparison.  */
constexpr int64_t max_bias = 1 << 20;

class loop_emitter
{
public:
  loop_emitter (loop_body &body, const loop_plan &plan, guarded_path &path)
      : m_body (body), m_values (*body.values), m_plan (plan),
        m_layout (plan.layout), m_path (path), m_stepped (body.streams.size ())
  {
  }

  void count_passes ();
  void start ();
  void kernel ();
  void finish ();

private:
  polynomial trips (machine_mode mode);
  int tested_stream () const;
  bool keeps_register (int index, unsigned regno) const;
  void choose_names ();
  rtx name (body_value value, int iteration) const;
  rtx sum (stream_value value, int iteration) const;
  void emit_insn_of (const body_insn &part, int iteration,
                     const name_map &reads, const name_map &writes);
  void hand_over (const body_block &path, int iteration,
                  const name_map &reads);
  void emit (instance what);
  std::vector<int> place_steps () const;
  std::optional<polynomial> from_stream (const linear_value &value);

  loop_body &m_body;
  evolution &m_values;
  const loop_plan &m_plan;
  const loop_layout &m_layout;
  guarded_path &m_path;

  /* How often the kernel runs, and the distance that is then left, if the
     original loop may have nothing to do.  */
  rtx m_passes = NULL_RTX;
  rtx m_left = NULL_RTX;
  /* The kernel repeats until M_TESTED equals M_END.  */
  rtx m_tested = NULL_RTX;
  rtx m_end = NULL_RTX;
  /* The registers through which each result of each operation rotates.  */
  std::map<std::pair<int, unsigned>, std::vector<rtx>> m_names;
  /* Whether each stream's pointer has had this pass's step.  */
  std::vector<bool> m_stepped;
  /* Final values that are computed beforehand.  */
  std::map<unsigned, rtx> m_finals;
};

/* The stream with the smallest step, or -1.  */
int
loop_emitter::tested_stream () const
{
  const auto &streams = m_body.streams;
  auto least = boost::min_element (streams, [] (const auto &a, const auto &b) {
    return std::abs (a.address.step) < std::abs (b.address.step);
  });
  return streams.empty () ? -1 : least - streams.begin ();
}

/* The iterations that the path runs, as a value of MODE.  */
polynomial
loop_emitter::trips (machine_mode mode)
{
  polynomial passes = CONST_INT_P (m_passes)
                          ? polynomial (UINTVAL (m_passes))
                          : m_values.leaf (force_reg (
                              mode, convert_to_mode (mode, m_passes, true)));
  return passes * m_layout.factor + m_layout.lag;
}

void
loop_emitter::count_passes ()
{
  const counted_exit &count = m_body.count;
  machine_mode mode = count.mode;
  int64_t step = std::abs (count.step);
  int64_t pass = step * m_layout.factor;
  if (m_body.trips)
    {
      uint64_t spare = *m_body.trips - m_layout.lag - m_body.keeps_last;
      m_passes = gen_int_mode (spare / m_layout.factor, mode);
      if (!m_body.keeps_last && spare % m_layout.factor == 0)
        m_left = const0_rtx;
      m_plan.checks.emit (m_path, m_values, trips (Pmode));
      return;
    }

  polynomial distance
      = wrap (count.distance - step * m_layout.lag - m_body.keeps_last, mode);
  /* A constant that is to be subtracted can be added to the other side.  */
  auto bias = int64_t (distance.constant ());
  bias = IN_RANGE (bias, -max_bias, 0) ? bias : 0;
  rtx biased = force_reg (mode, m_values.emit (distance - bias, mode));
  m_path.branch (LT, biased, gen_int_mode (pass - bias, mode),
                 guarded_path::fallback, short_chance);
  rtx spare = emit_operation (PLUS, mode, biased, gen_int_mode (bias, mode));
  if (count.code != NE)
    m_path.branch (reverse_condition (count.code),
                   force_reg (mode, m_values.emit (count.first, mode)),
                   m_values.emit (count.bound, mode), guarded_path::fallback,
                   wrap_chance);

  /* What moves faster than the counter must not wrap before it does.  */
  int64_t fastest = m_plan.checks.growth ();
  if (int stream = tested_stream (); stream >= 0)
    fastest
        = std::max (fastest, std::abs (m_body.streams[stream].address.step));
  int excess = ceil_log2 (CEIL (fastest, step));
  int bits = GET_MODE_UNIT_BITSIZE (Pmode) - 2 - excess;
  if (fastest > step && bits < GET_MODE_UNIT_BITSIZE (mode) - 1)
    m_path.branch (NE, emit_operation (LSHIFTRT, mode, spare, GEN_INT (bits)),
                   const0_rtx, guarded_path::fallback, wrap_chance);

  m_passes = emit_operation (UDIV, mode, spare, gen_int_mode (pass, mode));
  m_plan.checks.emit (m_path, m_values,
                      m_plan.checks.growth () ? trips (Pmode) : polynomial ());
  if (!count.exact () || m_body.keeps_last)
    return;
  m_left
      = pow2p_hwi (pass)
            ? emit_operation (AND, mode, spare, gen_int_mode (pass - 1, mode))
            : m_values.emit (
                m_values.leaf (spare) - m_values.leaf (m_passes) * pass, mode);
}

/* The register that holds VALUE, as ITERATION sees it.  */
rtx
loop_emitter::name (body_value value, int iteration) const
{
  const std::vector<rtx> &names = m_names.at ({ value.op, value.regno });
  return names[floor_mod (iteration - value.distance, names.size ())];
}

/* VALUE in ITERATION, in terms of the pointer as it is now.  */
rtx
loop_emitter::sum (stream_value value, int iteration) const
{
  const address_stream &stream = m_body.streams[value.stream];
  int ahead = iteration - (m_stepped[value.stream] ? m_layout.factor : 0);
  return plus_constant (Pmode, stream.pointer,
                        value.offset + ahead * stream.address.step);
}

void
loop_emitter::emit_insn_of (const body_insn &part, int iteration,
                            const name_map &reads, const name_map &writes)
{
  rtx pattern = renamed (PATTERN (part.insn), reads, writes);
  if (rtx *mem = only_mem (&pattern); part.streamed)
    (mem ? XEXP (*mem, 0) : SET_SRC (pattern))
        = sum (*part.streamed, iteration);
  m_path.emit_copy (pattern, part.origin);
}

/* Set the registers that the side PATH hands over.  One that is also a name is
   its own source, or is set last.  */
void
loop_emitter::hand_over (const body_block &path, int iteration,
                         const name_map &reads)
{
  for (const auto &[regno, formula] : path.handed_over)
    if (!formula && REGNO (reads.at (regno)) != regno)
      emit_move_insn (regno_reg_rtx[regno], reads.at (regno));
  for (const auto &[regno, formula] : path.handed_over)
    if (formula)
      emit_move_insn (regno_reg_rtx[regno],
                      force_operand (sum (*formula, iteration), NULL_RTX));
}

void
loop_emitter::emit (instance what)
{
  const body_op &op = m_body.ops[what.op];
  name_map reads = op.constants, writes;
  for (auto [regno, value] : op.inputs)
    reads[regno] = name (value, what.iteration);
  op.does ().defs.for_each ([&] (unsigned regno) {
    if (HARD_REGISTER_NUM_P (regno))
      return;
    rtx own = writes[regno]
        = op.results.count (regno)
              ? name ({ what.op, regno, 0 }, what.iteration)
              : gen_reg_rtx (PSEUDO_REGNO_MODE (regno));
    if (!op.in_place)
      return;
    if (rtx old = std::exchange (reads[regno], own); old && old != own)
      emit_move_insn (own, old);
  });

  size_t first = m_path.position ();
  for (const body_block &block : op.blocks)
    {
      for (const body_insn &part : block.insns)
        emit_insn_of (part, what.iteration, reads, writes);
      hand_over (block, what.iteration, reads);
      if (!op.is_branch ())
        return;
      if (block.target)
        m_path.branch (first + *block.target, block.chance);
      else
        m_path.end_block ();
      if (block.exit)
        m_path.continue_at (block.exit);
      else
        m_path.continue_at (first + block.next);
    }
}

/* VALUE in the last iteration, in terms of a pointer after the kernel.  */
std::optional<polynomial>
loop_emitter::from_stream (const linear_value &value)
{
  for (const address_stream &stream : m_body.streams)
    if (polynomial gap = value.base - stream.address.base;
        stream.address.step == value.step && gap.constant_p ()
        && !value.base.constant_p ())
      return m_values.leaf (stream.pointer) + gap
             + value.step * (m_layout.lag - 1);
  return std::nullopt;
}

/* Whether operation INDEX can go on using register REGNO, which may be a
   special one.  That suits a running sum, of which no older value is ever
   wanted.  */
bool
loop_emitter::keeps_register (int index, unsigned regno) const
{
  if (m_body.ops[index].results.at (regno)
      != history{ { 1, regno_reg_rtx[regno] } })
    return false;
  auto is_own = [&] (body_value value) {
    return value.op == index && value.regno == regno;
  };
  for (auto [other, value] : m_body.computed)
    if (is_own (value) ? value.distance > 0 : other == regno)
      return false;
  /* A side path must not put another value there.  */
  for (int i = 0; i < m_body.graph.size (); i++)
    if (const body_op &op = m_body.ops[i];
        i != index && op.leaves_loop ()
        && (op.does ().defs.contains (regno) || op.constants.count (regno)
            || (op.inputs.count (regno) && !is_own (op.inputs.at (regno)))))
      return false;
  return (!m_body.counted || m_body.computed.count (regno))
         && names_needed (m_body.graph, m_layout, index) == 1;
}

void
loop_emitter::choose_names ()
{
  for (int i = 0; i < m_body.graph.size (); i++)
    for (const auto &[regno, past] : m_body.ops[i].results)
      {
        std::vector<rtx> &names = m_names[{ i, regno }];
        if (keeps_register (i, regno))
          {
            names.push_back (regno_reg_rtx[regno]);
            continue;
          }
        while (int (names.size ()) < m_layout.factor)
          names.push_back (gen_reg_rtx (PSEUDO_REGNO_MODE (regno)));
        for (auto [distance, reg] : past)
          emit_move_insn (name ({ i, regno, distance }, 0), reg);
      }
}

void
loop_emitter::start ()
{
  m_path.forget_variables (m_body.blocks);
  for (const address_stream &stream : m_body.streams)
    emit_move_insn (stream.pointer,
                    m_values.emit (stream.address.base, Pmode));
  for (const auto &[regno, value] : m_body.derived)
    if (machine_mode mode = PSEUDO_REGNO_MODE (regno);
        mode != Pmode || !from_stream (value))
      m_finals[regno] = copy_to_mode_reg (
          mode,
          m_values.emit (value.base + (trips (mode) - 1) * value.step, mode));

  if (int stream = tested_stream (); m_body.counted && stream >= 0)
    {
      m_tested = m_body.streams[stream].pointer;
      polynomial span = (trips (Pmode) - m_layout.lag)
                        * m_body.streams[stream].address.step;
      m_end = m_values.emit (m_values.leaf (m_tested) + span, Pmode);
    }
  else if (m_body.counted)
    {
      m_tested = copy_to_mode_reg (m_body.count.mode, m_passes);
      m_end = const0_rtx;
    }

  for (const body_insn &part : m_body.hoisted)
    emit_insn_of (part, 0, {}, {});
  choose_names ();
  for (instance what : m_layout.prologue)
    emit (what);
  m_path.end_block ();
}

/* For each stream, the insn of the kernel that its step precedes.  A stall is
   the best place.  An insn that needs the pointer should not come next.  */
std::vector<int>
loop_emitter::place_steps () const
{
  std::vector<int> stalls = m_plan.stalls;
  std::vector<int> places;
  int length = stalls.size ();
  for (int stream = 0; stream < int (m_body.streams.size ()); stream++)
    {
      auto merit = [&] (int i) {
        const auto &streamed
            = m_body.ops[m_layout.kernel[i].op].blocks[0].insns[0].streamed;
        bool uses = streamed && streamed->stream == stream;
        return (stalls[i] > 0 ? 1 : 0) - (uses && stalls[i] < 2 ? 2 : 0);
      };
      int best = length - 1;
      for (int i = length - 1; i >= 0; i--)
        if (merit (i) > merit (best))
          best = i;
      /* After the last insn, the branch comes between.  */
      places.push_back (merit (best) < 0 && m_body.counted ? length : best);
      stalls[best]--;
    }
  return places;
}

void
loop_emitter::kernel ()
{
  auto step = [] (rtx reg, int64_t amount) {
    machine_mode mode = GET_MODE (reg);
    rtx sum = force_operand (plus_constant (mode, reg, amount), reg);
    if (sum != reg)
      emit_move_insn (reg, sum);
  };
  size_t head = m_path.position ();
  if (m_body.counted && m_body.streams.empty ())
    step (m_tested, -1);

  std::vector<int> places = place_steps ();
  int length = m_layout.kernel.size ();
  for (int i = 0; i <= length; i++)
    {
      for (size_t s = 0; s < places.size (); s++)
        if (places[s] == i)
          {
            step (m_body.streams[s].pointer,
                  m_body.streams[s].address.step * m_layout.factor);
            m_stepped[s] = true;
          }
      if (i < length)
        emit (m_layout.kernel[i]);
    }
  if (m_body.counted)
    return m_path.branch (NE, m_tested, m_end, head, 1 - 1 / m_plan.passes);
  m_path.end_block ();
  m_path.continue_at (head);
}

void
loop_emitter::finish ()
{
  for (instance what : m_layout.epilogue)
    emit (what);
  int last = m_layout.lag + m_layout.factor - 1;
  /* A register that is also a name holds its own final value, so the order of
     these moves does not matter.  */
  for (auto [regno, value] : m_body.computed)
    if (rtx reg = name (value, last); REGNO (reg) != regno)
      emit_move_insn (regno_reg_rtx[regno], reg);
  for (const auto &[regno, value] : m_body.derived)
    {
      rtx result = m_finals.count (regno)
                       ? m_finals[regno]
                       : m_values.emit (*from_stream (value), Pmode);
      emit_move_insn (regno_reg_rtx[regno], result);
    }

  if (m_left == const0_rtx)
    {
      m_path.end_block ();
      m_path.continue_at (guarded_path::finished);
    }
  else if (m_left)
    m_path.branch (EQ, m_left, const0_rtx, guarded_path::finished,
                   1.0 / m_layout.factor);
}

} // namespace

bool
emit_plan (loop_body &body, const loop_plan &plan, guarded_path &path)
{
  loop_emitter emitter (body, plan, path);
  if (body.counted)
    emitter.count_passes ();
  emitter.start ();
  emitter.kernel ();
  if (body.counted)
    emitter.finish ();
  return path.finish ();
}

} // namespace tailor
