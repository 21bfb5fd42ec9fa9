/* The text that a unit may gain under "grow=", in instructions.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

void limit_growth (long percent);
/* The limit, if there is one.  */
std::optional<long> growth_limit ();

/* Whether it is too low for changes whose size only GCC will know.  */
inline bool
is_thrifty ()
{
  constexpr long ample = 10;
  return growth_limit ().value_or (ample) < ample;
}

/* Set the budget from the size of the unit, if that is not done yet.  */
void open_budget ();

/* Whether any of it is left.  */
bool has_budget ();
/* Take GROWTH from it, if there is so much.  */
bool reserve_growth (int growth);

/* While it lives a stage runs.  At its end, what the current function has
   really gained or lost takes the place of what was reserved.  */
class budget_scope
{
public:
  budget_scope ();
  ~budget_scope ();
  DISABLE_COPY_AND_ASSIGN (budget_scope);

private:
  double m_left, m_size;
};

} // namespace tailor
