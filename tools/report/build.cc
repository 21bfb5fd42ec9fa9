/* Reading and merging reports.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"

#include <fstream>
#include <set>

namespace tailor::report
{

namespace
{

namespace fs = std::filesystem;

constexpr int newest_format = 1;

/* Add each number in FROM to the same place in INTO.  */
void
add_counts (json &into, const json &from)
{
  if (from.is_number ())
    into = from.get<double> () + (into.is_number () ? into.get<double> () : 0);
  else if (from.is_object ())
    for (const auto &[key, value] : from.items ())
      add_counts (into[key], value);
}

/* The report in NAME, with absolute paths.  Reading each field that is used
   later throws now if the field is missing or of the wrong type.  */
json
read_unit (const fs::path &name)
{
  json unit = json::parse (std::ifstream (name));
  if (unit.at ("format").get<int> () > newest_format)
    throw std::runtime_error ("it is from a later version of tailor");
  fs::path folder = unit.at ("directory").get<std::string> ();
  auto locate = [&] (json &entry) {
    entry["file"] = (folder / entry.at ("file").get<std::string> ())
                        .lexically_normal ()
                        .string ();
    entry.at ("line").get<int> ();
  };
  for (json &function : unit.at ("functions"))
    {
      locate (function);
      function.at ("system").get<bool> ();
      for (const char *key : { "name", "symbol" })
        function.at (key).get<std::string> ();
      for (json &remark : function.at ("remarks"))
        {
          locate (remark);
          remark.at ("cycles").get<double> ();
          for (const char *key : { "kind", "pass", "message" })
            remark.at (key).get<std::string> ();
        }
    }
  for (json &nest : unit.at ("loop_nests"))
    {
      locate (nest);
      for (const char *key : { "function", "note" })
        nest.value (key, "");
      nest.at ("selected").get<bool> ();
      nest["registers"] = unit["ssp"]["machine"]["registers"];
    }
  return unit;
}

} // namespace

build
read_build (const fs::path &folder)
{
  std::set<fs::path> names;
  for (const fs::directory_entry &entry : fs::directory_iterator (folder))
    if (entry.path ().extension () == ".json")
      names.insert (entry.path ());
  if (names.empty ())
    throw std::runtime_error (
        "no reports in " + folder.string ()
        + "; compile with -fplugin-arg-tailor-report=DIR");

  build b;
  std::set<json> seen;
  for (const fs::path &name : names)
    try
      {
        json unit = read_unit (name);
        std::set<json> system_files;
        for (json &function : unit["functions"])
          if (function["system"])
            system_files.insert (function["file"]);
          else if (seen.insert (
                           json::array ({ function["symbol"], function["file"],
                                          function["line"] }))
                       .second)
            b.functions.push_back (std::move (function));
        for (json &nest : unit["loop_nests"])
          if (!system_files.count (nest["file"]) && seen.insert (nest).second)
            b.loop_nests.push_back (std::move (nest));
        add_counts (b.totals["alias"], unit["alias"]);
        add_counts (b.totals["by_depth"], unit["ssp"]["by_depth"]);
        ++b.units;
      }
    catch (const std::exception &failure)
      {
        b.damaged.push_back (name.string () + ": " + failure.what ());
      }
  return b;
}

} // namespace tailor::report
