/* The reports of a whole build, merged.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_BUILD_H
#define TAILOR_REPORT_BUILD_H

#include <filesystem>
#include <nlohmann/json.hpp>

namespace tailor::report
{

using nlohmann::json;

struct build
{
  int units = 0;
  /* Each function once, however many units define it; none from a system
     header.  Their "file" keys are absolute.  */
  json functions = json::array ();
  json loop_nests = json::array ();
  /* Sums of the units' counters, in the shape that a unit has them.  */
  json totals = json::object ();
  /* A line for each file that could not be read.  */
  std::vector<std::string> damaged;
};

/* Read every report in FOLDER.  Throw if there is none.  */
build read_build (const std::filesystem::path &folder);

void print_summary (const build &b);

/* Write a page that needs no other file.  Throw on failure.  */
void write_page (const build &b, const std::filesystem::path &name);

} // namespace tailor::report

#endif
