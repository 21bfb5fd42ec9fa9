/* Limited combining: fold a copy, a constant or an added offset into its
   uses, across jumps and joins.

        li	$2,0
        b	1f			=>	b	2f
        ...					...
      1:	beqz	$2,2f			   1:	beqz	$2,2f

   After Ebcioglu, Groves, Kim, Silberman and Ziv, PLDI 1994.  GCC propagates
   only where one definition alone reaches a use.  From each definition this
   walks to the last uses.  A block on the way that other definitions reach too
   is copied, if that pays, and a branch that the constant decides goes away.
   It runs before allocation, and after it for the copies that allocation
   makes.

     1. Nothing sets the source between the definition and a folded use.
     2. Only this definition reaches a folded use, or the use is in a copy that
        only this definition reaches.
     3. The definition goes only if every use that it reaches is folded.
     4. No loop header is copied, and no asm.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/rtl/cfg.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"
#include "tailor/report/remarks.h"

namespace tailor
{

namespace
{

/* How far one walk goes, and how much it may copy.  */
constexpr size_t max_blocks = 16;
constexpr int max_insns = 120;
constexpr int max_copied = 10;
constexpr int max_listed = 64 * max_insns;

/* A block that the value reaches, along one path.  */
struct step
{
  basic_block bb;
  /* The step before, or -1 for the defining block.  */
  int parent;
  bool copied;
  /* How often the value comes this way.  */
  double frequency;
  /* The successor that the value chooses, if it decides the branch.  */
  basic_block decided = nullptr;
};

class combiner
{
public:
  combiner (rtx_insn *def, rtx dest, rtx value)
      : m_def (def), m_dest (dest), m_value (value)
  {
  }

  /* Fold every use, or failing that thread the branch that comes next.  The
     blocks that changed are added to TOUCHED, whose liveness is stale.  */
  bool run (std::set<int> &touched);

private:
  enum class state
  {
    live,
    source_lost,
    ended,
    failed
  };

  bool fold (change_group &changes, rtx_insn *insn) const;
  basic_block decided_successor (rtx_insn *jump) const;
  state scan (size_t index, state now);
  bool walk (size_t index, state now, const std::set<int> &touched);
  bool plan_threading (const std::set<int> &touched);
  std::pair<double, int> price () const;
  void apply ();
  std::vector<rtx_insn *> insns_in (const step &s) const;
  bool live_into (basic_block bb) const;

  rtx_insn *m_def;
  rtx m_dest, m_value;
  std::vector<step> m_steps;
  int m_insns_seen = 0, m_uses = 0;
  bool m_keeps_def = false;
};

bool
combiner::live_into (basic_block bb) const
{
  return bb->index != EXIT_BLOCK
             ? bitmap_bit_p (DF_LR_IN (bb), REGNO (m_dest))
             : bitmap_bit_p (df->exit_block_uses, REGNO (m_dest));
}

/* The insns of S that the definition reaches, but no more than max_listed,
   not counting debug insns.  */
std::vector<rtx_insn *>
combiner::insns_in (const step &s) const
{
  std::vector<rtx_insn *> insns;
  int listed = 0;
  for (rtx_insn *insn = s.parent < 0 ? m_def : BB_HEAD (s.bb);
       insn != BB_END (s.bb) && listed < max_listed;)
    {
      insn = NEXT_INSN (insn);
      listed += NONDEBUG_INSN_P (insn);
      if (INSN_P (insn))
        insns.push_back (insn);
    }
  return insns;
}

