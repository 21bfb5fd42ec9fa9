/* Keeping callee-saved registers off the paths that make no calls.

        move	$16,$4				lw	$3,0($4)
        lw	$17,0($4)			beqz	$3,1f
        beqz	$17,1f		=>		move	$16,$4
        jal	f				move	$17,$3
                                                jal	f

   The allocator gives a value one register for its whole life, so one that
   crosses a rare call kills a callee-saved register on every path.  This runs
   just before the prologue is made.  It chooses a region for each such
   register, and outside that region moves the register's values to a scratch
   register, with copies on the region's edges.

     1. The region holds each block in which the register lives across a call
        or an asm, or is mentioned in a way that cannot be renamed.
     2. The scratch register is neither live nor written wherever it stands in,
        but for a copy to or from the register itself.
     3. The register brings in no argument, as it may under -fcall-saved-REG.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "frame.h"
#include "regions.h"
#include "tailor/analysis/registers/liveness.h"
#include "tailor/core/min-cut.h"
#include "tailor/rtl/changes.h"
#include "tailor/cost/prices.h"
#include "tailor/rtl/effects.h"
#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/renaming.h"
#include "tailor/target/inline-asm.h"

namespace tailor
{

namespace
{

constexpr double least_gain = 0.1;

/* The registers that live across a call in BB.  */
HARD_REG_SET
kept_across_calls (basic_block bb)
{
  HARD_REG_SET kept = {};
  walk_liveness (
      bb,
      [&] (rtx_insn *insn, const_bitmap live) {
        if (CALL_P (insn))
          reg_set_to_hard_reg_set (&kept, live);
      },
      [] (rtx_insn *, const_bitmap) {});
  return kept & ~crtl->abi->full_reg_clobbers () & ~fixed_reg_set;
}

class splitter
{
public:
  explicit splitter (unsigned regno) : m_regno (regno) {}
  bool run ();

private:
  void scan (basic_block bb);
  region choose (const block_set &needs) const;
  bool
  live_on (const_edge e) const
  {
    return bitmap_bit_p (DF_LR_IN (e->dest), m_regno);
  }
  std::vector<unsigned> scratch_registers (const region &kept) const;
  bool move_to (unsigned scratch, const region &kept, double gain);

  unsigned m_regno;
  machine_mode m_mode = VOIDmode;
  /* Whether it may hold a value that a copy in that mode would damage.  */
  bool m_may_be_wider = false;
  /* Where the register is live or mentioned, and where it must stay.  */
  block_set m_present, m_needs;
  /* What is live or written while it is, and what it is copied to or from.  */
  block_map<HARD_REG_SET> m_busy{ HARD_REG_SET{} },
      m_partners{ HARD_REG_SET{} };
};

void
splitter::scan (basic_block bb)
{
  HARD_REG_SET live = hard_live_out (bb);
  auto note_point = [&] {
    if (TEST_HARD_REG_BIT (live, m_regno))
      {
        m_present[bb] = true;
        m_busy[bb] |= live;
      }
  };
  note_point ();
  rtx_insn *insn;
  FOR_BB_INSNS_REVERSE (bb, insn)
    {
      if (!NONDEBUG_INSN_P (insn))
        continue;
      effects e (insn);
      bool outlives = TEST_HARD_REG_BIT (live, m_regno);
      if (outlives || e.defs.contains (m_regno))
        m_busy[bb] |= live | e.defs.hard ();
      if ((e.is_call || is_opaque_asm (insn)) && outlives)
        m_needs[bb] = true;
      if (e.uses.contains (m_regno) || e.defs.contains (m_regno))
        {
          m_present[bb] = true;
          machine_mode mode = renameable_mode (insn, m_regno);
          if (mode == VOIDmode)
            {
              m_needs[bb] = true;
              m_may_be_wider = true;
            }
          else if (m_mode == VOIDmode || partial_subreg_p (m_mode, mode))
            m_mode = mode;
          if (auto copy = hard_copy (insn))
            {
              SET_HARD_REG_BIT (m_partners[bb], copy->first);
              SET_HARD_REG_BIT (m_partners[bb], copy->second);
            }
        }
      live = (live & ~e.defs.hard ()) | e.uses.hard ();
      note_point ();
    }
}

/* The region for a register that NEEDS cannot do without: entering and
   leaving take a save or a restore, a share of the frame, and maybe a copy. */
region
splitter::choose (const block_set &needs) const
{
  auto cost = [this] (edge e) { return 2 + live_on (e); };
  return choose_region ({ needs, nullptr, cost, cost });
}

/* The registers that are free wherever KEPT leaves the register's values,
   those that would make a copy vanish first.  */
