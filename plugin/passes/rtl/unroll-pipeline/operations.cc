/* Cutting a loop into operations.

   The spine of a loop is the blocks that every iteration runs.  Each of their
   insns is an operation, but for a branch, which takes with it the blocks up
   to the next one of the spine.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "body.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"

namespace tailor
{

namespace
{

constexpr size_t max_insns = 100;
constexpr size_t max_blocks = 12;

/* Whether PATTERN sets each register that it sets whole, and always.  */
bool
writes_whole (const_rtx pattern)
{
  bool whole = GET_CODE (pattern) != COND_EXEC;
  note_pattern_stores (
      pattern,
      [] (rtx, const_rtx store, void *flag) {
        rtx dest = XEXP (store, 0);
        if (!REG_P (dest) && !MEM_P (dest) && GET_CODE (dest) != SCRATCH)
          *static_cast<bool *> (flag) = false;
      },
      &whole);
  return whole;
}

/* The insn of BB from which on its jump reads something that cannot be
   renamed, such as the condition codes; or else the jump.  */
rtx_insn *
start_of_test (basic_block bb)
{
  reg_set codes;
  for (rtx x : parts_of (PATTERN (BB_END (bb))))
    if (REG_P (x) && GET_MODE_CLASS (GET_MODE (x)) == MODE_CC)
      codes.add (x);
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    if (NONDEBUG_INSN_P (insn) && effects (insn).defs.overlaps (codes))
      return insn;
  return BB_END (bb);
}

class operation_finder
{
public:
  explicit operation_finder (loop_body &body)
      : m_body (body), m_blocks (body.blocks)
  {
  }

  bool check_insns ();
  bool find_spine ();
  void find_count ();
  bool cut ();

private:
  int place_of (const_edge e) const;
  bool add (rtx pattern, rtx_insn *origin);
  bool add_insn (rtx_insn *insn);
  bool is_only_sum (rtx dest) const;
  bool split_multiply_add (rtx_insn *insn);
  bool add_branch (int first, int end, rtx_insn *start);
  void see_past_count (int first);

  loop_body &m_body;
  const std::vector<basic_block> &m_blocks;
  /* The places of the spine's blocks, and one past the last block.  */
  std::vector<int> m_spine;
  /* The insns that are in no operation yet.  */
  std::vector<body_insn> m_made;
};

bool
operation_finder::check_insns ()
{
  size_t size = 0;
  for (basic_block bb : m_blocks)
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        effects does (insn);
        if (does.is_call)
          return m_body.refuse ("it holds a call");
        if (does.is_jump
            && (!any_condjump_p (insn) || EDGE_COUNT (bb->succs) != 2))
          return m_body.refuse ("it holds a switch");
        if (does.is_barrier || does.is_volatile || !can_duplicate (insn)
            || RTX_FRAME_RELATED_P (insn))
          return m_body.refuse (
              "it holds an asm, a volatile access or a barrier");
        size++;
        m_body.original_size += instruction_count (insn) > 0;
      }
  if (size > max_insns)
    return m_body.refuse ("it has too many instructions");
  return m_blocks.size () <= max_blocks
         || m_body.refuse ("it has too many branches");
}

/* The place among the blocks that E leads to, with the next iteration one past
   the last; or -1 for an exit.  */
int
operation_finder::place_of (const_edge e) const
{
  auto found = boost::find (m_blocks, e->dest);
  if (found == m_blocks.end ())
    return -1;
  return found == m_blocks.begin () ? m_blocks.size ()
                                    : found - m_blocks.begin ();
}

bool
operation_finder::find_spine ()
{
  if (m_body.exits.empty ())
    return m_body.refuse ("it never ends");
  for (edge e : m_blocks[0]->preds)
    if (!is_plain (e))
      return m_body.refuse ("its entry cannot be redirected");
  /* Every path runs the blocks that no edge passes over.  */
  int farthest = 0;
  for (int i = 0; i < int (m_blocks.size ()); i++)
    {
      if (farthest == i)
        m_spine.push_back (i);
      for (edge e : m_blocks[i]->succs)
        {
          if (!is_plain (e))
            return m_body.refuse ("a branch in it cannot be redirected");
          if (IN_RANGE (place_of (e), 0, i))
            return m_body.refuse ("it holds another cycle");
          farthest = std::max (farthest, place_of (e));
        }
    }
  m_spine.push_back (farthest);
  return true;
}

