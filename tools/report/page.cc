/* The page: page.html, with the build and its sources as data.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"

#include <fstream>

namespace tailor::report
{

namespace
{

constexpr std::string_view page =
#include "page.inc"
    ;

/* The lines of each file that a remark points into.  */
json
read_sources (const build &b)
{
  json sources = json::object ();
  for (const json &function : b.functions)
    for (const json &remark : function["remarks"])
      {
        std::string name = remark["file"];
        if (sources.contains (name))
          continue;
        json &lines = sources[name] = json::array ();
        std::ifstream in (name);
        for (std::string line; std::getline (in, line);)
          lines.push_back (line);
      }
  return sources;
}

} // namespace

void
write_page (const build &b, const std::filesystem::path &name)
{
  json data = { { "functions", b.functions },
                { "nests", b.loop_nests },
                { "sources", read_sources (b) },
                { "damaged", b.damaged } };
  constexpr std::string_view marker = "@DATA@";
  size_t at = page.find (marker);
  std::ofstream out (name);
  out << page.substr (0, at);
  /* With no "<" in it, nothing in the data can end its element.  */
  for (char c : data.dump (-1, ' ', false, json::error_handler_t::replace))
    if (c == '<')
      out << "\\u003c";
    else
      out << c;
  out << page.substr (at + marker.size ());
  out.close ();
  if (!out)
    throw std::system_error (errno, std::generic_category (),
                             "cannot write " + name.string ());
}

} // namespace tailor::report
