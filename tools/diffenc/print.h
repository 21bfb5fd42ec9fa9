/* What tailor-diffenc prints about a stream.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DIFFENC_PRINT_H
#define TAILOR_DIFFENC_PRINT_H

#include "stream.h"

namespace tailor::diffenc
{

/* Print the fields, out-of-range differences, repairs and bits of each
   function, with a tab between columns.  With modes, print its fields, mode
   and repairs.  */
void print_counts (const program_code &code, const stream &s);

/* Print the disassembly of FUNCTION, with its field codes and repairs.  */
void print_listing (const program_code &code, const stream &s,
                    const std::string &function);

}

#endif
