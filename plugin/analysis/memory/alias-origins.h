/* Where the pointer in an address comes from.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/memory/references.h"

namespace tailor
{

/* The innermost field that MEM is in, or null.  */
tree field_of (rtx mem);

/* For each of REFERENCES, numbers that stand for the places that its pointer
   may come from; none if that is not known.  This is only a guess.  */
std::vector<std::set<int>>
address_origins (const std::vector<memory_reference> &references);

} // namespace tailor
