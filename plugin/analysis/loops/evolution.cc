/* Induction variables on RTL.

   One walk in reverse postorder gives each register a polynomial.  At the head
   of a loop, each register that the loop sets becomes a new unknown.  When a
   value is asked for, such an unknown is resolved: if an iteration adds an
   invariant to it, it is its value on entry plus that invariant times the
   iteration number.  What a loop leaves behind follows from the equality that
   ends it, or else from its trip count.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/analysis/loops/trip-count.h"
#include "tailor/rtl/cfg.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

namespace
{

/* A larger polynomial becomes an unknown.  */
constexpr size_t max_terms = 12;
constexpr size_t max_degree = 6;
/* Small enough that sums of many steps cannot overflow.  */
constexpr int64_t max_step = 1 << 16;

bool
tracked (unsigned regno)
{
  return !HARD_REGISTER_NUM_P (regno) && regno_reg_rtx[regno]
         && is_affine_mode (PSEUDO_REGNO_MODE (regno));
}

bool
small (const polynomial &value)
{
  for (const auto &term : value.terms ())
    if (term.first.size () > max_degree)
      return false;
  return value.terms ().size () <= max_terms;
}

/* What PATTERN puts in the whole of register REGNO, or null.  */
rtx
source_of (rtx pattern, unsigned regno)
{
  rtx source = NULL_RTX;
  for (rtx x : parts_of (pattern))
    {
      if (GET_CODE (x) == COND_EXEC)
        return NULL_RTX;
      if (GET_CODE (x) == SET && REG_P (SET_DEST (x))
          && REGNO (SET_DEST (x)) == regno)
        source = SET_SRC (x);
      else if (MEM_P (x))
        if (rtx next = auto_increment (XEXP (x, 0), GET_MODE (x));
            next && REGNO (XEXP (XEXP (x, 0), 0)) == regno)
          source = next;
    }
  return source;
}

} // namespace

evolution::evolution (const loop_scope &loops, class loop *root,
                      past_exits past)
    : m_root (root), m_past (past)
{
  for (basic_block bb : loops.blocks (root))
    if (loop_outer (bb->loop_father))
      for (rtx_insn *insn : nondebug_insns_of (bb))
        effects (insn).defs.for_each ([&] (unsigned regno) {
          for (class loop *loop = bb->loop_father;
               tracked (regno) && loop_outer (loop); loop = loop_outer (loop))
            m_changed[loop->num].insert (regno);
        });

  for (basic_block bb : loops.blocks (root))
    {
      state values = enter (bb);
      for (rtx_insn *insn : nondebug_insns_of (bb))
        step (insn, values);
      m_block_ends[bb->index] = std::move (values);
    }
  for (basic_block bb : loops.blocks (root))
    if (bb == bb->loop_father->header)
      m_repeated[bb->loop_father->num] = merge (bb, true);
  if (!loop_outer (root))
    m_block_ends.clear ();
}

polynomial
evolution::fresh (const class loop *loop)
{
  m_leaves.push_back (NULL_RTX);
  m_unknowns.resize (m_leaves.size ());
  m_unknowns.back ().loop = loop;
  return polynomial::unknown (m_leaves.size () - 1);
}

const evolution::unknown &
evolution::about (int id) const
{
  static const unknown leaf;
  return size_t (id) < m_unknowns.size () ? m_unknowns[id] : leaf;
}

int
evolution::counter (const class loop *loop)
{
  auto [entry, is_new] = m_counters.emplace (loop, m_leaves.size ());
  if (is_new)
    fresh (loop);
  return entry->second;
}

/* VALUES, which hold as EXIT is taken, in terms that still mean something
   after its loop.  */
evolution::state
evolution::leave (edge exit, state values)
{
  class loop *loop = exit->src->loop_father;
  /* Where the loop ends on X + A == B, its variable X is B - A.  */
  rtx_insn *jump = terminator (exit->src), *compare = jump;
  rtx test = jump && any_condjump_p (jump)
                 ? get_condition (jump, &compare, false, false)
                 : NULL_RTX;
  polynomial gap;
  /* A test at the head that never changes can end only the first iteration. */
  bool is_first = false;
  if (test)
    if (auto a
        = evaluate (XEXP (test, 0), m_inputs[INSN_UID (compare)], false),
        b = evaluate (XEXP (test, 1), m_inputs[INSN_UID (compare)], false);
        a && b)
      {
        is_first = exit->src == loop->header && !varies_in (*a, loop)
                   && !varies_in (*b, loop);
        if (GET_CODE (test) == (exit->flags & EDGE_FALLTHRU ? NE : EQ))
          gap = *a - *b;
      }
  auto solved = [&] (int id) {
    polynomial self = polynomial::unknown (id);
    if (is_first && about (id).loop == loop)
      return *about (id).entry;
    for (int sign : { 1, -1 })
      if (polynomial rest = self - gap * sign;
          about (id).loop == loop && !varies_in (rest, loop)
          && PSEUDO_REGNO_MODE (about (id).regno) == GET_MODE (XEXP (test, 0)))
        return rest;
    return self;
  };

  for (auto &[regno, value] : values)
    if (polynomial known = value.substitute ([&] (int id) {
          return about (id).entry && test ? solved (id)
                                          : polynomial::unknown (id);
        });
        !varies_in (known, loop))
      value = known;
    else
      {
        polynomial last = std::exchange (value, fresh (loop_outer (loop)));
        m_unknowns.back ().exit = exit;
        m_unknowns.back ().last = last;
      }
  return values;
}

