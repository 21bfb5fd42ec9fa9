/* The JSON report of a translation unit.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <filesystem>
#include <fstream>

#include "tailor/report/report.h"
#include "tailor/report/remarks.h"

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
/* How many of "loop_nests" have been given their function's symbol.  */
size_t filed_nests;

/* What is being compiled.  At link time the input is a temporary file, but
   the name of the output's partition is the same in every build.  */
std::string
unit_name ()
{
  return in_lto_p && dump_base_name ? dump_base_name : main_input_filename;
}

/* The files of which every line is in a system header.  Preprocessed input
   marks parts of other files too, where a system macro was expanded.  */
std::set<std::string>
system_headers ()
{
  std::set<std::string> system, others;
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED (line_table); ++i)
    {
      const line_map_ordinary *map = LINEMAPS_ORDINARY_MAP_AT (line_table, i);
      if (const char *file = LINEMAP_FILE (map))
        (LINEMAP_SYSP (map) ? system : others).insert (file);
    }
  for (const std::string &file : others)
    system.erase (file);
  return system;
}

/* JSON holds only UTF-8, and a path may be any bytes.  Give the bytes of each
   path that will be written otherwise, under what it is written as.  */
json
exact_paths ()
{
  json paths = json::object ();
  auto note = [&] (const std::string &path) {
    if (json::parse (
            json (path).dump (-1, ' ', false, json::error_handler_t::replace))
        != path)
      paths[path] = std::vector<unsigned char> (path.begin (), path.end ());
  };
  note (report["directory"]);
  for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED (line_table); ++i)
    if (const char *file
        = LINEMAP_FILE (LINEMAPS_ORDINARY_MAP_AT (line_table, i)))
      note (file);
  return paths;
}

/* A name that only this compilation uses: the source's, and a hash of the
   paths of the source and of the output.  */
fs::path
report_name ()
{
  std::string key = (fs::current_path () / unit_name ()).string () + '\n'
                    + (fs::current_path ()
                       / (aux_base_name && !in_lto_p ? aux_base_name : ""))
                          .string ();
  std::string stem = fs::path (unit_name ()).filename ().string ();
  char hash[32];
  snprintf (hash, sizeof hash, "-%016zx.json",
            std::hash<std::string> () (key));
  return stem + hash;
}

/* Add to NAMES the functions that were inlined into BLOCK and its siblings. */
void
find_inlined (tree block, std::set<std::string> &names)
{
  for (; block; block = BLOCK_CHAIN (block))
    {
      tree origin = block_ultimate_origin (block);
      if (inlined_function_outer_scope_p (block) && origin
          && TREE_CODE (origin) == FUNCTION_DECL
          && !DECL_IN_SYSTEM_HEADER (origin))
        names.insert (lang_hooks.decl_printable_name (origin, 1));
      find_inlined (BLOCK_SUBBLOCKS (block), names);
    }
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
  if (json &function = functions[entry->second];
      cfun && cfun->curr_properties & PROP_rtl
      && !function.contains ("inlined"))
    {
      std::set<std::string> names;
      find_inlined (DECL_INITIAL (decl), names);
      function["inlined"] = names;
    }
  /* Inlining takes calls away, so the latest count is kept.  */
  if (cgraph_node *node = cgraph_node::get (decl);
      node && flag_branch_probabilities && node->count.ipa ().initialized_p ())
    functions[entry->second]["calls"] = node->count.ipa ().to_gcov_type ();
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
describe_pass (const char *pass, const char *job)
{
  if (unit_report ())
    report["passes"][pass] = job;
}

void
file_remarks (tree decl)
{
  tree outer = std::exchange (current_function_decl, decl);
  /* Such a function is compiled, and reported, by the link.  */
  bool is_deferred = flag_generate_lto && !flag_fat_lto_objects && !in_lto_p;
  for (const remark &r : take_remarks ())
    if (json *function = is_deferred || !decl ? nullptr : function_report ())
      (*function)["remarks"].push_back (
          { { "kind", r.applied ? "applied" : "missed" },
            { "pass", r.pass },
            { "name", r.name },
            { "file", r.file },
            { "line", r.line },
            { "column", r.column },
            { "cycles", std::round (r.cycles * 1000) / 1000 },
            { "message", r.message } });
  if (unit_report () && current_function_decl)
    for (json &nests = report["loop_nests"]; filed_nests < nests.size ();)
      nests[filed_nests++]["symbol"] = function_report ()->at ("symbol");
  current_function_decl = outer;
}

void
write_report ()
{
  if (!unit_report () || seen_error ())
    return;
  report["source"] = unit_name ();
  report["system_headers"] = system_headers ();
  report["exact_paths"] = exact_paths ();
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
