/* The tables of all that tailor adds to GCC or changes in it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "table.h"
#include "tailor/analysis/loops/loops.h"
#include "tailor/analysis/memory/address-facts.h"
#include "tailor/target/inline-asm.h"

namespace tailor
{

/* The entry points of the passes.  Being hidden, one that is missing stops the
   link.  */
#pragma GCC visibility push(hidden)
void add_library_fast_paths (), choose_anchors (), choose_branch_tables (),
    coalesce_webs (), derive_counters (), describe_convention (),
    drop_address_tables (), expand_blocks (), fill_delay_slots (),
    fold_definitions (), keep_branches_near (), keep_prologue_whole (),
    keep_conditional_stores (), keep_short_moves (), limit_carried_values (),
    make_calls_direct (), order_prologues (), pipeline (),
    place_base_restores (), predict_branches (), predict_for_inliner (),
    prepare_alias_probes (), price_calls (), promote_memory (),
    sink_hoisted_values (), rename_for_schedule (), renumber_registers (),
    replace_late_scheduler (), report_aliases (), report_bundles (),
    route_far_calls (), schedule (), select_values (), show_hidden_clobbers (),
    split_saved_registers (), ssp (), steer_early_schedule (), survey_calls (),
    tailor_prologue (), unroll (), unroll_short_loops (),
    sink_past_branches (), widen_range_tests (), write_branch_tables (),
    write_load_delays (), copy_variables_by_words (), expand_small_blocks (),
    merge_bytes (), expand_long_arithmetic (), gather_products (),
    drop_argument_stores (), drop_extensions (), hide_argument_homes (),
    allow_clones (), prefer_comparisons (), share_sections (),
    guess_call_targets (), mark_static_program (), use_fixed_addresses (),
    allow_partial_redundancy (), favour_hot_functions (), reuse_base_copies (),
    drop_call_addresses (), survey_asms (), find_foreign_needs (),
    note_hints (), interleave_nests (), report_interleaved (),
    note_array_extents (), lay_out_blocks (), weigh_spills (),
    expect_few_registers (), hold_allocator (), hold_frames_open (),
    hold_frames_for_fusion ();
bool unroll_block_copy (unsigned long bytes), takes_more_registers (tree);
#pragma GCC visibility pop

constexpr pass_kind speed = pass_kind::speed;
constexpr verify::method paths = verify::method::paths,
                         runs = verify::method::runs,
                         unchecked = verify::method::none;

