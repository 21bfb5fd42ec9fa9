/* What things cost on one core, beyond the latencies of GCC's own pipeline
   description.  Costs and gains are in cycles.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

struct tuning
{
  int misprediction;

  /* What one more insn must save in each call of its function; and besides,
     each time that control enters the loop or the copy that holds it.  */
  double insn_price, entry_price;

  /* The share of delay slots that do nothing useful.  */
  double slot_waste;
  /* The chance that a slot is filled from a jump's target, from a branch's
     target, and from its fall-through.  */
  double jump_fill, target_fill, next_fill;
  /* For a branch that is inverted to hop over a new jump: the chance of its
     being taken beyond which that never pays, and the cost.  */
  double max_taken_to_hop, hop_cost;

  /* The share of a new insn's latency that scheduling does not hide; and the
     cycles of a sunk insn's latency that it does.  */
  double stall_share, hidden_latency;
  /* A load with its share of a stall, and a narrow value's extension.  */
  double load_cost, extension_cost;
  /* One more value that lives across a call.  */
  double saved_register_cost;

  /* What a direct call saves, what a caller gains from a callee that keeps the
     base register, and what a late set-up of that register loses.  */
  double direct_call_gain, kept_base_gain, late_base_loss;
  double anchor_cost;
  /* What a call costs beyond GCC's idea of it, in the inliner's units.  */
  int inliner_call_cost;
  /* The fewest cases of a switch for which a table beats comparisons.  */
  unsigned least_table_cases;

  /* What the case in line saves over a call of the library.  */
  struct
  {
    double division, conversion, first_bytes, short_comparison, short_move,
        short_copy, short_fill, short_string, small_block, long_division,
        bit_count;
  } library;

  /* Whether a multiplication, a division or a floating-point operation stops
     the whole pipeline, so that nothing can hide it.  */
  bool holds_pipeline = false;
  /* The cycles for which every load stops it, where there is no data cache. */
  int load_wait = 0;
  /* The limit on growth, if the user gives none.  */
  std::optional<long> growth_limit = {};

  /* The passes that are on, if not all are: those that have been measured to
     gain, and with which the long suites have run.  Such a list holds only for
     code that is optimised for speed.  */
  std::optional<std::vector<std::string_view>> gainful_passes = {};
};

/* The last is for a MIPS core that the meter has no model of.  */
extern const tuning tuning_24k, tuning_vr4300, tuning_r3000, tuning_unmodelled;
extern const tuning tuning_x86_64, tuning_riscv64, tuning_aarch64,
    tuning_powerpc, tuning_unmeasured;

} // namespace tailor
