/* The one cost model.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/budget.h"
#include "tailor/cost/feedback.h"
#include "tailor/cost/prices.h"
#include "tailor/driver/context.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

namespace
{

/* What is left of CYCLES, the latency of PRODUCER, for other insns to fill. */
int
open_latency (rtx_insn *producer, int cycles)
{
  constexpr int longest_simple = 2;
  if (cycles <= longest_simple || !tuned ().holds_pipeline)
    return std::max (1, cycles);
  rtx set = single_set (producer);
  return set && FLOAT_MODE_P (GET_MODE (SET_DEST (set))) ? 2 : 1;
}

} // namespace

std::vector<basic_block>
hottest_first (std::vector<basic_block> blocks)
{
  boost::stable_sort (blocks, [] (basic_block a, basic_block b) {
    return frequency (a) > frequency (b);
  });
  return blocks;
}

int
instruction_count (rtx_insn *insn)
{
  if (!is_real (insn))
    return 0;
  return recog_memoized (insn) < 0 ? 1 : machine ().instruction_count (insn);
}

int
instruction_count (basic_block bb)
{
  int count = 0;
  rtx_insn *insn;
  FOR_BB_INSNS (bb, insn)
    count += instruction_count (insn);
  return count;
}

double
jump_cost ()
{
  return 1 + (traits ().has_delay_slots ? tuned ().slot_waste : 0);
}

double
misprediction_cost (const_edge e, bool tests_data)
{
  if (auto share = measured_misprediction (INSN_LOCATION (BB_END (e->src))))
    return *share * tuned ().misprediction;
  constexpr double least_for_data = 0.3;
  double rarer = std::min (probability (e), 1 - probability (e));
  /* A guess near even may be only ignorance of a steady branch.  */
  if (profile_status_for_fn (cfun) != PROFILE_READ)
    rarer = tests_data && rarer > sure_chance
                ? std::max (rarer, least_for_data)
                : rarer / 2;
  return rarer * tuned ().misprediction;
}

int
latency (rtx_insn *producer, rtx_insn *consumer)
{
  if (!instruction_count (producer))
    return 0;
  if (recog_memoized (producer) < 0 || !is_real (consumer)
      || recog_memoized (consumer) < 0)
    return latency (producer);
  return open_latency (producer, insn_latency (producer, consumer));
}

int
latency (rtx_insn *producer)
{
  if (!instruction_count (producer))
    return 0;
  return recog_memoized (producer) < 0
             ? 1
             : open_latency (producer, insn_default_latency (producer));
}

long
likely_size ()
{
  long count = 0, labels = 0;
  for (rtx_insn *insn = get_insns (); insn; insn = NEXT_INSN (insn))
    if (is_real (insn) && recog_memoized (insn) < 0)
      count += get_attr_min_length (insn) / 2;
    /* An entry may become a branch and a slot.  */
    else if (auto *table = dyn_cast<rtx_jump_table_data *> (insn))
      count += 2L * GET_NUM_ELEM (table->get_labels ());
    else if (LABEL_P (insn))
      ++labels;
    /* A call may gain a delay slot, an address and a restore.  */
    else
      count += instruction_count (insn) + JUMP_P (insn) + 3 * CALL_P (insn);
  constexpr long bytes_with_growth = 5, prologue_bytes = 128;
  return count * bytes_with_growth + prologue_bytes
         + labels * (most_label_padding () & -8) / 2;
}

bool
may_grow ()
{
  return has_budget () && optimize_function_for_speed_p (cfun);
}

bool
may_grow (const_basic_block bb)
{
  return has_budget () && optimize_bb_for_speed_p (bb);
}

double
growth_price (double entries)
{
  constexpr double prohibitive = 1000;
  /* Where branches fall short already, more code makes more of them do so.  */
  if (!may_grow () || context ().spans >= 1)
    return prohibitive;
  double price = tuned ().insn_price;
  /* The usual price suits code that takes this share of the cycles for each
     byte.  */
  constexpr double usual_density = 1e-7, least_factor = 0.5;
  if (auto run = measured (cfun->decl))
    price *= std::max (least_factor, usual_density / (run->density + 1e-15));
  /* The usual price spends about so many per cent beyond what the passes save,
     and the spending falls about as the root of the price.  */
  constexpr double usual = 9, saved = 4;
  if (auto limit = growth_limit ())
    price *= std::pow ((usual + saved) / (double (*limit) + saved), 2);
  return std::min (prohibitive, price + tuned ().entry_price * entries);
}

bool
pays (double cycles, int growth, const_basic_block bb, double entries)
{
  if (growth <= 0)
    return cycles > 0 || (growth < 0 && cycles == 0);
  return may_grow (bb) && cycles > growth * growth_price (entries)
         && reserve_growth (growth);
}

automaton_scope::automaton_scope ()
{
  init_sched_attrs ();
  dfa_start ();
}

automaton_scope::~automaton_scope () { dfa_finish (); }

pipeline_state::pipeline_state ()
{
  gcc_assert (size_t (state_size ()) <= m_units.size ());
  state_reset (m_units.data ());
}

bool
pipeline_state::try_issue (rtx_insn *insn)
{
  if (m_issued >= issue_width ())
    return false;
  if (recog_memoized (insn) >= 0
      && state_transition (m_units.data (), insn) >= 0)
    return false;
  ++m_issued;
  return true;
}

void
pipeline_state::next_cycle ()
{
  state_transition (m_units.data (), NULL_RTX);
  m_issued = 0;
}

int
issue_width ()
{
  return targetm.sched.issue_rate ? targetm.sched.issue_rate () : 1;
}

} // namespace tailor