/* Put the value in place of each read of the register in INSN.  */
bool
combiner::fold (change_group &changes, rtx_insn *insn) const
{
  if (CALL_P (insn) || RTX_FRAME_RELATED_P (insn) || recog_memoized (insn) < 0
      || returnjump_p (insn) || effects (insn).is_barrier)
    return false;
  std::vector<rtx> forms;
  for (rtx x : parts_of (PATTERN (insn)))
    {
      /* A register that is read and written in one place must stay.  */
      bool modifies = GET_RTX_CLASS (GET_CODE (x)) == RTX_AUTOINC
                      || (GET_CODE (x) == SET && !REG_P (SET_DEST (x))
                          && !MEM_P (SET_DEST (x)))
                      || GET_CODE (x) == COND_EXEC;
      if (modifies
          && reg_overlap_mentioned_p (
              m_dest, GET_CODE (x) == COND_EXEC ? x : XEXP (x, 0)))
        return false;
      if (REG_P (x) && reg_overlap_mentioned_p (m_dest, x)
          && none_of (forms, [&] (rtx form) { return rtx_equal_p (form, x); }))
        forms.push_back (x);
    }

  int size = instruction_count (insn), cost = insn_cost (insn, true);
  bool folded = false;
  for (rtx form : forms)
    {
      machine_mode mode = GET_MODE (form);
      rtx value = m_value;
      if (REG_NREGS (form) != 1)
        return false;
      if (mode != GET_MODE (m_dest))
        value = GET_CODE (m_value) != PLUS
                        && partial_subreg_p (mode, GET_MODE (m_dest))
                        && SCALAR_INT_MODE_P (mode)
                        && SCALAR_INT_MODE_P (GET_MODE (m_dest))
                    ? lowpart_subreg (mode, m_value, GET_MODE (m_dest))
                    : NULL_RTX;
      if (!value || SUBREG_P (value))
        return false;
      int before = num_validated_changes ();
      if (!changes.substitute (insn, form, value)
          && num_validated_changes () != before)
        return false;
      folded |= num_validated_changes () != before;
      if (num_validated_changes () == before
          && reg_referenced_p (form, PATTERN (insn)) && forms.size () == 1)
        return false;
    }
  if (!reg_overlap_mentioned_p (m_dest, m_value)
      && effects (insn).uses.overlaps (m_dest))
    return false;
  /* A branch must stay one, or the graph would be wrong.  */
  return folded && (!JUMP_P (insn) || any_condjump_p (insn))
         && changes.valid () && instruction_count (insn) <= size
         && insn_cost (insn, true) <= cost;
}

/* Where JUMP goes, if the value alone decides that.  */
basic_block
combiner::decided_successor (rtx_insn *jump) const
{
  if ((!CONST_INT_P (m_value) && !REG_P (m_value)) || !any_condjump_p (jump)
      || !onlyjump_p (jump))
    return nullptr;
  rtx choice = SET_SRC (pc_set (jump));
  rtx test = simplify_replace_rtx (XEXP (choice, 0), m_dest, m_value);
  if (!CONST_INT_P (test))
    return nullptr;
  bool jumps = XEXP (choice, test == const0_rtx ? 2 : 1) != pc_rtx;
  basic_block bb = BLOCK_FOR_INSN (jump);
  return EDGE_COUNT (bb->succs) != 2
             ? nullptr
             : (jumps ? BRANCH_EDGE (bb) : FALLTHRU_EDGE (bb))->dest;
}

/* Follow the value through step INDEX, which it enters as NOW.  */
combiner::state
combiner::scan (size_t index, state now)
{
  for (rtx_insn *insn : insns_in (m_steps[index]))
    {
      if (DEBUG_INSN_P (insn))
        continue;
      if (++m_insns_seen > max_insns)
        return state::failed;
      effects e (insn);
      if (e.uses.overlaps (m_dest))
        {
          ++m_uses;
          if (JUMP_P (insn))
            m_steps[index].decided = decided_successor (insn);
          if (change_group trial;
              now != state::live
              || (!m_steps[index].decided && !fold (trial, insn)))
            return state::failed;
        }
      if (e.defs.overlaps (m_dest))
        return state::ended;
      rtx source = GET_CODE (m_value) == PLUS ? XEXP (m_value, 0) : m_value;
      if (REG_P (source) && e.defs.overlaps (source))
        now = state::source_lost;
    }
  return now;
}

