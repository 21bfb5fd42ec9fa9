/* The JSON report of a translation unit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <filesystem>
#include <fstream>

#include "tailor/rtl/report.h"
#include "tailor/rtl/remarks.h"
#include "tailor/rtl/report-file.h"

#include "langhooks.h"

namespace tailor
{

namespace
{

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int report_format = 1;

fs::path report_folder;
json report;
/* The index in "functions" of each function, by DECL_UID.  */
std::map<unsigned, size_t> function_index;

/* A name that only this compilation uses: the source's, and a hash of the
   paths of the source and of the output.  */
fs::path
report_name ()
{
  std::string key
      = fs::absolute (main_input_filename).string () + '\n'
        + fs::absolute (aux_base_name ? aux_base_name : "").string ();
  /* Partitions of a link-time compilation have temporary names.  */
  std::string stem = fs::path (main_input_filename).filename ().string ();
  char hash[32];
  snprintf (hash, sizeof hash, "-%016zx.json",
            std::hash<std::string> () (key));
  return stem + hash;
}

} // namespace

json *
unit_report ()
{
  return report_folder.empty () ? nullptr : &report;
}

json *
function_report ()
{
  if (!unit_report ())
    return nullptr;
  json &functions = report["functions"];
  tree decl = current_function_decl;
  auto [entry, is_new]
      = function_index.emplace (DECL_UID (decl), functions.size ());
  if (is_new)
    {
      expanded_location source = expand_location (DECL_SOURCE_LOCATION (decl));
      functions.push_back (
          { { "name", lang_hooks.decl_printable_name (decl, 1) },
            { "symbol", IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (decl)) },
            { "file", source.file ? source.file : "" },
            { "line", source.line },
            { "system", source.sysp },
            { "remarks", json::array () } });
    }
  return &functions[entry->second];
}

void
start_report (const std::string &folder)
{
  std::error_code failure;
  fs::create_directories (folder, failure);
  if (!failure && access (folder.c_str (), W_OK | X_OK) != 0)
    failure.assign (errno, std::generic_category ());
  if (failure)
    {
      error ("tailor: cannot write reports in %qs: %s", folder.c_str (),
             failure.message ().c_str ());
      return;
    }
  report_folder = folder;
  report = { { "format", report_format },
             { "version", TAILOR_VERSION },
             { "directory", fs::current_path (failure).string () },
             { "functions", json::array () },
             { "loop_nests", json::array () },
             { "alias",
               { { "dependent", 0 },
                 { "independent", 0 },
                 { "likely_independent", 0 },
                 { "unknown", 0 } } } };
}

void
file_remarks ()
{
  for (const remark &r : take_remarks ())
    if (json *function = function_report ())
      (*function)["remarks"].push_back (
          { { "kind", r.applied ? "applied" : "missed" },
            { "pass", r.pass },
            { "file", r.file },
            { "line", r.line },
            { "column", r.column },
            { "cycles", std::round (r.cycles * 1000) / 1000 },
            { "message", r.message } });
}

void
write_report ()
{
  if (!unit_report () || seen_error ())
    return;
  report["source"] = main_input_filename;
  fs::path name = report_folder / report_name ();
  fs::path partial
      = name.string () + "." + std::to_string (getpid ()) + ".tmp";

  std::ofstream out (partial);
  out << report.dump (-1, ' ', false, json::error_handler_t::replace) << '\n';
  out.close ();
  if (!out || rename (partial.c_str (), name.c_str ()) != 0)
    {
      error_at (UNKNOWN_LOCATION, "tailor: cannot write %qs: %m",
                name.c_str ());
      unlink (partial.c_str ());
    }
}

} // namespace tailor
