/* Loops that are known to be short.

   At -O2 GCC unrolls a loop completely only if the code shrinks, and turns a
   loop that moves at most three bytes into a call of memmove.  This runs just
   before both.  It asks GCC's own unroller, as "#pragma GCC unroll" would, for
   each inner loop of a nest that has a small constant count and pays; and it
   keeps a short move as a loop.  No statement changes here, so no result can.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/cost/prices.h"
#include "tailor/report/remarks.h"
#include "tailor/trees/statements.h"

#include "tree-chrec.h"
#include "tree-inline.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop.h"
#include "tree-ssa-loop-niter.h"

namespace tailor
{

namespace
{

/* The trips of a loop that is unrolled, and the insns that this may add.  */
constexpr int max_trips = 16, max_growth = 400;
/* How often a call must enter such a loop.  Code that runs once is fetched
   from memory, and is quicker as a loop.  */
constexpr double least_entries = 2;
/* The trips of a move that is quicker as a loop than as a call.  */
constexpr int max_move_trips = 8;

struct loop_contents
{
  int size = 0;
  /* Statements that only step or scale an induction variable.  */
  int counting = 0;
  int stores = 0;
  bool calls = false, computes = false;
};

loop_contents
contents_of (class loop *loop)
{
  loop_contents found;
  for (gimple *statement : statements_of (loop))
    {
      int size = estimate_num_insns (statement, &eni_size_weights);
      tree result = gimple_get_lhs (statement);
      affine_iv steps;
      if (is_gimple_call (statement) || is_a<gasm *> (statement))
        found.calls = true;
      else if (result && TREE_CODE (result) == SSA_NAME
               && !gimple_vuse (statement)
               && simple_iv (loop, loop, result, &steps, false))
        found.counting += size;
      else
        {
          found.size += size;
          found.stores += gimple_store_p (statement);
          found.computes |= result && size && !gimple_vuse (statement);
        }
    }
  return found;
}

place
place_of (class loop *loop)
{
  return gimple_location (gsi_stmt (gsi_last_bb (single_exit (loop)->src)));
}

void
unroll_completely (class loop *loop, const loop_contents &body, int trips)
{
  /* The test goes, and so does the stepping.  */
  constexpr int test_size = 2, cycles_a_trip = 2;
  int growth = trips * (body.size - test_size) - body.size - body.counting;
  double entries = frequency (loop_preheader_edge (loop));
  double gain = entries * (cycles_a_trip * trips + tuned ().misprediction);
  if (growth > 0 && growth <= max_growth && entries >= least_entries
      && pays (gain, growth, loop->header)
      && approve (place_of (loop), gain, "unrolls all %d trips of a loop",
                  trips))
    loop->unroll = trips;
}

void
keep_as_loop (class loop *loop, int trips)
{
  /* GCC makes a call only of a loop whose count it knows.  It works that out
     afresh for later passes.  */
  if (flag_tree_loop_distribute_patterns
      && approve (place_of (loop),
                  tuned ().library.short_move
                      * frequency (loop_preheader_edge (loop)),
                  "keeps a move of at most %d elements as a loop", trips))
    loop->nb_iterations = chrec_dont_know;
}

void
consider (class loop *loop, bool moves)
{
  HOST_WIDE_INT latches = max_loop_iterations_int (loop);
  if (latches < 1 || latches >= max_trips || loop->unroll
      || !optimize_loop_for_speed_p (loop) || !single_exit (loop))
    return;
  loop_contents body = contents_of (loop);
  int trips = int (latches) + 1;
  bool is_exact = tree_fits_uhwi_p (number_of_latch_executions (loop));
  /* GCC moves a block of constant size well, by words.  */
  bool is_move = body.stores == 1 && !body.computes && loop->num_nodes <= 2;
  if (body.calls)
    return;
  if (!moves && is_exact && !is_move)
    unroll_completely (loop, body, trips);
  else if (moves && !is_exact && is_move && trips <= max_move_trips)
    keep_as_loop (loop, trips);
}

void
consider_all (bool moves)
{
  if (flag_unroll_loops || !OPTION_SET_P (flag_unroll_loops))
    for (class loop *loop : loops_list (cfun, LI_ONLY_INNERMOST))
      consider (loop, moves);
}

} // namespace

void
unroll_short_loops ()
{
  consider_all (false);
}

void
keep_short_moves ()
{
  consider_all (true);
}

} // namespace tailor
