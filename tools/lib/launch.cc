/* Starting QEMU with one of tailor's plugins.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "launch.h"
#include "files.h"

#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <system_error>
#include <unistd.h>

namespace tailor
{
namespace
{

namespace fs = std::filesystem;

/* TEXT with its commas doubled, as QEMU's options need.  */
std::string
qemu_quoted (const std::string &text)
{
  std::string quoted;
  for (char c : text)
    quoted.append (c == ',' ? 2 : 1, c);
  return quoted;
}

/* The tools' own file NAME, as built or installed, if there is one.  */
std::optional<fs::path>
find_own (const std::string &name)
{
  fs::path bin = fs::read_symlink ("/proc/self/exe").parent_path ();
  for (const fs::path &folder :
       { bin.parent_path () / "lib/tailor", fs::path (TAILOR_PKGLIBDIR) })
    if (fs::exists (folder / name))
      return folder / name;
  return {};
}

/* The QEMU for PROGRAM: the one that was built for the tools, if any.  */
std::string
find_qemu (const executable &program)
{
  /* In the order of the ABIs.  */
  constexpr const char *targets[]
      = { "mips", "mipsn32", "mips64", "riscv64", "aarch64", "ppc", "x86_64" };
  std::string name
      = std::string ("qemu-") + targets[size_t (program.convention)];
  name += is_mips (program.convention) && !program.big_endian ? "el" : "";
  return find_own (name).value_or (name);
}

std::vector<char *>
c_strings (std::vector<std::string> &strings)
{
  std::vector<char *> pointers (strings.size () + 1);
  for (size_t i = 0; i < strings.size (); i++)
    pointers[i] = strings[i].data ();
  return pointers;
}

int
wait_for (pid_t child, const std::function<void ()> &meanwhile)
{
  sigset_t ended, earlier;
  sigemptyset (&ended);
  sigaddset (&ended, SIGCHLD);
  sigprocmask (SIG_BLOCK, &ended, &earlier);
  const timespec pause = { 0, 200'000'000 };
  int status;
  pid_t found;
  while ((found = waitpid (child, &status, WNOHANG)) == 0)
    if (sigtimedwait (&ended, nullptr, &pause) < 0)
      meanwhile ();
  if (found < 0)
    throw_errno ("cannot wait for QEMU");
  sigprocmask (SIG_SETMASK, &earlier, nullptr);
  return status;
}

[[noreturn]] void
cannot_run (const std::string &qemu, int error)
{
  throw std::system_error (error, std::generic_category (),
                           "cannot run " + qemu
                               + " (Debian package qemu-user)");
}

}

std::vector<std::string>
qemu_command (const executable &program, const std::string &plugin,
              const std::map<std::string, std::string> &settings)
{
  std::optional<fs::path> file = find_own (plugin);
  if (!file)
    throw std::runtime_error (TAILOR_PKGLIBDIR "/" + plugin + " is missing");
  std::string option = "file=" + qemu_quoted (*file);
  for (const auto &[name, value] : settings)
    option += "," + name + "=" + qemu_quoted (value);
  return { find_qemu (program), "-plugin", option };
}

int
run_qemu (std::vector<std::string> command,
          std::vector<std::string> environment,
          const std::map<int, int> &redirections,
          const std::function<void ()> &meanwhile)
{
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init (&actions);
  for (auto [theirs, ours] : redirections)
    posix_spawn_file_actions_adddup2 (&actions, ours, theirs);
  pid_t child;
  int error = posix_spawnp (&child, command[0].c_str (), &actions, nullptr,
                            c_strings (command).data (),
                            c_strings (environment).data ());
  posix_spawn_file_actions_destroy (&actions);
  if (error)
    cannot_run (command[0], error);
  return wait_for (child, meanwhile);
}

void
become_qemu (std::vector<std::string> command)
{
  execvp (command[0].c_str (), c_strings (command).data ());
  cannot_run (command[0], errno);
}

}
