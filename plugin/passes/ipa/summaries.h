/* GCC's summaries of functions, and the headers that theirs needs first.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

#include "builtins.h"
#include "alloc-pool.h"
#include "symbol-summary.h"
#include "value-range.h"
#include "tree-vrp.h"
#include "ipa-prop.h"
#include "ipa-fnsummary.h"