// clang-format off
const std::vector<pass_description> passes = {
  { "predict", nullptr, speed, "Guess better which way each branch goes" },
  { "sink-branches", "unspeculate", speed, "Sink work into the arms that need it" },
  { "sink-hoisted", "unspeculate", speed, "Make constants and addresses near their uses" },
  { "fold-definitions", "limited-combine", speed, "Fold copies and constants into their uses, across blocks" },
  { "widen-ranges", "limited-combine", speed, "Test the range of a byte without narrowing it" },
  { "block-expand", nullptr, speed, "Remove unconditional jumps by copying from their targets" },
  { "layout", nullptr, speed, "In small code, order the blocks so that fewer jumps run" },
  { "split-saved", "prolog", speed, "Use scratch registers on the paths that make no call" },
  { "place-saves", "prolog", speed, "Save each register only on the paths that kill it" },
  { "direct-calls", "calls", speed, "Call the functions of one unit with a branch" },
  { "gp-restores", "calls", speed, "Restore the global pointer only where it is needed" },
  { "register-arguments", "calls", speed, "Pass a local function more arguments in registers" },
  { "inline-prices", "calls", speed, "Tell the inliner what a call really costs" },
  { "base-copies", "calls", speed, "In MIPS16 code, copy the global pointer and addresses less" },
  { "usual-targets", "calls", speed, "Call directly what a metered run nearly always called" },
  { "clones", "calls", speed, "Let GCC copy a function for its constant arguments" },
  { "shared-sections", "calls", speed, "Keep a local function in its one caller's section" },
  { "static-program", "calls", speed, "With -flto, use fixed addresses in a static executable" },
  { "library-paths", "calls", speed, "Do the usual case of some library routines in line" },
  { "hot-functions", nullptr, speed, "Under \"grow\", compile the busiest functions for speed" },
  { "small-switches", "idioms", speed, "Test the cases of a small switch one by one" },
  { "small-blocks", "idioms", speed, "Copy, fill and compare small blocks by words" },
  { "byte-order", "idioms", speed, "Store as one word what the source stores by bytes" },
  { "long-arithmetic", "idioms", speed, "Divide and compare 64-bit integers in straight code" },
  { "accumulator", "idioms", speed, "Keep sums of products in the multiplier's registers" },
  { "extensions", "idioms", speed, "Remove sign and zero extensions that change nothing" },
  { "argument-stores", "idioms", speed, "Store no argument that is never read back" },
  { "anchors", "webs", speed, "Reach several variables from one base address" },
  { "limit-commoning", "webs", speed, "Carry no more values around a loop than there are registers" },
  { "weigh-spills", "webs", speed, "In small code, spill what is seldom used" },
  { "coalesce", "webs", speed, "Remove the copies that register allocation leaves" },
  { "promote-memory", "loop-motion", speed, "Keep memory in registers across a loop" },
  { "partial-pre", "loop-motion", speed, "Let GCC reuse values that only some paths need" },
  { "derive-counters", "loop-motion", speed, "Work a counter out after its loop" },
  { "unroll-loops", "unroll", speed, "Unroll innermost loops where it pays" },
  { "unroll-short", "unroll", speed, "Unroll short inner loops completely" },
  { "short-moves", "unroll", speed, "Keep a short move as a loop, not a call of memmove" },
  { "block-copies", "unroll", speed, "Copy short blocks without a loop" },
  { "interleave", nullptr, speed, "Software-pipeline a loop nest at an outer level" },
  { "pipeline", nullptr, speed, "Software-pipeline innermost loops" },
  { "select", nullptr, speed, "Turn unpredictable branches into conditional moves" },
  { "early-schedule", "schedule", speed, "Schedule for few registers before allocation" },
  { "rename", "schedule", speed, "Rename registers to free the scheduler" },
  { "late-schedule", "schedule", speed, "Hide latencies after allocation, across blocks too" },
  { "branch-tables", "delay-slots", speed, "Jump into a table of branches for a switch", "fill-slots" },
  { "fill-slots", "delay-slots", speed, "Put useful work in delay slots" },
  { "diffenc", nullptr, pass_kind::optional, "Renumber registers for differential encoding" },
  { "ssp", nullptr, pass_kind::report, "Report MaxLive of modulo-scheduled loop nests" },
  { "alias", nullptr, pass_kind::report, "Report what alias analysis can tell" },
  { "bundles", nullptr, pass_kind::report, "Report the size of VLIW bundle encodings" },
  { "call-clobbers", nullptr, pass_kind::safeguard, "Keep no value where a call's macro or stub writes" },
  { "scan-order", nullptr, pass_kind::safeguard, "Order blocks for unwinders that read code" },
  { "load-delays", nullptr, pass_kind::safeguard, "Write the nops that the assembler would forget" },
  { "near-branches", nullptr, pass_kind::safeguard, "Keep every branch and call within its range" },
};

