/* Finding statements in SSA form.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_TREES_STATEMENTS_H
#define TAILOR_TREES_STATEMENTS_H

#include "tailor/gcc.h"

namespace tailor
{

/* The two-way test that ends BB, or null.  */
gcond *test_of (basic_block bb);

/* The statements of LOOP and its inner loops, without debug statements.  */
std::vector<gimple *> statements_of (const class loop *loop);

} // namespace tailor

#endif
