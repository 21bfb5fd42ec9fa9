/* What can be seen of a two-way branch, on trees, that bears on which way it
   goes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_ANALYSIS_BRANCH_FEATURES_H
#define TAILOR_ANALYSIS_BRANCH_FEATURES_H

#include "tailor/gcc.h"

#include "ssa.h"
#include "gimple-iterator.h"

namespace tailor
{

/* Named evidence.  A positive value speaks of the true edge, and a negative
   one of the false edge.  */
using branch_features = std::map<std::string, double>;

/* The features of the branch that ends BB.  Loops, dominators and
   post-dominators must be known.  */
branch_features features_of (basic_block bb);

} // namespace tailor

#endif
