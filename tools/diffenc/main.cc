/* tailor-diffenc: encodes the register fields of a MIPS program as
   differences, and decodes them again.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/command.h"
#include "../lib/files.h"
#include "../lib/launch.h"
#include "../lib/profile.h"
#include "encoder.h"
#include "print.h"

#include <getopt.h>
#include <stdexcept>

namespace tailor::diffenc
{
namespace
{

const char usage[] = R"(Usage: tailor-diffenc count [OPTION...] PROGRAM
       tailor-diffenc list [OPTION...] PROGRAM FUNCTION
       tailor-diffenc encode [OPTION...] PROGRAM STREAM BLANK
       tailor-diffenc decode STREAM BLANK PROGRAM
       tailor-diffenc follow [-f] STREAM PROGRAM [ARGUMENT...]
Encodes the register fields of a static MIPS32 program as differences.

  count   print each function's out-of-range differences, repairs and bits
  list    disassemble a function, with its field codes and repairs
  encode  write the stream, and the program with its fields zeroed
  decode  rebuild the program from those two
  follow  run the program under QEMU, and decode each instruction as it runs

  -b, --bits N            the width of a field (4)
  -r, --reserved LIST     the registers with codes of their own (0,29,31)
  -m, --modes UNIT        give a direct or differential mode to each of the
                          "functions", or to their "loops" too
  -f, --functions         for follow, list the repairs run by function
  -p, --profile RUN.json  place repairs by the counts from tailor-meter
  -h, --help              print this
  -V, --version           print the version

The exit status is 125 on an error; otherwise, for follow, the program's.
)";

struct options
{
  std::string command, bits = std::to_string (difference_code::default_bits),
                       profile;
  std::optional<std::string> reserved, modes;
  bool lists_functions = false;
  std::vector<std::string> operands;
};

options
parse_options (int argc, char **argv)
{
  static const option names[]
      = { { "bits", required_argument, nullptr, 'b' },
          { "reserved", required_argument, nullptr, 'r' },
          { "modes", required_argument, nullptr, 'm' },
          { "functions", no_argument, nullptr, 'f' },
          { "profile", required_argument, nullptr, 'p' },
          { "help", no_argument, nullptr, 'h' },
          { "version", no_argument, nullptr, 'V' },
          {} };
  options result;
  if (argc > 1 && argv[1][0] != '-')
    result.command = argv[optind++];
  for (int c;
       (c = getopt_long (argc, argv, "+b:r:m:fp:hV", names, nullptr)) != -1;)
    switch (c)
      {
      case 'b':
        result.bits = optarg;
        break;
      case 'r':
        result.reserved = optarg;
        break;
      case 'm':
        result.modes = optarg;
        break;
      case 'f':
        result.lists_functions = true;
        break;
      case 'p':
        result.profile = optarg;
        break;
      case 'h':
        answer_and_exit (usage);
      case 'V':
        answer_and_exit ("tailor-diffenc " TAILOR_VERSION "\n");
      default:
        throw std::runtime_error ("try --help");
      }
  result.operands.assign (argv + optind, argv + argc);
  return result;
}

/* How often each instruction of CODE ran, by the meter's profile in PATH.  */
std::vector<double>
read_frequencies (const program_code &code, const std::string &path)
{
  std::vector<double> counts (code.size ());
  const profile run = read_profile (path);
  for (const function_profile &function : run.functions)
    for (const insn_record &record : function.insns)
      {
        std::optional<int> insn = code.insn_at (record.address);
        if (!insn || code.words[*insn] != record.word)
          throw std::runtime_error (path + " is not a profile of "
                                    + code.file ().path);
        counts[*insn] = double (record.count - record.annulled);
      }
  return counts;
}

code_book
book_as_asked (const options &given)
{
  int bits = given.bits.size () == 1 ? given.bits[0] - '0' : 0;
  if (!given.modes)
    return code_book (difference_code (
        bits, difference_code::parse_registers (given.reserved.value_or (
                  difference_code::default_reserved))));
  if (given.modes != "functions" && given.modes != "loops")
    throw std::runtime_error ("--modes takes 'functions' or 'loops'");
  if (given.reserved)
    throw std::runtime_error (
        "with --modes, each mode has its own reserved registers");
  return code_book (narrow_machine (bits));
}

stream
encode_as_asked (const program_code &code, const options &given)
{
  code_book book = book_as_asked (given);
  return encode ({ code, given.profile.empty ()
                             ? std::vector<double> ()
                             : read_frequencies (code, given.profile) },
                 book, given.modes == "loops");
}

/* Become QEMU, running the program and arguments that follow the stream in
   the operands of GIVEN.  */
[[noreturn]] void
follow (const options &given)
{
  const std::vector<std::string> &operands = given.operands;
  const program_code code (operands[1]);
  std::vector<std::string> command
      = qemu_command (code.file (), "diffenc.so",
                      { { "program", operands[1] },
                        { "stream", operands[0] },
                        { "functions", given.lists_functions ? "1" : "0" } });
  command.insert (command.end (), operands.begin () + 1, operands.end ());
  become_qemu (command);
}

void
decode_program (const std::string &stream_path, const std::string &blank,
                const std::string &program)
{
  check_outputs ({ program }, { stream_path, blank });
  const stream s = read_stream (stream_path);
  program_code code (blank);
  decoder fields (code, s);
  if (s.file_checksum && *s.file_checksum != code.file_checksum ())
    throw std::runtime_error (blank + " is damaged outside its code");
  fields.restore ();
  write_files ({ { program, code.image (), true } });
  if (!s.file_checksum)
    std::fprintf (
        stderr,
        "tailor-diffenc: %s has version 1, so only the code was checked\n",
        stream_path.c_str ());
}

void
dispatch (const options &given)
{
  const std::vector<std::string> &operands = given.operands;
  auto is = [&] (const char *command, size_t count) {
    return given.command == command && operands.size () == count;
  };
  if (given.command == "follow" && operands.size () >= 2)
    follow (given);
  if (is ("decode", 3))
    return decode_program (operands[0], operands[1], operands[2]);
  if (!is ("count", 1) && !is ("list", 2) && !is ("encode", 3))
    throw std::runtime_error (
        "unknown command, or wrong number of operands; try --help");

  if (given.command == "encode")
    check_outputs ({ operands[1], operands[2] },
                   { operands[0], given.profile });
  program_code code (operands[0]);
  const stream s = encode_as_asked (code, given);
  if (given.command == "count")
    return print_counts (code, s);
  if (given.command == "list")
    return print_listing (code, s, operands[1]);
  code.zero_fields ();
  write_files (
      { { operands[1], serialise (s) }, { operands[2], code.image () } });
}

}
}

int
main (int argc, char **argv)
{
  using namespace tailor::diffenc;
  return tailor::run_command ("tailor-diffenc", failure_status, [=] {
    dispatch (parse_options (argc, argv));
    return 0;
  });
}
