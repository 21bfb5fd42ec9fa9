/* A loop nest whose outer iterations can run in step, a group at a time.  Each
   iteration of a group is a lane.  The last lane is the original code, with
   its registers and its branches; each other lane has its own copies of just
   the insns that its results need.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/loops/loop-memory.h"
#include "tailor/analysis/loops/trip-count.h"
#include "tailor/cost/resources.h"
#include "tailor/rtl/guarded-path.h"

namespace tailor
{

constexpr int max_lanes = 6;

/* The bytes from BASE + LOW up to BASE + HIGH hold all that some accesses
   touch in the first lane.  The next lane's are STRIDE further on.  */
struct lane_region
{
  polynomial base, stride;
  /* How far the accesses move in an iteration of each inner loop.  */
  std::vector<std::pair<class loop *, polynomial>> steps;
  /* Those bounds in the first inner iteration.  */
  int64_t low, high;
};

/* The tests before each group that keep the lanes' accesses apart.  */
class lane_checks
{
public:
  enum class method
  {
    /* The two regions of the whole group do not meet.  */
    apart,
    /* Both fit in the space between one lane and the next.  */
    rows,
    /* All lanes fit in the space between one inner iteration and the next.  */
    columns
  };

  /* Require that A in one lane misses B in any other, and return how that is
     tested.  If it cannot be, the object is spoilt.  VALUES has the outer loop
     as its root.  */
  std::optional<method> separate (const loop_scope &loops, evolution &values,
                                  const loop_access &a, const loop_access &b);

  int
  size () const
  {
    return int (m_pairs.size ());
  }

  /* About how many insns they take.  */
  int insns () const;
  void emit (guarded_path &path, evolution &values, int lanes) const;

private:
  std::optional<size_t> region_of (evolution &values,
                                   const loop_access &access);
  bool count (const loop_scope &loops, evolution &values, size_t region);

  std::vector<lane_region> m_regions;
  std::map<std::pair<size_t, size_t>, method> m_pairs;
  /* By the number of each inner loop whose extent a test needs.  */
  std::map<int, counted_exit> m_counts;
};

struct lane_nest
{
  /* Set the refusal, and return false.  */
  bool
  refuse (const char *reason)
  {
    refusal = reason;
    return false;
  }

  /* Whether lanes other than the last have a copy of INSN.  */
  bool
  is_copied (rtx_insn *insn) const
  {
    return copied.count (insn);
  }

  /* The registers that a copy of INSN reads from its own lane.  */
  reg_set own_reads (rtx_insn *insn) const;

  const char *refusal = nullptr;
  std::vector<basic_block> blocks;
  edge exit = nullptr;
  /* In terms of the registers at the start of a group.  */
  std::optional<evolution> values;
  counted_exit count = {};
  std::optional<uint64_t> trips;
  /* The dependences allow no more.  */
  int most_lanes = max_lanes;
  lane_checks checks;

  /* The step of each induction variable of the outer loop.  */
  std::map<unsigned, polynomial> steps;
  /* The registers whose values differ between the lanes, and those of them of
     which each lane needs its own.  */
  reg_set varying, own;
  /* A running total, which the lanes update in turn.  */
  reg_set totals;
  insn_set copied;
  /* For an insn whose access is a constant distance from that of the lane
     before, the distance.  Its copies use the last lane's address.  */
  std::map<rtx_insn *, int64_t, by_uid> offsets;
};

/* Analyse LOOP, which holds others.  WHOLE is the function's evolution.  */
lane_nest analyse_lanes (const loop_scope &loops, class loop *loop,
                         evolution &whole);

struct nest_plan
{
  int lanes = 0;
  /* Of the innermost loop that takes longest.  */
  rtx_insn *test = nullptr;
  double pass_cycles = 0;
  register_counts max_live = {};
  /* Insns added.  */
  int growth = 0;
  /* Cycles saved in a call of the function.  */
  double gain = 0;
};

/* The best plan for NEST, which is that of LOOP; or why there is none.  */
std::variant<nest_plan, const char *> plan_lanes (const loop_scope &loops,
                                                  class loop *loop,
                                                  evolution &whole,
                                                  const lane_nest &nest);

} // namespace tailor
