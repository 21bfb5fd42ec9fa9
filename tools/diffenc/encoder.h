/* Choosing modes, and placing repairs.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DIFFENC_ENCODER_H
#define TAILOR_DIFFENC_ENCODER_H

#include "flow.h"
#include "stream.h"

namespace tailor::diffenc
{

/* How one instruction is to be encoded.  */
struct insn_plan
{
  field_mode mode;
  /* The registers that have one code in every mode that can reach it.  */
  uint32_t fixed;
  /* Whether it may run into another function, so must leave the direct mode
     behind.  */
  bool leaves;
};

using program_plan = std::vector<insn_plan>;

/* The fields and repairs of the code of FLOW under PLAN, with no checksums. */
stream place_repairs (const program_flow &flow, const code_book &book,
                      const program_plan &plan);

/* The plan of fewest repairs run, for the machine of BOOK.  Each function
   takes a mode, and if BY_LOOP, an innermost loop may take another.  */
program_plan choose_modes (const program_flow &flow, const code_book &book,
                           bool by_loop);

/* The whole stream.  */
stream encode (const program_flow &flow, const code_book &book, bool by_loop);

}

#endif
