/* How the cycles of each function differ between two runs.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "changes.h"

#include <algorithm>

namespace tailor
{

int64_t
function_change::size () const
{
  return std::abs (int64_t (after.cycles () - before.cycles ()));
}

std::string
function_change::main_cause () const
{
  auto change = [this] (size_t i) {
    return std::abs (int64_t (after.by_cause[i] - before.by_cause[i]));
  };
  size_t best = 0;
  for (size_t i = 1; i < cause_count; i++)
    if (change (i) > change (best))
      best = i;
  return cause_names[best].key;
}

std::string
origin_of (const std::string &symbol)
{
  return symbol.substr (0, symbol.find ('.', 1));
}

std::vector<function_change>
function_changes (const profile &before, const profile &after)
{
  std::map<std::string, function_change> by_name;
  auto entry = [&] (const profile &run,
                    const function_profile &function) -> function_change & {
    bool is_unknown = function.where.size == 0;
    return by_name[is_unknown ? function_title (run, function)
                              : origin_of (function.where.name)];
  };
  for (const function_profile &function : before.functions)
    entry (before, function).before += function.counts;
  for (const function_profile &function : after.functions)
    entry (after, function).after += function.counts;

  std::vector<function_change> changes;
  changes.reserve (by_name.size ());
  for (const auto &[name, change] : by_name)
    changes.push_back ({ name, change.before, change.after });
  std::stable_sort (
      changes.begin (), changes.end (),
      [] (const auto &a, const auto &b) { return a.size () > b.size (); });
  return changes;
}

}
