/* Parts of the command that starts QEMU with a plugin.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_LAUNCH_H
#define TAILOR_METER_LAUNCH_H

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace tailor::meter
{

/* TEXT with its commas doubled, as QEMU's options need.  */
inline std::string
qemu_quoted (const std::string &text)
{
  std::string quoted;
  for (char c : text)
    quoted.append (c == ',' ? 2 : 1, c);
  return quoted;
}

/* The option that loads the plugin NAME, built or installed.  */
inline std::string
plugin_option (const std::string &name)
{
  namespace fs = std::filesystem;
  fs::path bin = fs::read_symlink ("/proc/self/exe").parent_path ();
  fs::path plugin = bin.parent_path () / "lib/tailor" / name;
  if (!fs::exists (plugin))
    plugin = fs::path (TAILOR_PKGLIBDIR) / name;
  if (!fs::exists (plugin))
    throw std::runtime_error (plugin.string () + " is missing");
  return "file=" + qemu_quoted (plugin.string ());
}

inline std::vector<char *>
c_strings (std::vector<std::string> &strings)
{
  std::vector<char *> pointers (strings.size () + 1);
  for (size_t i = 0; i < strings.size (); i++)
    pointers[i] = strings[i].data ();
  return pointers;
}

}

#endif