std::vector<unsigned>
splitter::scratch_registers (const region &kept) const
{
  HARD_REG_SET busy = {}, partners = {};
  for (basic_block bb : all_blocks ())
    if (m_present[bb] && !kept.inside[bb])
      {
        busy |= m_busy[bb];
        partners |= m_partners[bb];
      }
  std::vector<unsigned> free = rename_targets (m_regno, m_mode, ~busy);
  boost::stable_partition (free, [&] (unsigned regno) {
    return TEST_HARD_REG_BIT (partners, regno);
  });
  return free;
}

bool
splitter::move_to (unsigned scratch, const region &kept, double gain)
{
  rtx saved = gen_rtx_REG (m_mode, m_regno),
      other = gen_rtx_REG (m_mode, scratch);
  if (!make_insn (gen_rtx_SET (saved, other))
      || !make_insn (gen_rtx_SET (other, saved)))
    return false;
  std::vector<rtx_insn *> outside;
  for (basic_block bb : all_blocks ())
    if (!kept.inside[bb])
      for (rtx_insn *insn : insns_of (bb))
        outside.push_back (insn);

  change_group changes;
  for (rtx_insn *insn : outside)
    if (!DEBUG_INSN_P (insn))
      rename (changes, insn, m_regno, scratch, operand_role::any);
  if (!changes.valid ()
      || !approve ({}, gain, "uses %s for %s on the paths that make no call",
                   reg_names[scratch], reg_names[m_regno]))
    return false;
  context ().promised_by_splits += gain;
  changes.commit ();

  std::set<edge> carrying;
  for (edge e : all_edges ())
    if (live_on (e))
      carrying.insert (e);
  for (basic_block bb : all_blocks ())
    if (!kept.inside[bb])
      rename_debug_uses (bb, m_regno, scratch);
  emit_on_edges ([&] (edge e) {
    if (carrying.count (e) && kept.enters (e) && e->src->index != ENTRY_BLOCK)
      emit_insn (gen_rtx_SET (saved, other));
    else if (carrying.count (e) && kept.leaves (e))
      emit_insn (gen_rtx_SET (other, saved));
  });
  df_set_regs_ever_live (scratch, true);
  return true;
}

bool
splitter::run ()
{
  if (bitmap_bit_p (df->entry_block_defs, m_regno)
      && live_on (single_succ_edge (ENTRY_BLOCK_PTR_FOR_FN (cfun))))
    return false;
  double spare = 0;
  for (basic_block bb : all_blocks ())
    {
      if (bitmap_bit_p (DF_LR_IN (bb), m_regno)
          || bitmap_bit_p (&DF_LR_BB_INFO (bb)->def, m_regno))
        scan (bb);
      spare += m_present[bb] && !m_needs[bb] ? frequency (bb) : 0;
    }
  if (m_may_be_wider)
    {
      /* Only of a general register is the whole width known.  */
      if (!TEST_HARD_REG_BIT (reg_class_contents[GENERAL_REGS], m_regno))
        return false;
      if (m_mode != VOIDmode && partial_subreg_p (m_mode, word_mode))
        m_mode = word_mode;
    }
  /* There is nothing to gain if every path kills the register anyway.  */
  if (m_mode == VOIDmode || spare < least_gain
      || must_reach (m_needs)[single_succ (ENTRY_BLOCK_PTR_FOR_FN (cfun))])
    return false;
  std::optional<known_loops> loops (std::in_place);
  region kept = choose (m_needs);
  double before = choose (m_present).cost, gain = before - kept.cost;
  loops.reset ();

  if (gain < least_gain || before >= cut_problem::forbidden)
    return false;
  for (unsigned scratch : scratch_registers (kept))
    if (move_to (scratch, kept, gain))
      return true;
  missed ({}, gain,
          "%s stays on paths that make no call: no scratch register is free",
          reg_names[m_regno]);
  return false;
}

} // namespace

void
split_saved_registers ()
{
  /* Each register costs two cuts of the whole graph.  */
  constexpr int max_blocks = 500;
  if (why_frame_is_pinned () || frame_pointer_needed
      || n_basic_blocks_for_fn (cfun) > max_blocks
      || n_basic_blocks_for_fn (cfun) <= NUM_FIXED_BLOCKS + 1 || !may_grow ())
    return;
  df_analyze ();
  split_joins (kept_across_calls);
  df_analyze ();
  for (unsigned regno = 0; regno < FIRST_PSEUDO_REGISTER; ++regno)
    if (is_callee_saved (regno) && !fixed_regs[regno]
        && !machine ().is_link_register (regno) && df_regs_ever_live_p (regno)
        && splitter (regno).run ())
      df_analyze ();
}

} // namespace tailor
