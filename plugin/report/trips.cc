/* Correcting GCC's guesses, for remarks alone.

   GCC takes no loop to run more than about 100 times, even if its count is a
   constant, and multiplies its guesses however deep a nest is.  Its counts
   are left as they are: if they said that a loop which clears a table is all
   that runs, the allocator would neglect the other loops.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/frequency.h"

namespace tailor
{

namespace
{

/* Guesses alone make no code run more often than this for each call.  */
constexpr double most_guessed_runs = 1000;
/* Code from a loop's lines that runs less than this for each entry has been
   moved out of it, or is what unrolling left over.  */
constexpr double least_runs_inside = 4;

bool
has_profile ()
{
  return profile_status_for_fn (cfun) == PROFILE_READ;
}

std::optional<counted_loop>
count_of (class loop *loop)
{
  HOST_WIDE_INT repeats = get_max_loop_iterations_int (loop);
  if (repeats < 0 || repeats != get_estimated_loop_iterations_int (loop))
    return std::nullopt;
  double entries = entries_of (loop), runs = frequency (loop->header);
  if (entries <= 0 || runs <= 0)
    return std::nullopt;
  return counted_loop{ entries, runs / entries, double (repeats) + 1 };
}

} // namespace

void
note_counted_loops ()
{
  if (!current_loops || has_profile ())
    return;
  context ().counted.clear ();
  std::map<const class loop *, std::optional<counted_loop>> counts;
  for (class loop *loop : loops_list (cfun, 0))
    if (loop->header)
      counts[loop] = count_of (loop);
  basic_block bb;
  FOR_EACH_BB_FN (bb, cfun)
    {
      counted_code code = { frequency (bb), {} };
      for (class loop *loop = bb->loop_father; loop && loop_outer (loop);
           loop = loop_outer (loop))
        if (const auto &count = counts[loop])
          code.loops.push_back (*count);
      if (code.loops.empty ())
        continue;
      auto note = [&] (location_t location) {
        counted_code &known = context ().counted[location];
        if (known.runs < code.runs)
          known = code;
      };
      rtx_insn *insn;
      if (bb->flags & BB_RTL)
        FOR_BB_INSNS (bb, insn)
          {
            if (NONDEBUG_INSN_P (insn) && INSN_HAS_LOCATION (insn))
              note (INSN_LOCATION (insn));
          }
      else
        for (auto at = gsi_start_nondebug_bb (bb); !gsi_end_p (at);
             gsi_next_nondebug (&at))
          if (gimple_has_location (gsi_stmt (at)))
            note (gimple_location (gsi_stmt (at)));
    }
}

double
place::correction () const
{
  if (!cfun || !cfun->cfg || has_profile ())
    return 1;
  auto found = context ().counted.find (m_location);
  counted_code code
      = found == context ().counted.end () ? counted_code{} : found->second;
  double runs = m_runs.value_or (code.runs), guessed = runs, factor = 1;
  for (const counted_loop &loop : code.loops)
    if (runs >= loop.entries * std::min (least_runs_inside, loop.trips / 2))
      {
        guessed /= loop.guess;
        factor *= loop.trips / loop.guess;
      }
  return factor / std::max (guessed / most_guessed_runs, 1.0);
}

} // namespace tailor
