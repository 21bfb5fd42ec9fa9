/* The entry points of the passes.  Each works on the current function.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_PASSES_PASSES_H
#define TAILOR_PASSES_PASSES_H

#include "tailor/gcc.h"

namespace tailor
{

void unspeculate ();
void limited_combine ();
void expand_blocks ();

void ssp ();
void pipeline ();
void unroll ();

void fill_delay_slots ();

/* The stages of "schedule".  */
void rename_for_schedule ();
void schedule ();

void predict_branches ();

/* The stages of "webs".  */
void limit_carried_values ();
void remake_constants ();
void coalesce_webs ();

/* The stages of "prolog".  */
void split_saved_registers ();
void tailor_prologue ();
void order_prologues ();

/* The stages of "calls".  */
void make_calls_direct ();
void route_far_calls ();
void place_base_restores ();

} // namespace tailor

#endif
