/* The tuning table of each core.  "Fitted" numbers are those that gave the
   best mean on the benchmark's main group.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/target/tuning.h"

namespace tailor
{

const tuning tuning_24k = {
  /* The meter's model, which has it from the 24K's manual.  */
  .misprediction = 4,
  /* Fitted.  */
  .insn_price = 0.035,
  .entry_price = 0.25,
  /* Estimates, of the order that the meter counts in stock code.  */
  .slot_waste = 0.25,
  .jump_fill = 0.85,
  .target_fill = 0.72,
  .next_fill = 0.4,
  /* Fitted.  */
  .max_taken_to_hop = 0.22,
  .hop_cost = 0.1,
  .stall_share = 0.7,
  .hidden_latency = 0.6,
  /* An insn, and a stall of one cycle after three loads in ten; an insn that
     is sometimes not needed.  */
  .load_cost = 1.3,
  .extension_cost = 0.8,
  /* Fitted: a save and a restore, and as much again in copies and spills.  */
  .saved_register_cost = 4,
  /* The address, its stall and the callee's set-up; a restore and its share of
     a stall; an estimate.  */
  .direct_call_gain = 4,
  .kept_base_gain = 1.2,
  .late_base_loss = 0.3,
  /* Two insns, and a register for longer than a plain address takes one.  */
  .anchor_cost = 2.9,
  /* Fitted.  */
  .inliner_call_cost = 20,
  .least_table_cases = 9,
  /* Estimates of the call and of the work in libgcc's and glibc's routines. */
  .library = { .division = 40,
               .conversion = 15,
               .first_bytes = 8,
               .short_comparison = 6,
               .short_move = 20,
               .short_copy = 1,
               .short_fill = 3,
               .short_string = 15,
               .small_block = 30,
               .long_division = 140,
               .bit_count = 15 },
};

/* The consoles' cores lose nothing by a branch, so a core without a model gets
   no change that only avoids mispredictions.  */
const tuning tuning_unmodelled = [] {
  tuning t = tuning_24k;
  t.misprediction = 0;
  t.least_table_cases = 0;
  return t;
}();

/* In its small direct-mapped caches, growth makes some programs much slower,
   and gains little on average.  */
const tuning tuning_vr4300 = [] {
  tuning t = tuning_unmodelled;
  t.holds_pipeline = true;
  t.growth_limit = 0;
  return t;
}();

const tuning tuning_r3000 = [] {
  tuning t = tuning_unmodelled;
  /* The PlayStation has no data cache, and a load takes seven cycles.  */
  t.load_wait = 6;
  t.load_cost = 7;
  t.saved_register_cost = 12;
  /* Fitted.  The loads that growth saves outweigh the misses that it adds.  */
  t.growth_limit = 9;
  return t;
}();

/* The 24K's numbers stand in, for the passes that a user enables.  */
const tuning tuning_unmeasured = [] {
  tuning t = tuning_24k;
  t.gainful_passes.emplace ();
  return t;
}();

/* The lists and the prices of growth below were fitted on sixteen programs of
   the groups main, extra and training.  The aim is a whole program's text
   within 1.05 of GCC's on x86-64, and within 1.10 elsewhere.  */

/* These cores reorder insns, so only passes that remove some are listed.  */
const tuning tuning_x86_64 = [] {
  tuning t = tuning_24k;
  /* Even the small cores of this family have long pipelines.  */
  t.misprediction = 8;
  t.insn_price = 0.12;
  t.entry_price = 0.4;
  /* A push and a pop, and a copy.  */
  t.saved_register_cost = 3;
  t.gainful_passes
      = { { "predict", "sink-branches", "sink-hoisted", "fold-definitions",
            "widen-ranges", "block-expand", "split-saved", "place-saves",
            "extensions", "limit-commoning", "coalesce", "unroll-short",
            "short-moves" } };
  return t;
}();

/* For SiFive's 7 series.  Renaming would spoil compressed insns, and
   scheduling for few registers leaves stalls.  With so many callee-saved
   registers, to sink a constant gains little, and loses much if the guess is
   wrong.  */
const tuning tuning_riscv64 = [] {
  tuning t = tuning_24k;
  t.insn_price = 0.08;
  t.inliner_call_cost = 10;
  t.gainful_passes = {
    { "predict",      "sink-branches",   "fold-definitions", "widen-ranges",
      "block-expand", "split-saved",     "place-saves",      "inline-prices",
      "clones",       "library-paths",   "small-switches",   "small-blocks",
      "byte-order",   "long-arithmetic", "extensions",       "limit-commoning",
      "coalesce",     "promote-memory",  "partial-pre",      "derive-counters",
      "unroll-short", "short-moves",     "select",           "late-schedule",
      "unroll-loops", "pipeline",        "interleave" }
  };
  return t;
}();

const tuning tuning_aarch64 = [] {
  tuning t = tuning_x86_64;
  t.insn_price = 0.06;
  t.entry_price = 0.25;
  t.inliner_call_cost = 10;
  /* Unrolling saves half a per cent of the insns for 8% more text.  */
  for (const char *name :
       { "inline-prices", "clones", "partial-pre", "library-paths",
         "small-blocks", "byte-order", "long-arithmetic" })
    t.gainful_passes->push_back (name);
  /* The C library's vector code does a short string in as few insns.  */
  t.library.first_bytes = t.library.short_comparison = t.library.short_move
      = t.library.short_copy = t.library.short_fill = t.library.short_string
      = 0;
  return t;
}();

const tuning tuning_powerpc = [] {
  tuning t = tuning_aarch64;
  t.misprediction = 4;
  t.saved_register_cost = 4;
  t.library = tuning_24k.library;
  return t;
}();

} // namespace tailor
