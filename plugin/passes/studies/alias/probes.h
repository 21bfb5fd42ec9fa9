/* Instrumenting a function for runtime/alias-probe.c, which checks the alias
   oracle's answers as the program runs.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/analysis/memory/alias-oracle.h"

namespace tailor
{

/* The limit of the run-time library.  */
constexpr size_t max_probed_references = 512;

/* How the run-time library knows VERDICT.  */
char probe_code (alias_verdict verdict);

/* Let the function make calls.  This must run before its frame is laid out. */
void reserve_probe_arguments ();

/* Make each of REFERENCES report its address.  ANSWERS has a row for each as
   the second of a pair, of a probe_code for each as the first, or a dash if
   the pair is no query.  */
void insert_probes (const std::vector<memory_reference> &references,
                    const std::string &answers);

} // namespace tailor
