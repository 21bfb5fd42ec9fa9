/* tailor-report: sums up the reports of a build.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/command.h"
#include "output.h"

#include <charconv>
#include <cstdio>
#include <cstring>
#include <getopt.h>

namespace tailor::report
{

namespace
{

const char usage[] = R"(Usage: tailor-report [OPTION...] DIR
Sums up the reports that -fplugin-arg-tailor-report=DIR wrote.

      --run FILE    rank by the cycles in a run that tailor-meter -o saved
      --stock FILE  set beside that a run of the program built without tailor
      --studies     add MaxLive, alias precision and the sizes of bundles
      --html FILE   write a page, with each function's source and drawings
  -n, --top N       list N functions, lines, missed chances and nests (5)
  -h, --help        print this
  -V, --version     print the version

The exit status is 1 if a report is damaged; the others are still shown.
)";

struct options
{
  std::string folder;
  std::optional<std::string> page, run, stock;
  bool studies = false;
  size_t top = 5;
};

[[noreturn]] void
misused (const char *complaint)
{
  fprintf (stderr, "tailor-report: %stry --help\n", complaint);
  std::exit (2);
}

options
parse_options (int argc, char **argv)
{
  static const option names[] = { { "html", required_argument, nullptr, 'H' },
                                  { "run", required_argument, nullptr, 'R' },
                                  { "stock", required_argument, nullptr, 'S' },
                                  { "studies", no_argument, nullptr, 'T' },
                                  { "top", required_argument, nullptr, 'n' },
                                  { "help", no_argument, nullptr, 'h' },
                                  { "version", no_argument, nullptr, 'V' },
                                  {} };
  options result;
  for (int c; (c = getopt_long (argc, argv, "n:hV", names, nullptr)) != -1;)
    if (c == 'H')
      result.page = optarg;
    else if (c == 'R')
      result.run = optarg;
    else if (c == 'S')
      result.stock = optarg;
    else if (c == 'T')
      result.studies = true;
    else if (c == 'n')
      {
        const char *end = optarg + strlen (optarg);
        auto [stop, error] = std::from_chars (optarg, end, result.top);
        if (error != std::errc () || stop != end)
          misused ("--top needs a number; ");
      }
    else if (c == '?')
      misused ("");
    else
      answer_and_exit (c == 'h' ? usage
                                : "tailor-report " TAILOR_VERSION "\n");
  if (argc != optind + 1)
    misused ("name one folder of reports; ");
  if (result.stock && !result.run)
    misused ("--stock needs --run; ");
  result.folder = argv[optind];
  return result;
}

int
run (const options &given)
{
  build b = read_build (given.folder);
  for (const std::string &line : b.damaged)
    fprintf (stderr, "tailor-report: skipped %s\n", printable (line).c_str ());
  for (const std::string &file : b.stale)
    fprintf (stderr, "tailor-report: %s has changed since it was compiled\n",
             printable (file).c_str ());
  if (given.run)
    add_run (b, *given.run);
  if (given.stock)
    if (b.stock_run.emplace (read_profile (*given.stock)).core != b.run->core)
      throw std::runtime_error ("the two runs are on different cores");
  for (const auto &path : { given.run, given.stock })
    if (path)
      b.inputs.push_back (*path);
  summary s = summarise (b, given.top, given.studies);
  if (given.page)
    write_page (b, s, *given.page);
  else
    print_summary (s);
  return b.damaged.empty () ? 0 : 1;
}

} // namespace

} // namespace tailor::report

int
main (int argc, char **argv)
{
  using namespace tailor::report;
  return tailor::run_command (
      "tailor-report", 1, [=] { return run (parse_options (argc, argv)); });
}