/* The values that reach BB along its BACK_EDGES, or along its other edges.  */
evolution::state
evolution::merge (basic_block bb, bool back_edges)
{
  class loop *loop = bb->loop_father;
  bool heads = loop->header == bb;
  const class loop *scope = heads && !back_edges ? loop_outer (loop) : loop;
  /* A value from a loop that has been left means nothing here.  */
  auto stale = [&] (int id) {
    return about (id).loop && !encloses (about (id).loop, scope);
  };

  std::vector<const state *> sources;
  std::deque<state> left;
  for (edge e : bb->preds)
    if (back_edges == (heads && flow_bb_inside_loop_p (loop, e->src)))
      {
        auto end = m_block_ends.find (e->src->index);
        bool known = end != m_block_ends.end () && !(e->flags & EDGE_COMPLEX);
        if (known && m_past != past_exits::unknown
            && loop_exit_edge_p (e->src->loop_father, e))
          sources.push_back (&left.emplace_back (leave (e, end->second)));
        else
          sources.push_back (known ? &end->second : nullptr);
      }

  state values;
  unsigned regno;
  bitmap_iterator iterator;
  EXECUTE_IF_SET_IN_BITMAP (DF_LR_IN (bb), FIRST_PSEUDO_REGISTER, regno,
                            iterator)
    {
      if (!tracked (regno))
        continue;
      auto agrees = [&] (const state *source) {
        return source && source->count (regno)
               && source->at (regno) == sources[0]->at (regno);
      };
      if (bb == m_root->header && !back_edges)
        values[regno] = leaf (regno_reg_rtx[regno]);
      else if (!sources.empty () && all_of (sources, agrees)
               && !sources[0]->at (regno).mentions (stale))
        values[regno] = sources[0]->at (regno);
      else
        values[regno] = fresh (scope);
    }
  return values;
}

evolution::state
evolution::enter (basic_block bb)
{
  state values = merge (bb, false);
  class loop *loop = bb->loop_father;
  if (loop->header == bb)
    for (auto &[regno, value] : values)
      if (m_changed[loop->num].count (regno))
        {
          polynomial entry = std::exchange (value, fresh (loop));
          m_unknowns.back ().regno = regno;
          m_unknowns.back ().entry = entry;
        }
  return values;
}

/* Update VALUES to hold after INSN.  */
void
evolution::step (rtx_insn *insn, state &values)
{
  effects does (insn);
  const class loop *loop = BLOCK_FOR_INSN (insn)->loop_father;
  /* A pure function changes only where one of its operands does.  */
  const class loop *changes_in = current_loops->tree_root;
  bool function_of_inputs
      = does.pure () && !contains_mem_rtx_p (PATTERN (insn));
  state inputs;
  does.uses.for_each ([&] (unsigned regno) {
    auto found = values.find (regno);
    if (found == values.end ())
      function_of_inputs = false;
    else
      inputs.insert (*found).first->second.mentions ([&] (int id) {
        if (encloses (changes_in, about (id).loop))
          changes_in = about (id).loop;
        return false;
      });
  });

  does.defs.for_each ([&] (unsigned regno) {
    if (!tracked (regno))
      return;
    std::optional<polynomial> value;
    if (rtx source = source_of (PATTERN (insn), regno))
      value = evaluate (source, inputs, false);
    values[regno] = value && small (*value)
                        ? *value
                        : fresh (function_of_inputs ? changes_in : loop);
    if (loop_outer (loop))
      m_outputs[INSN_UID (insn)][regno] = values[regno];
  });
  if (loop_outer (loop))
    m_inputs[INSN_UID (insn)] = std::move (inputs);
}

/* X, whose registers hold INPUTS; in terms of iteration numbers if RESOLVED.
 */
std::optional<polynomial>
evolution::evaluate (rtx x, const state &inputs, bool resolved)
{
  auto value
      = evaluate_affine (x, [&] (rtx part) -> std::optional<affine_value> {
          if (SYMBOL_REF_P (part) || part == frame_pointer_rtx
              || part == arg_pointer_rtx)
            return { { leaf (part) } };
          auto found
              = REG_P (part) ? inputs.find (REGNO (part)) : inputs.end ();
          if (found == inputs.end ())
            return std::nullopt;
          return { { resolved ? wrap (resolve (found->second), GET_MODE (part))
                              : found->second } };
        });
  return value && !value->spread ? std::optional (value->form) : std::nullopt;
}

polynomial
evolution::resolve (const polynomial &value)
{
  return value.substitute ([this] (int id) { return resolve (id); });
}

