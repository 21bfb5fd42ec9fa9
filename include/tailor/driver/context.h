/* All that one stage leaves for another about the function in hand.  It is
   plain data, which any layer may use, and it ends with the function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* What GCC knew of a loop before it discarded its loop tree.  */
struct loop_facts
{
  std::optional<uint64_t> max_trips;
  /* A bound from the extent of an array, if the loops within it run at all. */
  std::optional<uint64_t> array_trips;
  /* A pragma gave an unrolling factor, or tailor has rewritten the loop.  */
  bool settled = false;
  /* It runs only what is too short for a rewritten copy of it.  */
  bool is_remainder = false;
  /* It runs several outer iterations in step, in an order that has few stalls.
   */
  bool is_interleaved = false;
};

/* The busiest inner loop of a nest whose outer iterations run in step.  */
struct interleaved_loop
{
  /* The number of its test, and the place of the outer loop.  */
  int test;
  location_t where;
  int lanes;
  /* What was expected of one pass.  */
  double cycles;
  std::array<int, 2> max_live;
  /* The inner iterations in a pass.  */
  int copies = 1;
};

/* A loop whose number of trips is a constant.  */
struct counted_loop
{
  /* How often GCC guesses that it is entered, and that it then goes round. */
  double entries, guess;
  double trips;
};

/* Code that runs so often by GCC's guess, within those loops.  */
struct counted_code
{
  double runs = 0;
  std::vector<counted_loop> loops;
};

struct function_context
{
  /* Whether any change has been approved.  */
  bool changed = false;
  /* Its likely size in reaches of a branch.  The driver judges that once, so
     that all stages agree.  */
  double spans = 0;
  /* Whether it is left with GCC's long branches, which read its frame unseen.
     If not, "near-branches" sees to it that no branch is long.  */
  bool has_far_branches = false;
  /* Whether a call or a variable is gone that may have given it a prologue. */
  bool may_lose_prologue = false;
  /* Whether "place-saves" has rewritten its prologue and epilogues.  */
  bool has_placed_frame = false;
  /* Whether it cannot be called by the ABI's rules.  */
  bool has_private_convention = false;
  /* The lines on which its source says which way a test goes.  */
  std::set<std::pair<const char *, int>> hinted_lines;
  /* By the number of each insn in a block that may leave a loop.  */
  std::map<int, loop_facts> loops;
  /* By its place in the source, if remarks are wanted.  */
  std::map<location_t, counted_code> counted;
  /* The cycles that "split-saved" has claimed, and "place-saves" must not. */
  double promised_by_splits = 0;
  /* The blocks of variables that expansion reaches from their anchors.  */
  std::vector<object_block *> anchored;
  std::vector<interleaved_loop> interleaved;
  /* Those bounds, by the number that GCC gives each loop.  */
  std::map<int, uint64_t> array_trips;
  /* The registers beyond the ABI's in which it finds arguments.  */
  std::set<unsigned> argument_registers;
  /* The parameters whose places in memory are no longer filled.  */
  std::vector<tree> homeless;
};

function_context &context ();

/* These act on the pass of GCC's that the running stage's row of the table
   names.  They keep it from running on this function; call UNDO as soon as it
   has run; and set FLAG to VALUE until then.  */
void skip_gcc_pass ();
bool gcc_pass_is_skipped ();
void after_gcc_pass (std::function<void ()> undo);

template <typename Flag, typename Value>
void
steer_gcc_pass (Flag &flag, Value value)
{
  after_gcc_pass (
      [&flag, usual = std::exchange (flag, value)] { flag = usual; });
}

} // namespace tailor