/* Extend the steps from INDEX to every last use.  */
bool
combiner::walk (size_t index, state now, const std::set<int> &touched)
{
  now = scan (index, now);
  if (now == state::failed || now == state::ended)
    return now == state::ended;
  step here = m_steps[index];
  for (edge e : here.bb->succs)
    {
      if ((here.decided && e->dest != here.decided) || !live_into (e->dest))
        continue;
      bool copied = here.copied || !single_pred_p (e->dest);
      if (now != state::live || !is_plain (e) || m_steps.size () >= max_blocks
          || touched.count (e->dest->index) || e->dest == m_steps[0].bb
          || (copied && !can_copy_for (e)))
        return false;
      m_steps.push_back (
          { e->dest, int (index), copied,
            here.frequency * (here.decided ? 1 : probability (e)) });
      if (!walk (m_steps.size () - 1, now, touched))
        return false;
    }
  return true;
}

/* Plan to keep the definition, but skip a branch that it decides in the
   next block.  */
bool
combiner::plan_threading (const std::set<int> &touched)
{
  m_steps.resize (1);
  m_keeps_def = true;
  basic_block bb = m_steps[0].bb;
  if (!CONST_INT_P (m_value) || m_steps[0].decided || !single_succ_p (bb)
      || !is_plain (single_succ_edge (bb)))
    return false;
  basic_block next = single_succ (bb);
  if (touched.count (next->index) || !JUMP_P (BB_END (next))
      || !can_copy_for (single_succ_edge (bb)))
    return false;
  m_steps.push_back ({ next, 0, !single_pred_p (next), m_steps[0].frequency,
                       decided_successor (BB_END (next)) });
  if (!m_steps[1].decided)
    return false;
  int seen = 0;
  for (const step &s : m_steps)
    for (rtx_insn *insn : insns_in (s))
      if (NONDEBUG_INSN_P (insn)
          && (++seen >= max_listed || effects (insn).defs.overlaps (m_dest)))
        return false;
  return true;
}

/* The cycles saved and the instructions added.  */
std::pair<double, int>
combiner::price () const
{
  int removed = m_keeps_def ? 0 : instruction_count (m_def), growth = -removed;
  double gain = removed * m_steps[0].frequency;
  for (size_t i = 0; i < m_steps.size (); ++i)
    {
      const step &s = m_steps[i];
      if (s.decided)
        {
          gain += s.frequency * (jump_cost () + 0.5);
          --growth;
        }
      if (!s.copied)
        continue;
      growth += instruction_count (s.bb);
      /* The copy spares a jump to the join, if this is its rarer side, and
         needs one to get back.  */
      if (!m_steps[s.parent].copied && s.frequency > frequency (s.bb) / 2)
        gain -= (frequency (s.bb) - s.frequency) * 0.25;
      bool is_last
          = i + 1 == m_steps.size () || m_steps[i + 1].parent != int (i);
      if (is_last && !s.decided && EDGE_COUNT (s.bb->succs) > 1)
        {
          gain -= s.frequency * jump_cost () / 3;
          ++growth;
        }
    }
  return { gain, growth };
}

void
combiner::apply ()
{
  /* Copy first, so that every copy is of unchanged code.  */
  for (step &s : m_steps)
    if (s.copied)
      {
        basic_block from = m_steps[s.parent].bb;
        s.bb = copy_for_edge (find_edge (from, s.bb), from);
      }

  for (const step &s : m_steps)
    {
      for (rtx_insn *insn :
           m_keeps_def ? std::vector<rtx_insn *> () : insns_in (s))
        {
          reset_debug_use (insn, REGNO (m_dest));
          if (DEBUG_INSN_P (insn))
            continue;
          effects e (insn);
          if (rtx note = find_reg_equal_equiv_note (insn);
              note && reg_overlap_mentioned_p (m_dest, XEXP (note, 0)))
            drop_value_notes (insn);
          if (e.uses.overlaps (m_dest) && !(s.decided && JUMP_P (insn)))
            {
              change_group changes;
              bool folded = fold (changes, insn);
              gcc_assert (folded);
              changes.commit ();
            }
          if (e.defs.overlaps (m_dest))
            break;
        }
    }
  for (const step &s : m_steps)
    if (s.decided)
      {
        /* The successor may have been copied since.  */
        basic_block bb = s.bb;
        basic_block goes = decided_successor (BB_END (bb));
        remove_edge (EDGE_SUCC (bb, EDGE_SUCC (bb, 0)->dest == goes));
        delete_insn (BB_END (bb));
        single_succ_edge (bb)->flags |= EDGE_FALLTHRU;
        single_succ_edge (bb)->probability = profile_probability::always ();
      }
  if (!m_keeps_def)
    delete_insn (m_def);
}