void
operation_finder::find_count ()
{
  evolution &values = *m_body.values;
  for (edge exit : m_body.exits)
    if (boost::count (m_spine,
                      boost::find (m_blocks, exit->src) - m_blocks.begin ()))
      if (auto count = count_exit (values, exit);
          count && values.linear (count->first) && values.linear (count->bound)
          && GET_MODE_UNIT_BITSIZE (count->mode) >= 32
          && GET_MODE_UNIT_SIZE (count->mode) <= GET_MODE_UNIT_SIZE (Pmode))
        {
          m_body.counted = exit;
          m_body.count = *count;
        }
}

bool
operation_finder::add (rtx pattern, rtx_insn *origin)
{
  rtx_insn *insn = make_insn (pattern);
  if (insn)
    m_made.push_back ({ insn, origin });
  return insn;
}

/* Whether every product in the loop is added to DEST.  */
bool
operation_finder::is_only_sum (rtx dest) const
{
  for (basic_block bb : m_body.blocks)
    for (rtx_insn *insn : nondebug_insns_of (bb))
      for (rtx x : parts_of (PATTERN (insn)))
        if (GET_CODE (x) == MULT && SCALAR_INT_MODE_P (GET_MODE (x))
            && !(single_dest (insn) == dest
                 && reg_mentioned_p (dest, SET_SRC (single_set (insn)))))
          return false;
  return true;
}

/* A multiply-add that needs scratch registers works in an accumulator, and
   neither overlapping iterations nor other products can share that.  Unless
   INSN's sum stays there from one iteration to the next, add it as two
   operations.  */
bool
operation_finder::split_multiply_add (rtx_insn *insn)
{
  rtx dest = single_dest (insn);
  if (!dest || GET_CODE (PATTERN (insn)) != PARALLEL
      || !SCALAR_INT_MODE_P (GET_MODE (dest))
      || registers_for (GET_MODE (dest)) != 1
      || contains_mem_rtx_p (PATTERN (insn)))
    return false;
  rtx sum = copy_rtx (SET_SRC (single_set (insn)));
  if ((GET_CODE (sum) != PLUS && GET_CODE (sum) != MINUS)
      || is_only_sum (dest))
    return false;
  rtx &term = XEXP (sum, GET_CODE (sum) == MINUS);
  if (GET_CODE (term) != MULT || !REG_P (XEXP (term, 1)))
    return false;

  rtx product = std::exchange (term, gen_reg_rtx (GET_MODE (dest)));
  if (!add (gen_rtx_SET (term, product), insn))
    return false;
  if (add (gen_rtx_SET (dest, sum), insn))
    return true;
  m_made.pop_back ();
  return false;
}

/* Add INSN's work, with any side effect of an address or a jump as an
   insn of its own.  */
bool
operation_finder::add_insn (rtx_insn *insn)
{
  rtx pattern = copy_insn (PATTERN (insn));
  if (JUMP_P (insn))
    {
      for (int i = 1;
           GET_CODE (pattern) == PARALLEL && i < XVECLEN (pattern, 0); i++)
        if (rtx part = XVECEXP (pattern, 0, i);
            GET_CODE (part) == SET && !add (part, insn))
          return false;
      return true;
    }
  if (!is_real (insn))
    return false;
  if (split_multiply_add (insn))
    return true;

  rtx *mem = only_mem (&pattern);
  rtx next = mem ? auto_increment (XEXP (*mem, 0), GET_MODE (*mem)) : NULL_RTX;
  if (!next)
    return !FIND_REG_INC_NOTE (insn, NULL_RTX) && add (pattern, insn);
  rtx_code code = GET_CODE (XEXP (*mem, 0));
  rtx reg = XEXP (XEXP (*mem, 0), 0);
  bool before = code == PRE_INC || code == PRE_DEC || code == PRE_MODIFY;
  XEXP (*mem, 0) = before ? copy_rtx (next) : reg;
  return add (pattern, insn) && add (gen_rtx_SET (reg, next), insn);
}

/* Make one operation of the blocks from place FIRST up to END, without the
   insns before START.  */
