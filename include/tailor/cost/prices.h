/* The one cost model: block counts, times cycles from the target's pipeline
   description, against a price on growth.  Gains are in cycles for each call
   of the function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/rtl/frequency.h"
#include "tailor/target/machine.h"

namespace tailor
{

/* The numbers for the core that the code is tuned for.  */
inline const tuning &
tuned ()
{
  return machine ().tuned ();
}

/* BLOCKS, with those that run most often first.  */
std::vector<basic_block> hottest_first (std::vector<basic_block> blocks);

/* How many machine instructions INSN stands for, delay slots aside.  */
int instruction_count (rtx_insn *insn);
int instruction_count (basic_block bb);

/* The cycles that a jump takes, its delay slot's likely waste included.  */
double jump_cost ();

/* The cycles that mispredictions add to each run of the branch that may take
   E. TESTS_DATA says that what it tests is likely to vary, as in a loop.  */
double misprediction_cost (const_edge e, bool tests_data);

/* The cycles after PRODUCER issues at which CONSUMER, which reads its
   result, can issue.  */
int latency (rtx_insn *producer, rtx_insn *consumer);

/* The same, for a consumer that is not known.  */
int latency (rtx_insn *producer);

/* Whether speed may be bought with size in the current function, or in its
   block BB.  */
bool may_grow ();
bool may_grow (const_basic_block bb);

/* What one more instruction must save, in cycles for each call.  One in a
   copy of hot code must be fetched as well, on each of ENTRIES.  */
double growth_price (double entries = 0);

/* A generous guess at the bytes that the function will take.  It may only
   choose between two correct forms of code.  */
long likely_size ();

/* Whether saving CYCLES in BB pays for GROWTH more instructions.  If so,
   they are reserved from the unit's budget.  */
bool pays (double cycles, int growth, const_basic_block bb,
           double entries = 0);

/* Makes the target's automaton usable.  One lives while each pass runs.  */
class automaton_scope
{
public:
  automaton_scope ();
  ~automaton_scope ();
  DISABLE_COPY_AND_ASSIGN (automaton_scope);
};

/* The functional units' reservations at one cycle.  */
class pipeline_state
{
public:
  pipeline_state ();
  /* Issue INSN in this cycle if its units are free.  */
  bool try_issue (rtx_insn *insn);
  void next_cycle ();

private:
  alignas (long) std::array<char, 256> m_units = {};
  int m_issued = 0;
};

/* How many insns the core can start in a cycle.  */
int issue_width ();

} // namespace tailor