bool
combiner::run (std::set<int> &touched)
{
  basic_block bb = BLOCK_FOR_INSN (m_def);
  m_steps.push_back ({ bb, -1, false, frequency (bb) });
  if (!walk (0, state::live, touched) && !plan_threading (touched))
    return false;
  /* Within one block of pseudos, GCC's combiner has had its say.  */
  if (!m_keeps_def && m_uses == 0)
    return false;

  auto [gain, growth] = price ();
  if (growth > max_copied || !pays (gain, growth, bb))
    {
      if (growth > 0 && gain > 0)
        missed (m_def, gain, "not folded: it would take %s",
                counted (growth, "more instruction").c_str ());
      return false;
    }
  const char *kind = CONST_INT_P (m_value) ? "a constant"
                     : REG_P (m_value)     ? "a copy"
                                           : "an offset";
  int copies = 0, branches = 0;
  for (const step &s : m_steps)
    {
      copies += s.copied;
      branches += s.decided != nullptr;
    }
  /* The register allocator removes most copies by itself.  */
  bool is_free = REG_P (m_value) && !reload_completed && !branches;
  if (!approve (
          m_def, is_free ? 0 : gain,
          "folds %s into its uses; blocks copied: %d, branches removed: %d",
          kind, copies, branches))
    return false;
  apply ();
  if (m_steps.size () > 1 || branches)
    for (const step &s : m_steps)
      touched.insert (s.bb->index);
  return true;
}

/* Whether a pass may make REG live for longer, or not at all.  */
bool
is_ordinary (const_rtx reg)
{
  return REG_P (reg) && REG_NREGS (reg) == 1
         && (reload_completed
                 ? !fixed_regs[REGNO (reg)] && !global_regs[REGNO (reg)]
                 : !HARD_REGISTER_P (reg));
}

/* The value that INSN gives a register, if it is one that can be folded.  */
rtx
foldable_value (rtx_insn *insn)
{
  rtx dest = single_dest (insn);
  if (!dest || !is_ordinary (dest) || RTX_FRAME_RELATED_P (insn)
      || side_effects_p (PATTERN (insn)))
    return NULL_RTX;
  rtx value = SET_SRC (single_set (insn));
  rtx base = GET_CODE (value) == PLUS && CONST_INT_P (XEXP (value, 1))
                 ? XEXP (value, 0)
                 : value;
  bool is_frame
      = reload_completed && base == stack_pointer_rtx && base != value;
  return CONST_INT_P (value) || is_ordinary (base) || is_frame ? value
                                                               : NULL_RTX;
}

/* Try each definition once.  Return whether anything changed.  */
bool
combine_round ()
{
  df_analyze ();
  mark_dfs_back_edges ();
  std::set<int> touched;
  bool changed = false;
  int known_blocks = last_basic_block_for_fn (cfun);
  auto is_stale = [&] (basic_block bb) {
    return bb->index >= known_blocks || touched.count (bb->index);
  };
  for (basic_block bb : reverse_postorder ())
    for (rtx_insn *insn : nondebug_insns_of (bb))
      {
        bool stale = is_stale (bb);
        for (edge e : bb->succs)
          stale |= is_stale (e->dest);
        if (stale)
          break;
        if (rtx value = insn->deleted () ? NULL_RTX : foldable_value (insn))
          changed |= combiner (insn, single_dest (insn), value).run (touched);
      }
  if (changed)
    delete_unreachable_blocks ();
  return changed;
}

} // namespace

void
fold_definitions ()
{
  constexpr int max_rounds = 2;
  layout_scope layout;
  int round = 0;
  while (round < max_rounds && combine_round ())
    ++round;
  if (round > 0)
    {
      cleanup_cfg (0);
      forget_dead_values ();
    }
}

} // namespace tailor
