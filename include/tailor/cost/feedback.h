/* What a run under the meter showed, from the file that "feedback=" names.  It
   only ever changes prices, so a stale file costs speed and nothing else.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* Read PATH, and diagnose a bad one.  */
void read_feedback (const std::string &path);
bool has_feedback ();

/* The share of the branches on the line of WHERE that were mispredicted.  */
std::optional<double> measured_misprediction (location_t where);

/* The function that the indirect calls on that line nearly always reached, or
   null.  */
const char *usual_target (location_t where);

struct measured_function
{
  /* Its share of the cycles for one of its bytes; and the share of the
     program's code that is at least as busy.  */
  double density, rank;
};

/* What is known of FUNCTION, together with its clones.  */
std::optional<measured_function> measured (tree function);

} // namespace tailor
