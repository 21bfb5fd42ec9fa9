/* tailor-meter: measures a program in modelled cycles.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/command.h"
#include "../lib/files.h"
#include "feedback.h"
#include "options.h"
#include "print.h"

#include <elf.h>
#include <stdexcept>

namespace tailor::meter
{
namespace
{

/* As for env and timeout, a status that programs seldom use.  */
constexpr int failure_status = 125;

int
measure (const options &given)
{
  const executable program (given.operands.front (), processors::all_metered);
  run_setting setting = given.setting;
  setting.arguments.assign (given.operands.begin () + 1,
                            given.operands.end ());
  if (given.json)
    {
      /* Any of the program's arguments may name a file that it reads.  */
      std::vector<std::string> inputs = given.operands;
      inputs.push_back (given.input);
      check_outputs ({ *given.json }, inputs);
    }
  run_result result = run_program (program, setting);
  if (!given.quiet)
    print_summary (stderr, result.run, given.top);
  if (given.json)
    {
      check_outputs ({ *given.json }, result.run.files);
      write_profile (result.run, *given.json);
    }
  return result.exit_status;
}

/* Run the first two operands alike, with the rest as their arguments.  */
int
compare_programs (const options &given)
{
  const executable before (given.operands[0], processors::all_metered),
      after (given.operands[1], processors::all_metered);
  run_setting setting = given.setting;
  setting.arguments.assign (given.operands.begin () + 2,
                            given.operands.end ());
  setting.input = setting.input.value_or ("");
  setting.keeps_output = true;
  run_result first = run_program (before, setting);
  run_result second = run_program (after, setting);
  print_comparison (stdout, first.run, second.run, given.top);

  const char *difference = first.exit_status != second.exit_status
                               ? "exit statuses"
                           : first.output != second.output ? "outputs"
                                                           : nullptr;
  if (difference)
    std::fprintf (stderr, "tailor-meter: the two programs' %s differ\n",
                  difference);
  else
    std::printf ("\nBoth print the same %zu bytes, and exit with status %d.\n",
                 first.output.size (), first.exit_status);
  return difference ? 1 : 0;
}

/* Read the saved run PATH, and repeat its notes.  */
profile
recall (const std::string &path)
{
  profile run = read_profile (path);
  print_notes (stderr, run, "tailor-meter: " + path + ": ");
  return run;
}

/* Write feedback for the compiler, or an order for the linker.  */
void
advise (const options &given)
{
  const bool orders = given.command == "order";
  const std::string output = given.json.value_or ("/dev/stdout");
  check_outputs ({ output }, given.operands);
  std::vector<profile> runs;
  for (size_t i = 0; i + orders < given.operands.size (); i++)
    check_outputs ({ output },
                   runs.emplace_back (recall (given.operands[i])).files);
  write_files ({ { output, orders ? make_order (runs[0], given.operands[1],
                                                given.is_list)
                                  : make_feedback (runs) } });
}

bool
is_executable (const std::string &path)
{
  /* A pipe can be read only once, and is taken for a saved run.  */
  return std::filesystem::is_regular_file (path)
         && read_file (path).rfind (ELFMAG, 0) == 0;
}

int
dispatch (const options &given)
{
  const std::vector<std::string> &operands = given.operands;
  if (given.command == "run" && !operands.empty ())
    return measure (given);
  if (given.command == "compare" && operands.size () >= 2
      && is_executable (operands[0]))
    return compare_programs (given);
  if (!given.run_option.empty () && given.command != "run")
    throw std::runtime_error (
        given.run_option
        + " applies to running a program, not to a saved run");
  if (given.command == "show" && operands.size () == 1)
    print_summary (stdout, recall (operands[0]), given.top);
  else if (given.command == "compare" && operands.size () == 2)
    {
      const profile before = recall (operands[0]);
      print_comparison (stdout, before, recall (operands[1]), given.top);
    }
  else if (given.command == "annotate" && operands.size () >= 2)
    {
      profile run = read_profile (operands[0]);
      for (size_t i = 1; i < operands.size (); i++)
        print_annotated (stdout, run, operands[i], given.all);
    }
  else if ((given.command == "feedback" && !operands.empty ())
           || (given.command == "order" && operands.size () == 2))
    advise (given);
  else
    throw std::runtime_error ("wrong number of operands for " + given.command
                              + "; try --help");
  return 0;
}

}
}

int
main (int argc, char **argv)
{
  using namespace tailor::meter;
  return tailor::run_command ("tailor-meter", failure_status, [=] {
    return dispatch (parse_options (argc, argv));
  });
}