const std::vector<stage> stages = {
  /* Before and at inlining.  */
  { "usual-targets", { "usual-targets" }, form::gimple, "fnsplit", guess_call_targets, supported },
  { "early-predict", { "predict" }, form::gimple, "fnsplit", predict_for_inliner, supported },
  { "mark-static", { "static-program" }, form::ipa, "cp", mark_static_program, must_run },
  { "clones", { "clones" }, form::ipa, "cp", allow_clones, must_run, unchecked, "cp" },
  { "inline-prices", { "inline-prices" }, form::ipa, "inline", price_calls, must_run },
  { "hot-functions", { "hot-functions" }, form::ipa, "pure-const", favour_hot_functions, must_run },

  /* On trees.  */
  { "copy-variables", { "small-blocks" }, form::gimple, "cunrolli", copy_variables_by_words, plain_flow },
  { "partial-pre", { "partial-pre" }, form::gimple, "pre", allow_partial_redundancy, supported, unchecked, "pre" },
  { "keep-stores", { "promote-memory" }, form::gimple, "laddress", keep_conditional_stores, supported, unchecked, "optimized" },
  { "few-registers", { "diffenc" }, form::gimple, "laddress", expect_few_registers, plain_flow, unchecked, "combine" },
  { "unroll-short", { "unroll-short" }, form::gimple, "ldist", unroll_short_loops, supported },
  { "short-moves", { "short-moves" }, form::gimple, "ldist", keep_short_moves, supported },
  { "array-extents", { "ssp" }, form::gimple, "pcom", note_array_extents, supported },
  { "limit-commoning", { "limit-commoning" }, form::gimple, "pcom", limit_carried_values, supported, unchecked, "pcom" },
  { "small-switches", { "small-switches" }, form::gimple, "switchlower", prefer_comparisons, supported, unchecked, "switchlower" },
  { "predict", { "predict" }, form::gimple, "optimized", predict_branches, supported | any_encoding },
  { "widen-ranges", { "widen-ranges" }, form::gimple, "optimized", widen_range_tests, supported | any_encoding },
  { "library-paths", { "library-paths" }, form::gimple, "optimized", add_library_fast_paths, supported },
  { "small-blocks", { "small-blocks" }, form::gimple, "optimized", expand_small_blocks, plain_flow },
  { "byte-order", { "byte-order" }, form::gimple, "optimized", merge_bytes, plain_flow },
  { "long-arithmetic", { "long-arithmetic" }, form::gimple, "optimized", expand_long_arithmetic, supported },
  { "shared-sections", { "shared-sections" }, form::gimple, "optimized", share_sections, supported },
  { "anchors", { "anchors" }, form::gimple, "optimized", choose_anchors, supported, unchecked, "expand" },

  /* Before the frame is laid out.  */
  { "alias-probes", { "alias" }, form::rtl, "vregs", prepare_alias_probes, must_run },

  /* On pseudo registers, in cfglayout mode.  */
  { "direct-calls", { "direct-calls" }, form::rtl, "cse1", make_calls_direct, must_run },
  { "call-addresses", { "base-copies" }, form::rtl, "cse1", drop_call_addresses, supported | any_encoding, unchecked },
  { "call-clobbers", { "call-clobbers" }, form::rtl, "cse1", show_hidden_clobbers, must_run },
  { "promote-memory", { "promote-memory" }, form::rtl, "loop2", promote_memory, plain_flow, runs },
  { "derive-counters", { "derive-counters" }, form::rtl, "loop2", derive_counters, plain_flow, runs },
  { "loop-facts", { "unroll-loops", "pipeline", "interleave", "ssp" }, form::rtl, "loop2", record_loop_facts, supported, unchecked },
  { "alias", { "alias" }, form::rtl, "combine", report_aliases, plain_flow, unchecked },
  { "select", { "select" }, form::rtl, "combine", select_values, plain_flow },
  { "ssp", { "ssp" }, form::rtl, "bbpart", ssp, supported },
  { "interleave", { "interleave" }, form::rtl, "bbpart", interleave_nests, plain_flow, runs },
  { "extensions", { "extensions" }, form::rtl, "bbpart", drop_extensions, plain_flow | any_encoding, runs },
  { "argument-stores", { "argument-stores" }, form::rtl, "bbpart", drop_argument_stores, plain_flow, unchecked },
  { "early-fold", { "fold-definitions" }, form::rtl, "bbpart", fold_definitions, one_section | any_encoding },
  { "sink-hoisted", { "sink-hoisted" }, form::rtl, "bbpart", sink_hoisted_values, plain_flow },
  { "early-unspeculate", { "sink-branches" }, form::rtl, "bbpart", sink_past_branches, plain_flow },
  { "pipeline", { "pipeline" }, form::rtl, "bbpart", pipeline, plain_flow, runs },
  { "unroll-loops", { "unroll-loops" }, form::rtl, "bbpart", unroll, plain_flow, runs },

  /* On pseudo registers, with explicit jumps.  */
  { "choose-tables", { "branch-tables" }, form::rtl, "sched1", choose_branch_tables, one_section, runs },
  { "hold-allocator", { "diffenc" }, form::rtl, "sched1", hold_allocator, plain_flow, unchecked, "shorten" },
  { "early-schedule", { "early-schedule" }, form::rtl, "sched1", steer_early_schedule, supported, unchecked, "sched1" },
  { "accumulator", { "accumulator" }, form::rtl, "ira", gather_products, plain_flow },
  { "weigh-spills", { "weigh-spills" }, form::rtl, "ira", weigh_spills, supported, unchecked, "ira" },

  /* On hard registers, before there is a prologue.  */
  { "late-unspeculate", { "sink-branches" }, form::rtl, "pro_and_epilogue", sink_past_branches, plain_flow },
  { "split-saved", { "split-saved" }, form::rtl, "pro_and_epilogue", split_saved_registers, one_section },
  { "coalesce", { "coalesce" }, form::rtl, "pro_and_epilogue", coalesce_webs, plain_flow | any_encoding },
  { "far-calls", { "direct-calls" }, form::rtl, "pro_and_epilogue", route_far_calls, must_run },
  { "whole-prologue", { "scan-order" }, form::rtl, "pro_and_epilogue", keep_prologue_whole, must_run, unchecked, "pro_and_epilogue" },

  /* On whole functions, before their blocks are ordered.  */
  { "gp-restores", { "gp-restores" }, form::rtl, "dse2", place_base_restores, one_section },
  { "place-saves", { "place-saves" }, form::rtl, "compgotos", tailor_prologue, one_section },
  { "hold-for-fusion", { "place-saves" }, form::rtl, "sched_fusion", hold_frames_for_fusion, must_run, unchecked, "sched_fusion" },
  { "late-fold", { "fold-definitions" }, form::rtl, "bbro", fold_definitions, one_section | any_encoding },

  /* On the final order of blocks.  */
  { "layout", { "layout" }, form::rtl, "sched2", lay_out_blocks, one_section | any_encoding },
  { "base-copies", { "base-copies" }, form::rtl, "sched2", reuse_base_copies, one_section | any_encoding, unchecked },
  { "block-expand", { "block-expand" }, form::rtl, "sched2", expand_blocks, one_section },
  { "scan-order", { "scan-order" }, form::rtl, "sched2", order_prologues, one_section },
  { "rename", { "rename" }, form::rtl, "sched2", rename_for_schedule, plain_flow },
  { "replace-sched2", { "late-schedule" }, form::rtl, "sched2", replace_late_scheduler, plain_flow, unchecked, "sched2" },
  { "hold-for-sched2", { "place-saves" }, form::rtl, "sched2", hold_frames_open, must_run, unchecked, "sched2" },
  { "late-schedule", { "late-schedule" }, form::rtl, "alignments", schedule, plain_flow },
  { "diffenc", { "diffenc" }, form::rtl, "alignments", renumber_registers, plain_flow },
  { "bundles", { "bundles" }, form::rtl, "alignments", report_bundles, supported },

  /* On insns that have no graph any more.  */
  { "fill-slots", { "fill-slots" }, form::rtl, "barriers", fill_delay_slots, one_section, paths, "dbr" },
  { "write-tables", { "branch-tables" }, form::rtl, "barriers", write_branch_tables, must_run, paths, "dbr" },
  { "hold-for-dbr", { "place-saves" }, form::rtl, "barriers", hold_frames_open, must_run, unchecked, "dbr" },
  { "load-delays", { "load-delays" }, form::rtl, "eh_ranges", write_load_delays, must_run, unchecked },
  { "near-branches", { "near-branches" }, form::rtl, "eh_ranges", keep_branches_near, must_run, paths, "final" },
  { "count-lanes", { "interleave" }, form::rtl, "final", report_interleaved, must_run, unchecked },
  { "hide-homes", { "argument-stores" }, form::rtl, "final", hide_argument_homes, must_run, unchecked },
  { "drop-tables", { "branch-tables" }, form::rtl, "final", drop_address_tables, must_run, unchecked },
  { "describe-convention", { "direct-calls", "register-arguments" }, form::rtl, "dfinish", describe_convention, must_run, unchecked },
};

