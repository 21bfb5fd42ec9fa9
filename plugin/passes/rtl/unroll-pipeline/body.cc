/* Reducing a loop to the work that each iteration must do.

   1. Each read of a register is tied to the operation that produced the value,
      and how many iterations ago.
   2. An address that moves by a constant becomes an offset from a stream,
   whose pointer is stepped once for several iterations.  So does a counter
   that only an arm or a side path reads.
   3. What then serves only addresses or the counted exit is dropped. Induction
      variables that are needed afterwards are derived from the trip count.
   4. Copies are dropped too: their readers read further back.  Constants are
      made before the loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "body.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

/* A stream's offsets must be valid for this many iterations either way.  */
constexpr int stream_reach = 12;

bool
can_rename (unsigned regno)
{
  return !HARD_REGISTER_NUM_P (regno)
         && GET_MODE_CLASS (PSEUDO_REGNO_MODE (regno)) != MODE_CC;
}

bool
is_needed (const body_op &op)
{
  return op.blocks[0].insns.back ().is_needed;
}

class body_builder
{
public:
  explicit body_builder (loop_body &body)
      : m_body (body), m_ops (body.ops), m_values (*body.values),
        m_read (body.ops.size ())
  {
  }

  bool find_setters ();
  bool find_needs ();
  void drop_copies ();
  void hoist_constants ();
  void compact ();
  void count_registers ();

private:
  std::optional<stream_value>
  stream_for (const std::optional<polynomial> &value,
              const std::function<bool (rtx)> &fits);
  void use_stream (body_insn &part, bool is_in_arm);
  body_value reaching (int op, unsigned regno) const;
  bool is_computed (int op, unsigned regno) const;
  void read (int op, unsigned regno);
  void need (body_value value);
  void keep (int op, body_insn &part);
  std::optional<polynomial> final_value (unsigned regno);
  void need_final_values ();
  void hand_over (int op, body_block &path);
  bool forward_copy (int index);
  template <typename function> void for_each_value (function visit);

  loop_body &m_body;
  std::vector<body_op> &m_ops;
  evolution &m_values;
  /* The operations that set each register.  */
  std::map<unsigned, std::set<int>> m_setters;
  /* The registers that each operation has been found to read.  */
  std::vector<std::set<unsigned>> m_read;
  bool m_renameable = true;
};

bool
body_builder::find_setters ()
{
  for (size_t i = 0; i < m_ops.size (); i++)
    m_ops[i].does ().defs.for_each (
        [&] (unsigned regno) { m_setters[regno].insert (i); });

  /* Hard registers cannot be renamed, and new code may clobber the flags.  */
  std::vector<basic_block> ends = { m_body.blocks[0] };
  for (edge e : m_body.exits)
    ends.push_back (e->dest);
  for (basic_block bb : ends)
    if (holds_flags (DF_LR_IN (bb))
        || any_of (m_setters, [&] (const auto &def) {
             return !can_rename (def.first)
                    && bitmap_bit_p (DF_LR_IN (bb), def.first);
           }))
      return m_body.refuse ("a hard register is live in it");
  return true;
}

/* VALUE in terms of a stream, which may be a new one, if it moves by a
   constant and FITS takes each sum that may stand for it.  */
std::optional<stream_value>
body_builder::stream_for (const std::optional<polynomial> &value,
                          const std::function<bool (rtx)> &fits)
{
  auto moving = m_values.linear (value);
  if (!moving || moving->step == 0)
    return std::nullopt;

  /* Offer two new streams: without the constant part, and with it.  */
  std::vector<address_stream> offers = m_body.streams;
  int known = offers.size ();
  rtx pointer = gen_reg_rtx (Pmode);
  offers.push_back (
      { { moving->base - moving->base.constant (), moving->step }, pointer });
  offers.push_back ({ *moving, pointer });
  for (int i = 0; i < int (offers.size ()); i++)
    {
      const address_stream &stream = offers[i];
      polynomial gap = wrap (moving->base - stream.address.base, Pmode);
      auto offset = int64_t (gap.constant ());
      if (stream.address.step != moving->step || !gap.constant_p ()
          || !all_of (std::array{ -stream_reach, 0, 1, stream_reach },
                      [&] (int ahead) {
                        return fits (plus_constant (
                            Pmode, stream.pointer,
                            offset + ahead * stream.address.step));
                      }))
        continue;
      if (i >= known)
        m_body.streams.push_back (stream);
      return stream_value{ std::min (i, known), offset };
    }
  return std::nullopt;
}

