/* How the cycles of each function differ between two runs.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_CHANGES_H
#define TAILOR_LIB_CHANGES_H

#include "profile.h"

namespace tailor
{

struct function_change
{
  std::string name;
  cycle_counts before, after;

  /* By how many cycles it changed, either way.  */
  int64_t size () const;

  /* The key of the cause that changed most.  */
  std::string main_cause () const;
};

/* The function that SYMBOL is, or is a clone or a part of.  Their names go on
   after a dot.  */
std::string origin_of (const std::string &symbol);

/* The functions of either run, the most changed first.  Clones and parts count
   with their origin.  */
std::vector<function_change> function_changes (const profile &before,
                                               const profile &after);

}

#endif