const std::vector<order_constraint> order_constraints = {
  { "early-predict", "inline-prices", "calls are priced by how often they run" },
  { "loop-facts", "loop2", "GCC then discards its loop tree" },
  { "promote-memory", "derive-counters", "a counter may have been in memory" },
  { "interleave", "early-fold", "a copied block may give a loop a second exit" },
  { "pipeline", "unroll-loops", "it leaves the loops where unrolling pays more" },
  { "direct-calls", "jump2", "cross-jumping merges calls to different functions" },
  { "bbpart", "choose-tables", "the filler does not take a function with a cold part" },
  { "direct-calls", "call-clobbers", "it forgets the names of callees that may be interposed" },
  { "far-calls", "pro_and_epilogue", "a far call needs the global pointer set up" },
  { "gp-restores", "jump2", "cross-jumping merges calls to different functions" },
  { "gp-restores", "place-saves", "the save of the global pointer goes where restores need it" },
  { "jump2", "place-saves", "cross-jumping would merge blocks with different frames" },
  { "block-expand", "scan-order", "it copies returns and prologues" },
  { "scan-order", "late-schedule", "the scheduler keeps the order that it finds" },
  { "fill-slots", "write-tables", "an entry copies the first insn that is left at its target" },
  { "write-tables", "dbr", "GCC's filler must be skipped, as it rewrites branches" },
  { "replace-sched2", "hold-for-sched2", "it must know whether GCC's scheduler runs" },
  { "write-tables", "hold-for-dbr", "it must know whether GCC's filler runs" },
  { "mach2", "load-delays", "it decides where nops are needed" },
  { "mach2", "near-branches", "it adds nops for hazards" },
  { "near-branches", "dwarf2", "islands need unwind rules" },
  { "dwarf2", "drop-tables", "the addresses tell the unwind tables where a jump leads" },
  { "final", "describe-convention", "the function has no debug entry until then" },
};