bool
operation_finder::add_branch (int first, int end, rtx_insn *start)
{
  body_op &op = m_body.ops.emplace_back ();
  op.in_place = true;
  walk_liveness (
      m_blocks[first], [] (rtx_insn *, const_bitmap) {},
      [&] (rtx_insn *insn, const_bitmap live) {
        unsigned regno;
        bitmap_iterator iterator;
        if (insn == start)
          EXECUTE_IF_SET_IN_BITMAP (live, 0, regno, iterator)
            op.live.add (regno);
      });

  std::vector<edge> exits;
  for (int i = first; i < end; i++)
    for (edge e : m_blocks[i]->succs)
      if (place_of (e) < 0)
        exits.push_back (e);
  auto number = [&] (edge e) -> int {
    return IN_RANGE (place_of (e), first, end - 1)
               ? place_of (e) - first
               : end - first + (boost::find (exits, e) - exits.begin ());
  };

  for (int i = first; i < end; i++)
    {
      basic_block bb = m_blocks[i];
      std::vector<rtx_insn *> insns = nondebug_insns_of (bb);
      if (i == first)
        insns.erase (insns.begin (), boost::find (insns, start));
      for (rtx_insn *insn : insns)
        if (JUMP_P (insn) && onlyjump_p (insn))
          m_made.push_back ({ insn, insn });
        else if (JUMP_P (insn) || !add_insn (insn))
          return false;
      body_block &block = op.blocks.emplace_back ();
      block.insns = std::exchange (m_made, {});
      block.origin = bb;
      block.next = number (find_fallthru_edge (bb->succs));
      if (terminator (bb))
        {
          block.target = number (BRANCH_EDGE (bb));
          block.chance = probability (BRANCH_EDGE (bb));
        }
    }
  for (edge e : exits)
    op.blocks.push_back ({ {}, 0, {}, 0, e->src, e });
  return true;
}

/* Decide whether the blocks from place FIRST on, which follow the counted
   exit, may run in an iteration that should have taken it.  */
void
operation_finder::see_past_count (int first)
{
  for (size_t i = first; i < m_blocks.size (); i++)
    for (rtx_insn *insn : nondebug_insns_of (m_blocks[i]))
      {
        effects does (insn);
        m_body.keeps_last
            |= !does.pure () || does.may_trap
               || does.defs.overlaps (DF_LR_IN (m_body.counted->dest));
      }
}

bool
operation_finder::cut ()
{
  for (size_t i = 0; i + 1 < m_spine.size (); i++)
    {
      basic_block bb = m_blocks[m_spine[i]];
      bool counts = m_body.counted && bb == m_body.counted->src;
      rtx_insn *test
          = terminator (bb) && !counts ? start_of_test (bb) : nullptr;
      for (rtx_insn *insn : nondebug_insns_of (bb))
        if (insn == test)
          break;
        else if (!add_insn (insn))
          return false;
      for (const body_insn &made : std::exchange (m_made, {}))
        m_body.ops.push_back (
            { { { { made } } }, !writes_whole (PATTERN (made.insn)) });
      if (counts)
        see_past_count (m_spine[i + 1]);
      if (test && !add_branch (m_spine[i], m_spine[i + 1], test))
        return false;
    }
  return true;
}

} // namespace

rtx *
only_mem (rtx *pattern)
{
  rtx *found = nullptr;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, pattern, NONCONST)
    if (MEM_P (**iter) && std::exchange (found, *iter))
      return nullptr;
  return found;
}

std::vector<const body_insn *>
body_op::insns () const
{
  std::vector<const body_insn *> all;
  for (const body_block &block : blocks)
    for (const body_insn &insn : block.insns)
      all.push_back (&insn);
  return all;
}

effects
body_op::does () const
{
  effects all;
  for (const body_insn *part : insns ())
    all.merge (effects (part->insn));
  return all;
}

bool
find_operations (const loop_scope &loops, class loop *loop, bool counts,
                 loop_body &body)
{
  body.blocks = loops.blocks (loop);
  body.exits = loops.exits (loop);
  operation_finder finder (body);
  if (!finder.check_insns () || !finder.find_spine ())
    return false;
  body.values.emplace (loops, loop);
  if (counts)
    finder.find_count ();
  return finder.cut ()
         || body.refuse ("it holds an insn that cannot be moved alone");
}

} // namespace tailor
