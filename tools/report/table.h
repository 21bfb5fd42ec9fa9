/* A table of the summary, and the words and numbers in it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_TABLE_H
#define TAILOR_REPORT_TABLE_H

#include "build.h"

#include <cstdio>

namespace tailor::report
{

struct row
{
  /* Figures, and then what they are of.  */
  std::vector<std::string> cells;
  /* The index of the function that it is about, or -1.  */
  int function = -1;
  std::string advice = {};
  /* The line that it is about, if not the function's first.  */
  std::optional<place> subject = {};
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
  /* If the rows are the best of a ranking, how many that had.  */
  size_t ranked = 0;
  std::optional<plot> drawing = {};
};

using ranking = std::vector<std::pair<double, row>>;

/* A table of the rows of ALL, from the greatest number down.  */
inline table
ranked (std::vector<std::string> headings, ranking all)
{
  std::stable_sort (all.begin (), all.end (),
                    [] (auto &a, auto &b) { return a.first > b.first; });
  table result = { std::move (headings), {}, all.size () };
  for (auto &[number, r] : all)
    result.rows.push_back (std::move (r));
  return result;
}

inline std::string
short_name (const place &where)
{
  return std::filesystem::path (where.file).filename ().string () + ":"
         + std::to_string (where.line);
}

inline std::string
title (const function &f)
{
  return f.name + " (" + short_name (f.where) + ")";
}

/* Where F is among B's functions.  */
inline int
index_of (const function &f, const build &b)
{
  return int (&f - b.functions.data ());
}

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
