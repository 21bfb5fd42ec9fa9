/* The meter's tables.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_PRINT_H
#define TAILOR_METER_PRINT_H

#include "../lib/profile.h"

#include <cstdio>

namespace tailor::meter
{

/* Print RUN's notes, each after PREFIX.  */
void print_notes (FILE *, const profile &run, const std::string &prefix);

/* Print RUN's cycles by cause, and its TOP costliest functions.  */
void print_summary (FILE *, const profile &run, size_t top);

/* Print the change in each cause, and the TOP functions that changed most.  */
void print_comparison (FILE *, const profile &before, const profile &after,
                       size_t top);

/* Disassemble the functions of RUN called NAME, with each instruction's
   cycles.  Unless ALL, leave out code that never ran.  */
void print_annotated (FILE *, const profile &run, const std::string &name,
                      bool all);

}

#endif