/* What a loop leaves in a register is its value in the last iteration.  */
polynomial
evolution::resolve_last (int id)
{
  const unknown left = about (id);
  class loop *loop = left.exit->src->loop_father;
  polynomial self = *(m_unknowns[id].resolved = polynomial::unknown (id));
  /* The test must run in each iteration.  */
  auto count
      = m_past == past_exits::supposed && loop->latch
                && dominated_by_p (CDI_DOMINATORS, loop->latch, left.exit->src)
            ? count_exit (*this, left.exit)
            : std::nullopt;
  auto trips = count ? count->trips () : std::nullopt;
  if (!trips)
    return self;
  int number = counter (loop);
  polynomial value = resolve (left.last).substitute ([&] (int other) {
    return other == number ? *trips - 1 : polynomial::unknown (other);
  });
  return *(m_unknowns[id].resolved
           = small (value) && !varies_in (value, loop) ? value : self);
}

polynomial
evolution::resolve (int id)
{
  polynomial self = polynomial::unknown (id);
  const unknown head = about (id);
  if (head.exit && !head.resolved)
    return resolve_last (id);
  if (!head.entry || head.resolved)
    return head.resolved.value_or (self);

  /* Until more is known it stands for itself, which ends any cycle.  */
  m_unknowns[id].resolved = self;
  machine_mode mode = PSEUDO_REGNO_MODE (head.regno);
  int count = counter (head.loop);
  polynomial entry = resolve (*head.entry);
  polynomial next = resolve (m_repeated[head.loop->num][head.regno]);
  polynomial step = wrap (next - self, mode);
  if (varies_in (step, head.loop))
    {
      /* It may still trail another variable by one iteration.  */
      step = next.coefficient (count);
      polynomial first = next - step * polynomial::unknown (count);
      if (varies_in (step, head.loop)
          || !(wrap (first - step - entry, mode) == polynomial ()))
        return self;
    }
  polynomial value = wrap (entry + step * polynomial::unknown (count), mode);
  return *(m_unknowns[id].resolved = small (value) ? value : self);
}

std::optional<polynomial>
evolution::value (const rtx_insn *insn, rtx x)
{
  return evaluate (x, m_inputs[INSN_UID (insn)], true);
}

std::optional<polynomial>
evolution::address (const rtx_insn *insn, rtx mem)
{
  rtx x = XEXP (mem, 0);
  if (!ADDR_SPACE_GENERIC_P (MEM_ADDR_SPACE (mem)) || GET_MODE (x) != Pmode)
    return std::nullopt;
  rtx_code code = GET_CODE (x);
  if (rtx next = auto_increment (x, GET_MODE (mem)))
    x = code == PRE_INC || code == PRE_DEC || code == PRE_MODIFY ? next
                                                                 : XEXP (x, 0);
  return value (insn, x);
}

std::optional<polynomial>
evolution::result (const rtx_insn *insn, unsigned regno)
{
  const state &outputs = m_outputs[INSN_UID (insn)];
  if (!outputs.count (regno))
    return std::nullopt;
  return wrap (resolve (outputs.at (regno)), PSEUDO_REGNO_MODE (regno));
}

std::optional<polynomial>
evolution::at_end (const_basic_block bb, unsigned regno)
{
  const state &values = m_block_ends[bb->index];
  if (!values.count (regno))
    return std::nullopt;
  return wrap (resolve (values.at (regno)), PSEUDO_REGNO_MODE (regno));
}

bool
evolution::varies_in (const polynomial &value, const class loop *loop) const
{
  return value.mentions (
      [&] (int id) { return encloses (loop, about (id).loop); });
}

bool
evolution::counts_in (const polynomial &value, const class loop *loop)
{
  int number = counter (loop);
  return !value.mentions ([&] (int id) {
    return id != number && encloses (loop, about (id).loop);
  });
}

bool
evolution::is_counter (int id) const
{
  auto found = m_counters.find (about (id).loop);
  return found != m_counters.end () && found->second == id;
}

bool
evolution::is_same_in_each_run (const polynomial &value,
                                const class loop *loop) const
{
  return !value.mentions ([&] (int id) {
    return encloses (loop, about (id).loop)
           && (about (id).loop == loop || !is_counter (id));
  });
}

tree
evolution::object (const polynomial &address) const
{
  tree decl = NULL_TREE;
  for (const auto &[product, factor] : address.terms ())
    for (int id : product)
      {
        if (is_counter (id))
          continue;
        if (decl || factor != 1 || product.size () != 1 || !leaf_of (id)
            || !SYMBOL_REF_P (leaf_of (id)) || !SYMBOL_REF_DECL (leaf_of (id)))
          return NULL_TREE;
        decl = SYMBOL_REF_DECL (leaf_of (id));
      }
  return decl;
}

std::optional<linear_value>
evolution::linear (const std::optional<polynomial> &value)
{
  if (!value)
    return std::nullopt;
  int count = counter (m_root);
  polynomial step = value->coefficient (count);
  linear_value result{ *value - step * polynomial::unknown (count),
                       int64_t (step.constant ()) };
  if (!step.constant_p () || !IN_RANGE (result.step, -max_step, max_step)
      || !is_at_hand (result.base))
    return std::nullopt;
  return result;
}

} // namespace tailor
