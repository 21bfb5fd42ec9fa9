/* Reads DWARF line tables through libdw.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "source-lines.h"

#include <algorithm>
#include <elfutils/libdw.h>
#include <filesystem>
#include <fstream>

namespace tailor
{

namespace
{

namespace fs = std::filesystem;

/* The lines of the file PATH, with no indentation and no control codes.  */
std::vector<std::string>
read_lines (const std::string &path)
{
  std::vector<std::string> lines;
  std::error_code ignored;
  std::ifstream in;
  if (fs::is_regular_file (path, ignored))
    in.open (path);
  for (std::string line; std::getline (in, line);)
    {
      std::replace_if (
          line.begin (), line.end (),
          [] (unsigned char c) { return std::iscntrl (c); }, ' ');
      line.erase (line.find_last_not_of (' ') + 1);
      lines.push_back (line.erase (0, line.find_first_not_of (' ')));
    }
  return lines;
}

/* The folder in which UNIT was compiled.  */
fs::path
folder_of_unit (Dwarf_Die &unit)
{
  Dwarf_Files *files;
  const char *const *folders;
  size_t count;
  if (dwarf_getsrcfiles (&unit, &files, nullptr) != 0
      || dwarf_getsrcdirs (files, &folders, &count) != 0 || count == 0
      || !folders[0])
    return {};
  return folders[0];
}

}

source_lines::source_lines (const executable &file)
{
  std::shared_ptr<Elf> elf = file.open_elf ();
  std::unique_ptr<Dwarf, int (*) (Dwarf *)> dwarf (
      dwarf_begin_elf (elf.get (), DWARF_C_READ, nullptr), dwarf_end);
  Dwarf_Die unit;
  for (Dwarf_CU *at = nullptr; dwarf_get_units (dwarf.get (), at, &at, nullptr,
                                                nullptr, &unit, nullptr)
                               == 0;)
    {
      Dwarf_Lines *lines;
      size_t count;
      if (dwarf_getsrclines (&unit, &lines, &count) != 0)
        continue;
      const fs::path folder = folder_of_unit (unit);
      for (size_t i = 0; i < count; i++)
        {
          Dwarf_Line *row = dwarf_onesrcline (lines, i);
          const char *name = dwarf_linesrc (row, nullptr, nullptr);
          Dwarf_Addr address;
          int line;
          bool ends;
          if (!name || dwarf_lineaddr (row, &address)
              || dwarf_lineno (row, &line)
              || dwarf_lineendsequence (row, &ends))
            continue;
          address &= ~Dwarf_Addr (1);
          if (ends)
            m_places.emplace (address, place{ nullptr, 0 });
          else
            m_places[address]
                = { &m_sources.try_emplace (folder / name).first->first,
                    line };
        }
    }
}

std::optional<std::pair<std::string, int>>
source_lines::find (uint64_t address) const
{
  auto after = m_places.upper_bound (address);
  if (after == m_places.begin ())
    return {};
  const auto [file, line] = std::prev (after)->second;
  if (!file || line <= 0)
    return {};
  return std::pair (*file, line);
}

std::string
source_lines::describe (uint64_t address)
{
  auto found = find (address);
  if (!found)
    return "";
  const auto &[file, line] = *found;
  auto &lines = m_sources[file];
  if (!lines)
    lines = read_lines (file);
  std::string text
      = fs::path (file).filename ().string () + ":" + std::to_string (line);
  return size_t (line) <= lines->size () ? text + ": " + (*lines)[line - 1]
                                         : text;
}

}
