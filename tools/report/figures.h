/* Numbers as the tables show them.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_FIGURES_H
#define TAILOR_REPORT_FIGURES_H

#include <cstdio>
#include <string>

namespace tailor::report
{

inline std::string
figure (double value, int decimals = 0)
{
  char text[64];
  snprintf (text, sizeof text, "%.*f", decimals, value);
  return text;
}

inline std::string
percent (double part, double whole)
{
  return figure (100 * part / whole, 1) + "%";
}

} // namespace tailor::report

#endif
