/* tailor-report: sums up the reports of a build.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"

#include <cstdio>

int
main (int argc, char **argv)
{
  using namespace tailor::report;
  std::vector<std::string> words (argv + 1, argv + argc);
  bool wants_help = words == std::vector<std::string>{ "--help" };
  bool wants_page = words.size () == 3 && words[1] == "--html";
  if (wants_help || (words.size () != 1 && !wants_page))
    {
      fputs (
          "Usage: tailor-report DIR [--html FILE]\n"
          "Sums up the reports that -fplugin-arg-tailor-report=DIR wrote.\n",
          wants_help ? stdout : stderr);
      return wants_help ? 0 : 2;
    }
  try
    {
      build b = read_build (words[0]);
      for (const std::string &line : b.damaged)
        fprintf (stderr, "tailor-report: skipped %s\n", line.c_str ());
      if (wants_page)
        write_page (b, words[2]);
      else
        print_summary (b);
      return b.damaged.empty () ? 0 : 1;
    }
  catch (const std::exception &failure)
    {
      fprintf (stderr, "tailor-report: %s\n", failure.what ());
      return 1;
    }
}
