/* The tables that sum up a build, for the terminal and the page alike.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_SUMMARY_H
#define TAILOR_REPORT_SUMMARY_H

#include "table.h"

namespace tailor::report
{

struct summary
{
  std::string headline;
  std::vector<table> tables;
  /* How many rows of a ranking are shown at first.  */
  size_t top;
  /* The cycles that each function is estimated to gain.  */
  std::vector<double> gains;
};

/* The tables of the SSP paper, over every level of every loop nest in B.  */
table max_live_by_depth (const build &b);
table max_live_by_level (const build &b);
table share_that_fits (const build &b);

/* The tables of the other studies.  */
table hungriest_nests (const build &b);
table interleaved_nests (const build &b);
table alias_precision (const build &b);
table bundle_sizes (const build &b);
table difference_costs (const build &b);

/* The tables of B's runs.  */
table cycles_by_cause (const build &b);
table cycles_by_function (const build &b);
table cycles_by_line (const build &b);

/* The chief causes of CYCLES, with their shares.  */
std::string chief_causes (const cycle_counts &cycles);

/* Sum up B, showing TOP rows of each ranking, and the STUDIES or not.  */
summary summarise (const build &b, size_t top, bool studies);

} // namespace tailor::report

#endif
