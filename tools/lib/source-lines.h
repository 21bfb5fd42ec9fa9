/* The source line of each address in an executable.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_LIB_SOURCE_LINES_H
#define TAILOR_LIB_SOURCE_LINES_H

#include "executable.h"

namespace tailor
{

class source_lines
{
public:
  /* If FILE has no debug information, no address has a line.  */
  explicit source_lines (const executable &file);

  /* The path of the source and the number of the line, if ADDRESS has one.  */
  std::optional<std::pair<std::string, int>> find (uint64_t address) const;

  /* The file's name, the line's number and, if the file can be read, its text;
     or nothing if ADDRESS has no line.  */
  std::string describe (uint64_t address);

private:
  struct place
  {
    /* It is null where a sequence of code has ended.  */
    const std::string *file;
    int line;
  };

  /* Where each run of addresses starts.  */
  std::map<uint64_t, place> m_places;
  /* The lines of each source, by path, once they have been read.  */
  std::map<std::string, std::optional<std::vector<std::string>>> m_sources;
};

}

#endif
