/* Starts QEMU so that a run repeats exactly.  The program's path, its name and
   the environment all end up on its stack, and the C library copies its real
   path to the heap.  So it runs from an anonymous file, under a fixed name.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "run.h"
#include "../lib/files.h"
#include "../lib/launch.h"
#include "../lib/causes.h"
#include "commentary.h"
#include "root.h"

#include <cstring>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tailor::meter
{

namespace
{

namespace fs = std::filesystem;

/* Descriptors above those that the program is likely to use.  */
constexpr int program_descriptor = 200;
constexpr int input_descriptor = 202;
constexpr int output_descriptor = 203;

/* Open an anonymous file of CONTENTS as DESCRIPTOR, and return its path.  */
std::string
anonymous_file (int descriptor, const char *name, const std::string &contents)
{
  const signal_ignored too_large (SIGXFSZ);
  int opened = memfd_create (name, MFD_CLOEXEC);
  if (opened < 0 || dup2 (opened, descriptor) < 0
      || !write_all (descriptor, contents)
      || lseek (descriptor, 0, SEEK_SET) != 0)
    throw_errno ("cannot make a temporary file");
  close (opened);
  return "/proc/self/fd/" + std::to_string (descriptor);
}

/* The file to run for PROGRAM, whose libraries are in ROOT if it has any.  */
std::string
file_to_run (const executable &program,
             const std::optional<library_root> &root)
{
  std::string image = program.image;
  std::error_code ignored;
  if (root
      && !fs::equivalent (
          root->linker, root->folder.string () + program.interpreter, ignored))
    {
      /* QEMU would follow an absolute link out of the root.  */
      std::string name
          = fs::path ("/") / root->linker.lexically_relative (root->folder);
      if (name.size () > program.interpreter.size () || program.uses_origin)
        throw std::runtime_error (root->folder.string () + program.interpreter
                                  + " is an absolute link: make it relative");
      name.resize (program.interpreter.size ());
      image.replace (program.interpreter_offset, name.size (), name);
    }
  if (program.uses_origin)
    return fs::absolute (program.path);
  return anonymous_file (program_descriptor, "program", image);
}

/* The program inherits QEMU's environment.  Move to COMMAND's options those
   VARIABLES that QEMU or the host's dynamic linker would act on.  */
std::vector<std::string>
qemu_environment (const std::vector<std::string> &variables,
                  std::vector<std::string> &command)
{
  std::vector<std::string> rest;
  for (const std::string &variable : variables)
    if ((variable.rfind ("LD_", 0) == 0 || variable.rfind ("QEMU_", 0) == 0)
        && variable.find (',') == variable.npos)
      command.insert (command.end (), { "-E", variable });
    else
      rest.push_back (variable);
  return rest;
}

/* Throw unless PROGRAM can be run on PROCESSOR.  */
void
check_fit (const executable &program, const core &processor)
{
  const core usual = usual_core (program.convention);
  if (processor.pipeline != usual.pipeline)
    throw std::runtime_error (program.path + " is not code for the core "
                              + processor.name + "; try --core " + usual.name);
  if (!is_mips (program.convention) && !program.interpreter.empty ())
    throw std::runtime_error (program.path
                              + " is dynamic, which only a MIPS program may "
                                "be: link it with -static");
}

/* Note what is known to be amiss before PROGRAM starts.  */
void
add_first_notes (ledger &shared, const executable &program)
{
  const model_setting &model = shared.setting ();
  if (!model.processor.runs (program.architecture, program.convention,
                             program.has_mips16))
    shared.add_note (std::string ("a real ") + model.processor.name
                     + " cannot run this code; instructions that it lacks are "
                       "timed like their nearest kin");
  if (model.placements && !program.has_symbol_table)
    shared.add_note ("the program is stripped, so placements leave most of "
                     "its functions in their order");
}

/* Throw unless a run of PROGRAM that ended with STATUS gave whole TOTALS.  */
void
check_ending (const executable &program, int status, const run_totals &totals)
{
  if (!totals.failure.empty ())
    throw std::runtime_error (totals.failure);
  /* This is how a truncated library shows itself.  Reading it says so.  */
  if (WIFSIGNALED (status) && WTERMSIG (status) == SIGBUS)
    for (const std::string &path : totals.libraries)
      if (!path.empty ())
        const executable whole (path);
  if (WIFSIGNALED (status))
    throw std::runtime_error (
        program.path + " was killed: " + strsignal (WTERMSIG (status)));
  if (totals.records.empty ())
    throw std::runtime_error (program.path
                              + " was not measured: QEMU could not load it, "
                                "or takes no plugins (see meter.md)");
}

}

run_result
run_program (const executable &program, const run_setting &setting)
{
  check_fit (program, setting.model.processor);
  std::optional<library_root> root;
  if (!program.interpreter.empty ())
    root = find_root (program, setting.root);
  const std::string file = file_to_run (program, root);
  const std::string output = anonymous_file (output_descriptor, "output", "");
  std::map<int, int> redirections;
  if (setting.input)
    {
      anonymous_file (input_descriptor, "input", *setting.input);
      redirections[STDIN_FILENO] = input_descriptor;
    }
  if (setting.keeps_output)
    redirections[STDOUT_FILENO] = output_descriptor;

  ledger shared (setting.model);
  std::vector<std::string> command = qemu_command (
      program, "meter.so",
      { { "ledger", std::to_string (shared.id ()) }, { "program", file } });
  std::vector<std::string> environment
      = qemu_environment (setting.environment, command);
  if (root)
    command.insert (command.end (), { "-L", root->folder });
  command.insert (command.end (),
                  { "-seed", "1", "-s", "8M", "-0", setting.name, file });
  command.insert (command.end (), setting.arguments.begin (),
                  setting.arguments.end ());

  commentary voice (fs::path (program.path).filename (),
                    setting.shows_progress);
  add_first_notes (shared, program);
  voice.show_notes (shared.notes ());
  int status = run_qemu (command, environment, redirections, [&] {
    voice.show_notes (shared.notes ());
    voice.show_progress (shared.progress ());
  });
  const run_totals totals = shared.totals ();
  check_ending (program, status, totals);
  if (totals.finished < totals.started)
    shared.add_note (
        "the cycles of " + std::to_string (totals.started - totals.finished)
        + " of " + std::to_string (totals.started)
        + " processes are left out: each was killed, or outlived the program");

  profile run = make_profile (program, totals.libraries, totals.records);
  run.core = setting.model.processor.description ();
  run.processes = totals.finished;
  run.seed = setting.model.seed;
  run.placements = totals.placements;
  run.notes = shared.notes ();
  voice.show_notes (run.notes);
  return { WEXITSTATUS (status), read_file (output), std::move (run) };
}

}
