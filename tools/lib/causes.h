/* Gives each cycle of a run a function and a cause.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_CAUSES_H
#define TAILOR_LIB_CAUSES_H

#include "profile.h"

namespace tailor
{

/* The cycles of each of RECORDS, which are one function's, in order.  */
std::vector<cycle_counts>
cycles_by_insn (const std::vector<insn_record> &records, abi convention);

/* Attribute the RECORDS of a run of PROGRAM and its LIBRARIES to functions and
 * causes.  */
profile make_profile (const executable &program,
                      const std::vector<std::string> &libraries,
                      const std::vector<insn_record> &records);

}

#endif
