/* The summary as text.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "output.h"

#include <cstdio>

namespace tailor::report
{

namespace
{

constexpr int figure_width = 9;

/* Print CELLS, the figures in columns of WIDTH.  */
void
print_cells (const std::vector<std::string> &cells, int width)
{
  for (size_t i = 0; i + 1 < cells.size (); ++i)
    printf ("%*s ", width, cells[i].c_str ());
  printf (" %s\n", printable (cells.back ()).c_str ());
}

void
print_table (table t, size_t top)
{
  if (t.ranked > top)
    {
      t.rows.resize (top);
      t.headings.back () += " (" + std::to_string (top) + " of "
                            + std::to_string (t.ranked) + ")";
    }
  int width = figure_width;
  for (const row &r : t.rows)
    for (size_t i = 0; i + 1 < r.cells.size (); ++i)
      width = std::max (width, int (r.cells[i].size ()));
  putchar ('\n');
  print_cells (t.headings, width);
  for (const row &r : t.rows)
    {
      print_cells (r.cells, width);
      if (!r.advice.empty ())
        printf ("%*s   Try: %s\n", (width + 1) * int (r.cells.size () - 1), "",
                r.advice.c_str ());
    }
}

} // namespace

std::string
printable (std::string text)
{
  std::replace_if (
      text.begin (), text.end (),
      [] (unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return text;
}

void
print_summary (const summary &s)
{
  puts (s.headline.c_str ());
  for (const table &t : s.tables)
    print_table (t, s.top);
}

} // namespace tailor::report