const std::vector<hook_override> hook_overrides = {
  { target_hook::function_entry, { "direct-calls", "gp-restores", "place-saves", "static-program", "small-blocks", "long-arithmetic" } },
  { target_hook::call_output, { "direct-calls" } },
  { target_hook::argument_registers, { "register-arguments" } },
  { target_hook::anchors, { "anchors" } },
  { target_hook::block_copy, { "block-copies" } },
};

const hook_questions hook_answers = { unroll_block_copy, takes_more_registers };

const std::vector<event_handler> event_handlers = {
  { PLUGIN_ALL_IPA_PASSES_START, learn_asm_macros, { "near-branches" } },
  { PLUGIN_ALL_IPA_PASSES_END, use_fixed_addresses, { "static-program" } },
  { PLUGIN_ALL_IPA_PASSES_END, survey_asms, { "base-copies" } },
  { PLUGIN_ALL_IPA_PASSES_END, find_foreign_needs, { "shared-sections" } },
  { PLUGIN_ALL_IPA_PASSES_END, find_unit_regions, { "alias" } },
  { PLUGIN_ALL_PASSES_START, note_hints, { "predict" } },
  { PLUGIN_ALL_PASSES_START, survey_calls, { "direct-calls", "register-arguments" } },
};

const std::vector<parameter> parameters = {
  { "grow", 0, 1000, "The percentage by which a unit's text may grow" },
  { "feedback", 0, 0, "Read this file, from \"tailor-meter feedback\"" },
  { "predict-samples", 0, 0, "Append the branches of a profiled build to this file" },
  { "alias-measure", 0, 1, "For alias, check its answers as the program runs" },
  { "ssp-issue-width", 1, 64, "For ssp, the insns that issue in a cycle" },
  { "ssp-int-registers", 1, 65536, "For ssp, the integer registers" },
  { "ssp-fp-registers", 0, 65536, "For ssp, the floating-point registers" },
  { "diffenc-bits", 1, 5, "For diffenc, the bits of a register field" },
  { "diffenc-reserved", 0, 0, "For diffenc, the registers with codes of their own" },
  { "diffenc-registers", 0, 0, "For diffenc, the numbers of registers to choose from, or auto" },
  { "diffenc-frequency", 0, 1, "For diffenc, weigh fields by how often they run" },
  { "diffenc-schemes", 0, 0, "For diffenc, some of remap,select,coalesce,swap,reorder" },
  { "diffenc-sweeps", 0, 10000, "For diffenc, how long to search" },
  { "bundles-slots", 2, 8, "For bundles, the slots of a bundle" },
  { "bundles-templates", 1, 256, "For bundles, the most templates for a function" },
};
// clang-format on

} // namespace tailor
