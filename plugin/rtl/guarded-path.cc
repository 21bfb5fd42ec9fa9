/* Building a guarded path, and wiring it in before a loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/guarded-path.h"
#include "tailor/rtl/cfg.h"

#include "dojump.h"

namespace tailor
{

rtx
renamed (rtx original, const name_map &reads, const name_map &writes)
{
  rtx pattern = copy_insn (original);

  /* Find the places that are written before any register is replaced.  */
  std::set<rtx *> written;
  std::vector<rtx *> places;
  subrtx_ptr_iterator::array_type array;
  FOR_EACH_SUBRTX_PTR (iter, array, &pattern, NONCONST)
    if (rtx x = **iter; GET_CODE (x) == SET || GET_CODE (x) == CLOBBER)
      written.insert (&XEXP (x, 0));
    else if (REG_P (x) && !HARD_REGISTER_P (x))
      places.push_back (*iter);
    else if (MEM_P (x) && !MEM_READONLY_P (x))
      {
        /* The source expression names one iteration's element.  */
        set_mem_expr (x, NULL_TREE);
        clear_mem_offset (x);
      }

  for (rtx *place : places)
    if (const name_map &names = written.count (place) ? writes : reads;
        names.count (REGNO (*place)))
      *place = names.at (REGNO (*place));

  return pattern;
}

void
guarded_path::emit_copy (rtx pattern, const rtx_insn *origin)
{
  rtx_insn *made
      = JUMP_P (origin) ? emit_jump_insn (pattern) : emit_insn (pattern);
  INSN_LOCATION (made) = INSN_LOCATION (origin);
}

void
guarded_path::forget_variables (const std::vector<basic_block> &blocks)
{
  for (basic_block bb : blocks)
    for (rtx_insn *insn : insns_of (bb))
      if (DEBUG_BIND_INSN_P (insn))
        emit_debug_insn (gen_rtx_VAR_LOCATION (
            GET_MODE (PATTERN (insn)), INSN_VAR_LOCATION_DECL (insn),
            gen_rtx_UNKNOWN_VAR_LOC (), VAR_INIT_STATUS_INITIALIZED));
}

void
guarded_path::branch (rtx_code code, rtx a, rtx b, destination where,
                      double chance)
{
  machine_mode mode = GET_MODE (CONST_INT_P (a) ? b : a);
  if (mode == VOIDmode)
    {
      mode = word_mode;
      a = force_reg (mode, a);
    }
  rtx_code_label *label = gen_label_rtx ();
  do_compare_rtx_and_jump (a, b, code, unsigned_condition_p (code), mode,
                           NULL_RTX, nullptr, label,
                           guessed_probability (chance));
  branch (where, chance);
}

void
guarded_path::branch (destination where, double chance)
{
  rtx_insn *jump = get_last_insn ();
  end_block ();
  if (!jump || !any_condjump_p (jump))
    {
      m_valid = false;
      return;
    }
  JUMP_LABEL (jump) = label_ref_label (condjump_label (jump));
  LABEL_NUSES (JUMP_LABEL (jump))++;
  block &ended = m_blocks.back ();
  ended = { ended.insns, ended.next, jump, where, chance };
}

void
guarded_path::end_block ()
{
  m_blocks.push_back ({ get_insns (), position () + 1 });
  end_sequence ();
  start_sequence ();
}

bool
guarded_path::finish ()
{
  end_block ();
  end_sequence ();
  for (const block &part : m_blocks)
    {
      unshare_all_rtl_in_chain (part.insns);
      for (rtx_insn *insn = part.insns; insn; insn = NEXT_INSN (insn))
        if (insn != part.jump && !DEBUG_INSN_P (insn))
          m_valid = m_valid && NONJUMP_INSN_P (insn)
                    && !insn_invalid_p (insn, false);
    }
  return m_valid;
}

std::vector<basic_block>
guarded_path::install (const std::vector<basic_block> &loop, edge exit)
{
  std::vector<edge> entries;
  for (edge e : loop[0]->preds)
    if (!boost::count (loop, e->src))
      entries.push_back (e);
  /* An exit may be the way into another loop, which must keep its own.  */
  return wire (merge_edges (entries), loop[0],
               exit ? split_edge (exit) : nullptr);
}

edge
guarded_path::install (edge e, basic_block otherwise)
{
  return single_succ_edge (wire (split_edge (e), otherwise, nullptr).back ());
}

/* How often each block runs each time that the path is entered.  */
std::vector<double>
guarded_path::frequencies () const
{
  constexpr double most_repeats = 0.9999;
  std::vector<double> runs;
  /* The first round finds how much flows back to the head of the loop.  */
  size_t head = m_blocks.size ();
  double repeats = 0;
  for (int round = 0; round < 2; round++)
    {
      runs.assign (m_blocks.size () + 1, 0);
      runs[0] = 1;
      for (size_t i = 0; i < m_blocks.size (); i++)
        {
          if (i == head)
            runs[i] /= 1 - std::min (repeats, most_repeats);
          const block &part = m_blocks[i];
          for (auto [where, chance] : { std::pair (part.where, part.chance),
                                        { part.next, 1 - part.chance } })
            if (const size_t *to = std::get_if<size_t> (&where); to && *to > i)
              runs[*to] += runs[i] * chance;
            else if (to && runs[*to] > 0)
              {
                head = *to;
                repeats = runs[i] * chance / runs[head];
              }
        }
    }
  return runs;
}

/* Fill the empty block START, and new ones after it.  */
std::vector<basic_block>
guarded_path::wire (basic_block start, basic_block otherwise,
                    basic_block after)
{
  /* With a spare block at the end, no branch shares its target with its
     fall-through.  */
  std::vector<basic_block> blocks{ start };
  while (blocks.size () <= m_blocks.size ())
    blocks.push_back (split_edge (single_succ_edge (blocks.back ())));
  std::map<edge, basic_block> after_exit;
  auto block_at = [&] (const destination &where) {
    if (const size_t *number = std::get_if<size_t> (&where))
      return blocks[*number];
    if (const outcome *result = std::get_if<outcome> (&where))
      return *result == fallback ? otherwise : after;
    basic_block &bb = after_exit[std::get<edge> (where)];
    return bb = bb ? bb : split_edge (std::get<edge> (where));
  };

  constexpr int scale = 1 << 16;
  profile_count entries = start->count;
  std::vector<double> runs = frequencies ();
  for (size_t i = 0; i < blocks.size (); i++)
    blocks[i]->count
        = entries.apply_scale (std::llround (runs[i] * scale), scale);
  for (size_t i = 0; i < m_blocks.size (); i++)
    {
      const block &part = m_blocks[i];
      basic_block bb = blocks[i];
      redirect_edge_and_branch_force (single_succ_edge (bb),
                                      block_at (part.next));
      if (part.insns)
        emit_insn_after_noloc (part.insns, BB_END (bb), bb);
      if (!part.jump)
        continue;

      basic_block target = block_at (part.where);
      profile_probability taken = guessed_probability (part.chance);
      redirect_jump (as_a<rtx_jump_insn *> (part.jump), block_label (target),
                     0);
      single_succ_edge (bb)->probability = taken.invert ();
      make_edge (bb, target, 0)->probability = taken;
      update_br_prob_note (bb);
    }
  return blocks;
}

} // namespace tailor
