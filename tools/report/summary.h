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

/* Some of a table's figures, for the page to draw.  */
struct plot
{
  /* What the axes count.  */
  std::string across, up;
  /* For integer and for floating-point registers, the points of a line.  */
  std::vector<std::pair<double, double>> integer = {}, floating = {};
};

struct table
{
  std::vector<std::string> headings;
  std::vector<row> rows = {};
  /* How many rows were left out.  */
  size_t more = 0;
  std::optional<plot> drawing = {};
};

struct summary
{
  std::string headline;
  std::vector<table> tables;
  /* The cycles that each function gains, as the headline counts them.  */
  std::vector<double> gains;
};

/* The tables of the SSP paper, over every level of every loop nest in B.  */
table max_live_by_depth (const build &b);
table max_live_by_level (const build &b);
table share_that_fits (const build &b);

/* Sum up B, listing at most TOP functions, missed chances and nests.  */
summary summarise (const build &b, size_t top);

} // namespace tailor::report

#endif
