/* Reads a linker's map.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "link-map.h"
#include "../lib/files.h"

#include <regex>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace tailor::meter
{

/* TEXT, with a wildcard for all that a script cannot hold as it is.  */
static std::string
plain (const std::string &text)
{
  static const std::regex odd ("[^A-Za-z0-9_./+-]+");
  return std::regex_replace (text, odd, "*");
}

std::string
input_section::pattern () const
{
  /* The linker would open a file that is named without a wildcard.  With -flto
     the start of the name is new in each link.  */
  std::string files = plain (file) + "*";
  if (size_t open = file.rfind ('('); open != file.npos && file.back () == ')')
    files = "*"
            + plain (std::filesystem::path (file.substr (0, open)).filename ())
            + ":" + plain (file.substr (open + 1, file.size () - open - 2));
  else if (size_t part = file.find (".ltrans"); part != file.npos)
    files = "*" + plain (file.substr (part));
  /* That would start a comment.  */
  for (size_t at; (at = files.find ("/*")) != files.npos;)
    files.erase (at, 1);
  return files + "(" + plain (name) + ")";
}

link_map::link_map (const std::string &path)
{
  std::istringstream text (read_file (path));
  std::string output, name;
  uint64_t stubs = 0;
  for (std::string line; std::getline (text >> std::noskipws, line);)
    {
      line.erase (line.find_last_not_of ("\r ") + 1);
      std::istringstream words (line);
      /* A long name has a line to itself.  */
      size_t indent = line.find_first_not_of (' ');
      if (indent == 0)
        words >> output, name.clear ();
      else if (indent == 1)
        words >> name;
      std::string address, second, file;
      words >> address >> second >> std::ws;
      std::getline (words, file);
      uint64_t start = std::strtoull (address.c_str (), nullptr, 16),
               size = std::strtoull (second.c_str (), nullptr, 16);
      if (address.rfind ("0x", 0) != 0 || name.rfind (".text", 0) != 0
          || output == "Discarded")
        continue;
      if (second.rfind ("0x", 0) != 0)
        symbols.emplace (second, start);
      else if (file == "linker stubs")
        stubs += name.rfind (".text.stub", 0) == 0 ? size : 0;
      else if (size && !file.empty ())
        sections[start]
            = { name, file, output, size, std::exchange (stubs, 0) };
    }
  if (sections.empty ())
    throw std::runtime_error (
        path + " is not a linker's map: link with -Wl,-Map=FILE");
}

}