/* Make PART take its address, or if IS_IN_ARM its result, from a stream.  */
void
body_builder::use_stream (body_insn &part, bool is_in_arm)
{
  bool accesses = only_mem (&PATTERN (part.insn));
  rtx dest = single_dest (part.insn);
  auto with = [&] (rtx sum) {
    if (!accesses)
      return make_insn (gen_rtx_SET (dest, sum));
    rtx pattern = copy_insn (PATTERN (part.insn));
    rtx mem = *only_mem (&pattern);
    XEXP (mem, 0) = sum;
    return memory_address_p (GET_MODE (mem), sum) ? make_insn (pattern)
                                                  : nullptr;
  };
  if (accesses && NONJUMP_INSN_P (part.insn))
    part.streamed = stream_for (
        m_values.address (part.origin, *only_mem (&PATTERN (part.origin))),
        with);
  else if (is_in_arm && dest && GET_MODE (dest) == Pmode
           && dest == single_dest (part.origin))
    part.streamed
        = stream_for (m_values.result (part.origin, REGNO (dest)), with);
  if (part.streamed)
    part.insn = with (
        plus_constant (Pmode, m_body.streams[part.streamed->stream].pointer,
                       part.streamed->offset));
}

/* What REGNO, which the loop sets, holds at the start of OP.  */
body_value
body_builder::reaching (int op, unsigned regno) const
{
  const std::set<int> &setters = m_setters.at (regno);
  auto later = setters.lower_bound (op);
  bool wraps = later == setters.begin ();
  return { wraps ? *setters.rbegin () : *std::prev (later), regno, wraps };
}

/* Whether that value is already known to be needed.  */
bool
body_builder::is_computed (int op, unsigned regno) const
{
  return m_setters.count (regno)
         && m_ops[reaching (op, regno).op].results.count (regno);
}

/* Note that operation INDEX needs REGNO, at any point within it.  */
void
body_builder::read (int index, unsigned regno)
{
  body_op &op = m_ops[index];
  if (!m_setters.count (regno) || !m_read[index].insert (regno).second)
    return;
  for (body_block &block : op.blocks)
    for (body_insn &part : block.insns)
      if (op.is_branch () && effects (part.insn).defs.contains (regno))
        keep (index, part);
  if (!op.is_branch () || op.live.contains (regno))
    need (op.inputs[regno] = reaching (index, regno));
}

void
body_builder::need (body_value value)
{
  body_op &op = m_ops[value.op];
  m_renameable &= can_rename (value.regno);
  if (!m_renameable)
    return;
  history &past = op.results[value.regno];
  if (value.distance > 0)
    past[1] = regno_reg_rtx[value.regno];
  if (op.is_branch ())
    read (value.op, value.regno);
  else
    keep (value.op, op.blocks[0].insns[0]);
}

/* Note that PART of OP is needed, and so is all that it reads.  */
void
body_builder::keep (int op, body_insn &part)
{
  if (std::exchange (part.is_needed, true))
    return;
  /* A stream would add nothing to a pointer that is stepped anyway.  */
  rtx *mem = only_mem (&PATTERN (part.insn));
  poly_int64 offset;
  rtx base = mem ? strip_offset (XEXP (*mem, 0), &offset) : pc_rtx;
  if (m_body.counted || !REG_P (base) || !is_computed (op, REGNO (base)))
    use_stream (part, m_ops[op].is_branch ());
  effects (part.insn).uses.for_each (
      [&] (unsigned regno) { read (op, regno); });
}

/* What REGNO holds at the end of an iteration.  */
std::optional<polynomial>
body_builder::final_value (unsigned regno)
{
  std::optional<polynomial> agreed;
  for (basic_block bb : m_body.blocks)
    if (find_edge (bb, m_body.blocks[0]))
      {
        auto value = m_values.at_end (bb, regno);
        if (!value || (agreed && !(*agreed == *value)))
          return std::nullopt;
        agreed = value;
      }
  return agreed;
}

void
body_builder::need_final_values ()
{
  for (const auto &[regno, setters] : m_setters)
    {
      bool repeats = bitmap_bit_p (DF_LR_IN (m_body.blocks[0]), regno);
      if (!repeats
          && (m_body.keeps_last
              || !bitmap_bit_p (DF_LR_IN (m_body.counted->dest), regno)))
        continue;
      if (auto value = m_values.linear (
              repeats ? final_value (regno)
                      : m_values.at_end (m_body.counted->src, regno)))
        m_body.derived[regno] = *value;
      else
        need (m_body.computed[regno] = { *setters.rbegin (), regno, 0 });
    }
}

