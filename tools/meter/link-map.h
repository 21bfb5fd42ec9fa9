/* The map that GNU ld writes of a link.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_LINK_MAP_H
#define TAILOR_METER_LINK_MAP_H

#include <cstdint>
#include <map>
#include <string>

namespace tailor::meter
{

struct input_section
{
  std::string name, file, output;
  uint64_t size;
  /* The bytes of the stubs that the linker put just before it.  */
  uint64_t stubs;

  /* What selects it in a linker script.  */
  std::string pattern () const;
};

struct link_map
{
  /* Read PATH.  Throws if it is no such map.  */
  explicit link_map (const std::string &path);

  /* The sections of code, by address.  */
  std::map<uint64_t, input_section> sections;
  /* The addresses of the global symbols.  */
  std::map<std::string, uint64_t> symbols;
};

}

#endif
