/* Reads the meter's command line.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "options.h"
#include "../lib/command.h"
#include "../lib/files.h"
#include "numbers.h"

#include <cstring>
#include <getopt.h>

namespace tailor::meter
{

namespace
{

const char usage[]
    = R"(Usage: tailor-meter [run] [OPTION...] PROGRAM [ARGUMENT...]
       tailor-meter show [--top N] RUN.json
       tailor-meter compare [OPTION...] BEFORE AFTER [-- ARGUMENT...]
       tailor-meter compare [--top N] BEFORE.json AFTER.json
       tailor-meter annotate [--all] RUN.json FUNCTION...
       tailor-meter feedback [-o FILE] RUN.json...
       tailor-meter order [-o FILE] [--list] RUN.json MAP
Runs a program under QEMU, and prints its modelled cycles by cause and by
function on standard error.  "compare" runs two builds of a program, or reads
two saved runs, and prints what changed.  "feedback" sums runs up for the
plugin's argument of that name.  "order" writes a linker script that puts the
code which ran together; MAP is from the linker's -Map.

The program:
  -e, --env NAME=VALUE  add to its environment, which starts empty
  -i, --input FILE      give it FILE as its standard input
      --argv0 NAME      give it NAME as its argv[0] (program)
      --root DIR        take its shared libraries from under DIR

The model:
      --core NAME       for MIPS, 24k (the default), vr4300 or r3000; RISC-V
                        has sifive7, and other code has counter
      --icache SIZE[,WAYS[,LINE]]
      --dcache SIZE[,WAYS[,LINE]]
                        change a cache, as in 16K,2,32; a size of 0 is none
      --miss N[,M]      a miss costs N cycles, or M in the data cache
      --placements N    also average over N placements of code and data
      --seed N          draw another set of placements (1)

The output:
  -o, --json FILE       save the run, the feedback or the order
  -l, --list            write the order as a list, for a script to INCLUDE
  -q, --quiet           print no summary and no progress
  -n, --top N           list N functions (15)
  -a, --all             also disassemble code that never ran
  -h, --help            print this
  -V, --version         print the version

The exit status is the program's, or 125 if it could not be measured.
That of "compare" is 1 if the two programs' output or status differs.
)";

/* The code of the long options that have no letter.  */
constexpr int run_option = 256;

const option names[]
    = { { "json", required_argument, nullptr, 'o' },
        { "quiet", no_argument, nullptr, 'q' },
        { "env", required_argument, nullptr, 'e' },
        { "input", required_argument, nullptr, 'i' },
        { "top", required_argument, nullptr, 'n' },
        { "all", no_argument, nullptr, 'a' },
        { "list", no_argument, nullptr, 'l' },
        { "help", no_argument, nullptr, 'h' },
        { "version", no_argument, nullptr, 'V' },
        { "argv0", required_argument, nullptr, run_option },
        { "root", required_argument, nullptr, run_option },
        { "core", required_argument, nullptr, run_option },
        { "icache", required_argument, nullptr, run_option },
        { "dcache", required_argument, nullptr, run_option },
        { "miss", required_argument, nullptr, run_option },
        { "placements", required_argument, nullptr, run_option },
        { "seed", required_argument, nullptr, run_option },
        {} };

uint64_t
parse_number (const std::string &option, const std::string &text)
{
  std::vector<uint64_t> numbers = parse_numbers (text);
  if (numbers.size () != 1)
    throw std::runtime_error (option + " needs a number, not '" + text + "'");
  return numbers[0];
}

/* The core for the program, if any, that GIVEN is to run.  What is wrong with
   the file is said later.  */
std::string
usual_core_name (const options &given)
try
  {
    if (given.operands.empty ()
        || (given.command != "run" && given.command != "compare")
        || !std::filesystem::is_regular_file (given.operands[0]))
      return default_core;
    const executable program (given.operands[0], processors::all_metered);
    return usual_core (program.convention).name;
  }
catch (const std::runtime_error &)
  {
    return default_core;
  }

/* Apply the VALUES of those options, whatever their order was.  */
void
apply_run_options (run_setting &setting,
                   const std::map<std::string, std::string> &values)
{
  model_setting &model = setting.model;
  model.processor = find_core (values.at ("--core"));
  for (const auto &[option, value] : values)
    if (option == "--argv0")
      setting.name = value;
    else if (option == "--root")
      setting.root = value;
    else if (option == "--icache")
      set_cache (model.processor.icache, option, value);
    else if (option == "--dcache")
      set_cache (model.processor.dcache, option, value);
    else if (option == "--miss")
      set_miss_cycles (model.processor, value);
    else if (option == "--seed")
      model.seed = parse_number (option, value);
    else if (option == "--placements")
      {
        uint64_t count = parse_number (option, value);
        if (count == 1 || count > max_placements)
          throw std::runtime_error ("--placements needs 0, or 2 to "
                                    + std::to_string (max_placements));
        model.placements = count;
      }

  constexpr uint64_t max_lines = 1 << 26;
  const core &c = model.processor;
  uint64_t lines
      = c.icache.size / c.icache.line + c.dcache.size / c.dcache.line;
  if (lines * model.placements > max_lines)
    throw std::runtime_error (
        "so many placements of such large caches would take too much memory");
}

}

options
parse_options (int argc, char **argv)
{
  options result;
  for (const char *command :
       { "run", "show", "compare", "annotate", "feedback", "order" })
    if (argc > 1 && std::strcmp (argv[1], command) == 0)
      {
        result.command = command;
        argv[1] = argv[0];
        argc--, argv++;
        break;
      }

  /* Options after the program's name are the program's own.  */
  const bool writes
      = result.command == "feedback" || result.command == "order";
  const char *letters = result.command == "run" ? "+o:qe:i:n:ahV"
                        : writes                ? "o:lhV"
                                                : "qe:i:n:ahV";
  std::map<std::string, std::string> run_options;
  for (int c, index;
       (c = getopt_long (argc, argv, letters, names, &index)) != -1;)
    switch (c)
      {
      case 'o':
        if (result.command != "run" && !writes)
          throw std::runtime_error (
              "only run, feedback and order take --json");
        result.json = optarg;
        break;
      case 'q':
        result.quiet = true;
        result.setting.shows_progress = false;
        break;
      case 'e':
        if (!std::strchr (optarg, '='))
          throw std::runtime_error ("--env needs NAME=VALUE");
        result.setting.environment.emplace_back (optarg);
        break;
      case 'i':
        result.setting.input = read_file (result.input = optarg);
        break;
      case 'n':
        result.top = parse_number ("--top", optarg);
        break;
      case 'l':
        result.is_list = true;
        break;
      case 'a':
        result.all = true;
        break;
      case run_option:
        result.run_option = std::string ("--") + names[index].name;
        run_options[result.run_option] = optarg;
        break;
      case 'h':
        answer_and_exit (usage);
      case 'V':
        answer_and_exit ("tailor-meter " TAILOR_VERSION "\n");
      default:
        throw std::runtime_error ("try --help");
      }
  result.operands.assign (argv + optind, argv + argc);
  run_options.emplace ("--core", usual_core_name (result));
  apply_run_options (result.setting, run_options);
  return result;
}

}
