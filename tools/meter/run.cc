/* Starts QEMU so that a run repeats exactly.  The program's path, its name and
   the environment all end up on its stack, and the C library copies its real
   path to the heap.  So it runs from an anonymous file, under a fixed name.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "run.h"

#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace tailor::meter
{
namespace
{

namespace fs = std::filesystem;

/* Descriptors above those that the program is likely to use.  */
constexpr int program_descriptor = 200;
constexpr int records_descriptor = 201;

/* Open an empty anonymous file as DESCRIPTOR, and return a path to it.  */
std::string
anonymous_file (int descriptor)
{
  int opened = memfd_create ("program", MFD_CLOEXEC);
  if (opened < 0 || dup2 (opened, descriptor) < 0)
    throw std::system_error (errno, std::generic_category (),
                             "cannot make a temporary file");
  return "/proc/self/fd/" + std::to_string (descriptor);
}

/* The plugin's path, with commas doubled as QEMU's options need.  */
std::string
plugin_option ()
{
  fs::path bin = fs::read_symlink ("/proc/self/exe").parent_path ();
  fs::path plugin = bin.parent_path () / "lib/tailor/meter.so";
  if (!fs::exists (plugin))
    plugin = TAILOR_PKGLIBDIR "/meter.so";
  if (!fs::exists (plugin))
    throw std::runtime_error (plugin.string () + " is missing");
  std::string option = "file=";
  for (char c : plugin.string ())
    option.append (c == ',' ? 2 : 1, c);
  return option;
}

std::vector<char *>
c_strings (std::vector<std::string> &strings)
{
  std::vector<char *> pointers (strings.size () + 1);
  for (size_t i = 0; i < strings.size (); i++)
    pointers[i] = strings[i].data ();
  return pointers;
}

/* Run the QEMU COMMAND to its end, and return its wait status.  */
int
spawn (std::vector<std::string> command, std::vector<std::string> environment)
{
  pid_t child;
  if (int error = posix_spawnp (&child, command[0].c_str (), nullptr, nullptr,
                                c_strings (command).data (),
                                c_strings (environment).data ()))
    throw std::system_error (error, std::generic_category (),
                             "cannot run " + command[0]
                                 + " (Debian package qemu-user)");
  int status;
  if (waitpid (child, &status, 0) < 0)
    throw std::system_error (errno, std::generic_category (), "waitpid");
  return status;
}

}

run_result
run_program (const executable &program,
             const std::vector<std::string> &arguments,
             const std::vector<std::string> &environment)
{
  std::string copy = anonymous_file (program_descriptor);
  std::string records = anonymous_file (records_descriptor);
  if (!(std::ofstream (copy, std::ios::binary) << program.image ()).flush ())
    throw std::runtime_error ("cannot copy " + program.path ());

  std::vector<std::string> command
      = { program.big_endian () ? "qemu-mips" : "qemu-mipsel",
          "-seed",
          "1",
          "-s",
          "8M",
          "-0",
          "program",
          "-plugin",
          plugin_option () + ",out=" + records,
          copy };
  command.insert (command.end (), arguments.begin (), arguments.end ());
  int status = spawn (command, environment);
  if (WIFSIGNALED (status))
    throw std::runtime_error (
        program.path () + " was killed: " + strsignal (WTERMSIG (status)));

  std::string bytes = read_file (records);
  if (bytes.empty () || bytes.size () % sizeof (insn_record) != 0)
    throw std::runtime_error (program.path () + " was not measured");
  run_result result = { WEXITSTATUS (status), {} };
  result.records.resize (bytes.size () / sizeof (insn_record));
  std::memcpy (result.records.data (), bytes.data (), bytes.size ());
  return result;
}

}
