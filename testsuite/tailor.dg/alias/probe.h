/* The run-time library, kept free of probes of its own.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma GCC push_options
#pragma GCC optimize("O0")
#include "../../../runtime/alias-probe.c"
#pragma GCC pop_options