/* Find what the side PATH of OP must set.  */
void
body_builder::hand_over (int op, body_block &path)
{
  for (const auto &[regno, setters] : m_setters)
    if (bitmap_bit_p (DF_LR_IN (path.exit->dest), regno))
      {
        std::optional<stream_value> &formula = path.handed_over[regno];
        if (PSEUDO_REGNO_MODE (regno) == Pmode && !is_computed (op, regno))
          formula = stream_for (m_values.at_end (path.origin, regno),
                                [] (rtx) { return true; });
        if (!formula)
          read (op, regno);
      }
}

bool
body_builder::find_needs ()
{
  /* The test that comes last is the likeliest to need an induction variable.
   */
  for (size_t i = m_ops.size (); i-- > 0;)
    for (body_block &block : m_ops[i].blocks)
      for (body_insn &part : block.insns)
        if (JUMP_P (part.insn) || effects (part.insn).writes_memory)
          keep (i, part);
  if (m_body.counted)
    need_final_values ();
  for (size_t i = 0; i < m_ops.size (); i++)
    for (body_block &block : m_ops[i].blocks)
      if (block.exit)
        hand_over (i, block);
  return m_renameable
         || m_body.refuse ("it holds a value that cannot be renamed");
}

template <typename function>
void
body_builder::for_each_value (function visit)
{
  for (body_op &op : m_ops)
    if (is_needed (op))
      for (auto &input : op.inputs)
        visit (input.second);
  for (auto &result : m_body.computed)
    visit (result.second);
}

/* If operation INDEX is a copy, try to make its readers read its source.  */
bool
body_builder::forward_copy (int index)
{
  const body_op &copy = m_ops[index];
  rtx set = PATTERN (copy.lead ());
  if (GET_CODE (set) != SET || !REG_P (SET_SRC (set))
      || !REG_P (SET_DEST (set)) || copy.inputs.empty ())
    return false;
  body_value source = copy.inputs.begin ()->second;
  /* An operation that works in place might overwrite the value early.  */
  if (source.op == index || m_ops[source.op].in_place)
    return false;
  history past = m_ops[source.op].results[source.regno];
  for (auto [distance, reg] : copy.results.begin ()->second)
    if (!past.emplace (distance + source.distance, reg).second)
      return false;

  m_ops[source.op].results[source.regno] = past;
  for_each_value ([&] (body_value &value) {
    if (value.op == index)
      value = { source.op, source.regno, value.distance + source.distance };
  });
  return true;
}

void
body_builder::drop_copies ()
{
  for (size_t i = 0; i < m_ops.size (); i++)
    if (is_needed (m_ops[i]) && forward_copy (i))
      m_ops[i].blocks[0].insns[0].is_needed = false;
}

void
body_builder::hoist_constants ()
{
  for (int i = 0; i < int (m_ops.size ()); i++)
    {
      body_insn &part = m_ops[i].blocks[0].insns[0];
      rtx dest = single_dest (part.insn);
      if (!part.is_needed || m_ops[i].in_place || !dest
          || !CONSTANT_P (SET_SRC (single_set (part.insn)))
          || !m_ops[i].results.begin ()->second.empty ()
          || any_of (m_body.computed, [&] (const auto &result) {
               return result.second.op == i;
             }))
        continue;
      rtx reg = SET_DEST (single_set (part.insn))
          = gen_reg_rtx (GET_MODE (dest));
      for (body_op &reader : m_ops)
        for (auto input = reader.inputs.begin ();
             input != reader.inputs.end ();)
          if (input->second.op == i)
            {
              reader.constants[input->first] = reg;
              input = reader.inputs.erase (input);
            }
          else
            ++input;
      part.is_needed = false;
      m_body.hoisted.push_back (part);
      m_body.invariants[file_of (GET_MODE (reg))]
          += registers_for (GET_MODE (reg));
    }
}

