/* The tables that sum up a build, for the terminal and the page alike.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_SUMMARY_H
#define TAILOR_REPORT_SUMMARY_H

#include "build.h"

namespace tailor::report
{

struct row
{
  /* Figures, and then what they are of.  */
  std::vector<std::string> cells;
  /* The index of the function that it is about, or -1.  */
  int function = -1;
  std::string advice = {};
};

struct table
{
  std::vector<std::string> headings;
  std::vector<row> rows = {};
  /* How many rows were left out.  */
  size_t more = 0;
};

struct summary
{
  std::string headline;
  std::vector<table> tables;
  /* The cycles that each function gains, as the headline counts them.  */
  std::vector<double> gains;
};

/* Sum up B, listing at most TOP functions, missed chances and nests.  */
summary summarise (const build &b, size_t top);

} // namespace tailor::report

#endif
