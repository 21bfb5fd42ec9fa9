/* An innermost loop, reduced to the work that each iteration must do, so that
   iterations can be overlapped.

   A branch and all the paths from it, until they join again, count as one
   operation.  That is Lam's hierarchical reduction (PLDI 1988).  The body is
   then a straight run of operations, some of which may leave the loop.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/rtl/overlap-checks.h"
#include "tailor/analysis/loops/trip-count.h"
#include "tailor/cost/resources.h"
#include "tailor/rtl/effects.h"

namespace tailor
{

/* What operation OP put in register REGNO, DISTANCE iterations ago.  */
struct body_value
{
  int op;
  unsigned regno;
  int distance;
};

/* Values that move together, and so can share a register.  Most are addresses.
 */
struct address_stream
{
  linear_value address;
  rtx pointer;
};

/* The value that is OFFSET more than that of a stream.  */
struct stream_value
{
  int stream;
  int64_t offset;
};

struct body_insn
{
  /* A private insn, or a jump of the loop, in terms of the original registers.
   */
  rtx_insn *insn;
  /* The insn of the loop that it stands for.  */
  rtx_insn *origin;
  /* The address of its access, or if it has none its result.  */
  std::optional<stream_value> streamed = {};
  bool is_needed = false;
};

struct body_block
{
  std::vector<body_insn> insns;
  /* The block of the operation that follows, and the one to which the last
     insn may jump.  One past the last stands for the next operation.  */
  int next = 1;
  std::optional<int> target = {};
  double chance = 0;
  /* The block of the loop that it stands for, or that it leaves.  */
  basic_block origin = nullptr;
  /* For a side path, which has no insns: the way out of the loop, and the
     registers that must be set on it.  Some follow from a stream.  */
  edge exit = nullptr;
  std::map<unsigned, std::optional<stream_value>> handed_over = {};
};

/* For each distance, the register that holds a result's value of that long ago
   when the loop is entered.  */
using history = std::map<int, rtx>;

struct body_op
{
  bool
  is_branch () const
  {
    return blocks[0].target.has_value ();
  }
  bool
  leaves_loop () const
  {
    return blocks.back ().exit;
  }
  /* The insn by which it is timed.  */
  rtx_insn *
  lead () const
  {
    return blocks[0].insns.back ().insn;
  }
  std::vector<const body_insn *> insns () const;
  effects does () const;

  /* In an order that all their jumps follow, with the side paths last.  */
  std::vector<body_block> blocks;
  /* It may leave some of a result as it was, so it works on a copy of the old
     value.  */
  bool in_place = false;
  /* For a branch, the registers that are live at its start.  */
  reg_set live = {};
  /* The registers whose values are needed.  */
  std::map<unsigned, history> results = {};
  /* The source of each register that it reads and the loop sets.  */
  std::map<unsigned, body_value> inputs = {};
  /* Or, if that value never changes, the register in which it is made before
     the loop.  */
  std::map<unsigned, rtx> constants = {};
};

/* A store and a later load that are reordered only under a run-time test.  */
struct checked_pair
{
  linear_access store, load;
  dependence order;
};

/* A longer constant trip count is treated as unknown, so that nothing wraps.
 */
constexpr uint64_t max_constant_trips = 1 << 12;

struct loop_body
{
  /* Set the refusal, and return false.  */
  bool
  refuse (const char *reason)
  {
    refusal = reason;
    return false;
  }

  /* Why the loop cannot be rewritten, or null.  */
  const char *refusal = nullptr;

  std::vector<basic_block> blocks;
  std::vector<edge> exits;
  /* In terms of the registers on entry.  */
  std::optional<evolution> values;
  /* The exit that tests a count, if any does.  It has no operation, since a
     test before the loop stands for it.  */
  edge counted = nullptr;
  counted_exit count = {};
  std::optional<uint64_t> trips;
  /* The last iteration must be left to the original loop, since the insns
     after that exit change something that is needed outside.  */
  bool keeps_last = false;
  /* It runs only what is too short for a rewritten copy of it.  */
  bool is_remainder = false;

  /* The insns that make the operations' constants.  */
  std::vector<body_insn> hoisted;
  std::vector<body_op> ops;
  dependence_graph graph;
  std::vector<address_stream> streams;
  std::vector<checked_pair> checked;
  /* The registers that are needed after the last iteration: those that
     operations compute, and those that have a formula.  */
  std::map<unsigned, body_value> computed;
  std::map<unsigned, linear_value> derived;
  /* Registers that the operations only read, and others that live through.  */
  register_counts invariants = {};
  register_counts bystanders = {};

  /* The insns of the loop, and of one copy of its operations.  */
  int original_size = 0, size = 0;
  /* How many insns of an iteration no longer run, and how many run in the arms
     of its branches.  */
  double dropped = 0, in_arms = 0;
};

/* Analyse the innermost LOOP.  Unless COUNTS, every exit keeps its test. WHOLE
   gives the function's evolution.  */
loop_body analyse_body (const loop_scope &loops, class loop *loop, bool counts,
                        const std::function<evolution &()> &whole);

/* The first step of that, which fills in the blocks, the exits and operations
   for all insns; and the last, which makes the graph.  */
bool find_operations (const loop_scope &loops, class loop *loop, bool counts,
                      loop_body &body);
void find_dependences (const loop_scope &loops, class loop *loop,
                       evolution &whole, loop_body &body);

/* The one MEM in *PATTERN, or null if there is none or several.  */
rtx *only_mem (rtx *pattern);

} // namespace tailor
