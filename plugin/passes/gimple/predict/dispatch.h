/* Guesses for the loop of an interpreter or a state machine.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

/* A switch with more arms than this is large.  */
constexpr unsigned most_small_arms = 16;

/* The blocks that end in a large switch which a loop goes through.  Loops must
   be known.  */
std::vector<basic_block> find_dispatches ();

/* Revise the probabilities in the loop of DISPATCH.  Dominators must be known.
 */
void weigh_dispatch (basic_block dispatch);

} // namespace tailor