/* Remove what is not needed, and count what is left.  */
void
body_builder::compact ()
{
  for_each_value ([&] (body_value &value) {
    value.op
        = std::count_if (m_ops.begin (), m_ops.begin () + value.op, is_needed);
  });
  boost::remove_erase_if (m_ops, std::not_fn (is_needed));

  double iterations = std::max (frequency (m_body.blocks[0]), 1e-6);
  for (body_op &op : m_ops)
    for (body_block &block : op.blocks)
      {
        boost::remove_erase_if (block.insns, [] (const body_insn &part) {
          return !part.is_needed;
        });
        m_body.size += block.insns.size ();
        if (&block == op.blocks.data ())
          m_body.dropped -= block.insns.size ();
        else
          m_body.in_arms
              += block.insns.size () * frequency (block.origin) / iterations;
      }
  for (basic_block bb : m_body.blocks)
    {
      bool is_arm = any_of (m_ops, [&] (const body_op &op) {
        return std::any_of (op.blocks.begin () + 1, op.blocks.end (),
                            [&] (const body_block &block) {
                              return block.origin == bb && !block.exit;
                            });
      });
      for (rtx_insn *insn : nondebug_insns_of (bb))
        if (instruction_count (insn) > 0)
          m_body.dropped += is_arm ? frequency (bb) / iterations : 1;
    }
  m_body.dropped -= m_body.in_arms;
}

void
body_builder::count_registers ()
{
  reg_set read;
  for (const body_op &op : m_ops)
    read.add (op.does ().uses);
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (DF_LR_IN (m_body.blocks[0]), FIRST_PSEUDO_REGISTER,
                            regno, iterator)
    if (machine_mode mode = PSEUDO_REGNO_MODE (regno);
        !m_setters.count (regno))
      (read.contains (regno) ? m_body.invariants
                             : m_body.bystanders)[file_of (mode)]
          += registers_for (mode);
}

/* VALUE, which is made of the registers on entry to the loop of BODY, in fewer
   terms if the insns just before allow that.  The gap between two pointers is
   often at hand, as what was added to one to make the other.  */
polynomial
shorten (polynomial value, loop_body &body, const std::vector<edge> &entrances)
{
  constexpr size_t max_look_back = 8;
  /* Another loop may be rewritten too, and then sets only what is live.  */
  if (entrances.size () != 1 || entrances[0]->src->index == ENTRY_BLOCK
      || !encloses (entrances[0]->src->loop_father,
                    body.blocks[0]->loop_father))
    return value;
  std::vector<rtx_insn *> insns = nondebug_insns_of (entrances[0]->src);
  reg_set changed;
  for (size_t back = 1; back <= std::min (insns.size (), max_look_back);
       back++)
    {
      rtx_insn *insn = insns[insns.size () - back];
      rtx dest = single_dest (insn);
      bool lasts = dest && !HARD_REGISTER_P (dest) && !changed.overlaps (dest)
                   && GET_MODE (dest) == body.count.mode;
      changed.add (effects (insn).defs);
      auto read = [&] (rtx x) -> std::optional<affine_value> {
        if (!REG_P (x) || HARD_REGISTER_P (x) || changed.overlaps (x))
          return std::nullopt;
        return { { body.values->leaf (x) } };
      };
      auto made = lasts ? evaluate_affine (SET_SRC (single_set (insn)), read)
                        : std::nullopt;
      if (!made || made->spread)
        continue;
      polynomial old = body.values->leaf (dest);
      polynomial other = wrap (value.substitute ([&] (int id) {
        return polynomial::unknown (id) == old ? made->form
                                               : polynomial::unknown (id);
      }),
                               body.count.mode);
      if ((other - other.constant ()).terms ().size ()
          < (value - value.constant ()).terms ().size ())
        value = other;
    }
  return value;
}

} // namespace

loop_body
analyse_body (const loop_scope &loops, class loop *loop, bool counts,
              const std::function<evolution &()> &whole)
{
  loop_body body;
  if (!find_operations (loops, loop, counts, body))
    return body;
  body_builder builder (body);
  if (!builder.find_setters () || !builder.find_needs ())
    return body;
  builder.drop_copies ();
  builder.hoist_constants ();
  builder.compact ();
  if (body.ops.empty ())
    {
      body.refuse ("it only counts");
      return body;
    }
  builder.count_registers ();
  find_dependences (loops, loop, whole (), body);
  if (!body.counted)
    return body;
  if (auto count = count_exit (whole (), body.counted))
    body.trips = count->constant_trips ();
  body.count.distance
      = shorten (body.count.distance, body, loops.entrances (loop));
  return body;
}

} // namespace tailor
