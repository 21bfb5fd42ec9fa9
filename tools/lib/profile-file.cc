/* Writes and reads a profile as JSON.  doc/meter.md describes the format.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "estimate.h"
#include "files.h"
#include "profile.h"

#include <filesystem>
#include <nlohmann/json.hpp>

namespace tailor
{
namespace
{

namespace fs = std::filesystem;
using json = nlohmann::ordered_json;

constexpr int format_version = 2;

/* The columns of a row of "code".  */
template <typename Record>
auto
columns (Record &r)
{
  return std::tie (r.address, r.word, r.count, r.annulled, r.unread, r.stall,
                   r.mispredict, r.icache, r.dcache);
}

void
add_counts (json &object, const cycle_counts &counts)
{
  object["cycles"] = counts.cycles ();
  object["instructions"] = counts.instructions;
  for (size_t i = 0; i < cause_count; i++)
    object["causes"][cause_names[i].key] = counts.by_cause[i];
}

function_profile
read_function (const json &object, size_t files)
{
  function_profile function;
  function.file = object.value ("file", 0U);
  if (function.file >= files)
    throw std::invalid_argument ("a function is in an unknown file");
  function.where
      = { object.at ("name"), object.at ("address"), object.at ("size") };
  function.counts.instructions = object.at ("instructions");
  for (size_t i = 0; i < cause_count; i++)
    function.counts.by_cause[i] = object.at ("causes").at (cause_names[i].key);
  for (const json &row : object.at ("code"))
    {
      insn_record &record = function.insns.emplace_back ();
      size_t i = 0;
      std::apply ([&] (auto &...field) { (row.at (i++).get_to (field), ...); },
                  columns (record));
      if (row.size () > i)
        record.vote (row.at (i), row.at (i + 1));
    }
  return function;
}

/* The rows of code are nearly all of a file, and as a tree of JSON they would
   take a tenth of the time of a run.  So they are written as text.  This is
   the text of OBJECT, up to the start of a last member, the array KEY.  */
std::string
open_array (json object, const char *key)
{
  object[key] = json::array ();
  std::string text
      = object.dump (-1, ' ', false, json::error_handler_t::replace);
  text.resize (text.size () - std::string_view ("]}").size ());
  return text;
}

/* Put END in the place of any comma that ends TEXT.  */
void
close_list (std::string &text, const char *end)
{
  if (text.back () == ',')
    text.pop_back ();
  text += end;
}

void
append_function (std::string &text, const function_profile &function)
{
  json object = { { "name", function.where.name },
                  { "file", function.file },
                  { "address", function.where.address },
                  { "size", function.where.size } };
  add_counts (object, function.counts);
  text += open_array (std::move (object), "code");
  for (const insn_record &record : function.insns)
    {
      text += '[';
      std::apply (
          [&text] (auto... field) {
            ((text += std::to_string (field), text += ','), ...);
          },
          columns (record));
      if (record.lead)
        text += std::to_string (record.target) + ','
                + std::to_string (record.lead);
      close_list (text, "],");
    }
  close_list (text, "]}");
}

json
describe_placements (const profile &run)
{
  std::vector<double> cycles;
  json each = json::array ();
  for (const cycle_counts &counts : run.placed_totals ())
    {
      cycles.push_back (double (counts.cycles ()));
      add_counts (each.emplace_back (), counts);
    }
  const estimate average (cycles);
  return { { "seed", run.seed },
           { "mean", average.mean },
           { "error", average.error },
           { "each", each } };
}

void
read_placements (profile &run, const json &object)
{
  run.seed = object.at ("seed");
  for (const json &one : object.at ("each"))
    {
      const json &causes = one.at ("causes");
      run.placements.push_back ({ causes.at ("mispredictions"),
                                  causes.at ("icache"),
                                  causes.at ("dcache") });
    }
  if (run.placements.size () < 2)
    throw std::invalid_argument ("it has too few placements");
}

[[noreturn]] void
reject (const std::string &path, const std::exception &error)
{
  throw std::runtime_error (path + " is not a profile: " + error.what ());
}

}

void
write_profile (const profile &run, const std::string &path)
{
  json files = json::array ();
  for (const std::string &file : run.files)
    files.push_back (file.empty () ? ""
                                   : fs::proximate (file, folder_of (path)));
  json top = { { "format", format_version }, { "program", files[0] } };
  files.erase (0);
  top["libraries"] = files;
  top["core"] = run.core;
  top["processes"] = run.processes;
  top["notes"] = run.notes;
  add_counts (top, run.total ());
  if (!run.placements.empty ())
    top["placements"] = describe_placements (run);
  std::string text = open_array (top, "functions");
  for (const function_profile &function : run.functions)
    {
      append_function (text, function);
      text += ',';
    }
  close_list (text, "]}\n");
  write_files ({ { path, std::move (text) } });
}

profile
read_profile (const std::string &path)
try
  {
    const json top = json::parse (read_file (path));
    int format = top.at ("format");
    if (format < 1 || format > format_version)
      throw std::runtime_error (path + " has an unknown format");
    profile run;
    run.files = top.value ("libraries", run.files);
    run.files.insert (run.files.begin (), top.at ("program"));
    for (std::string &file : run.files)
      if (!file.empty ())
        file = folder_of (path) / file;
    run.core = top.value ("core", run.core);
    run.processes = top.value ("processes", run.processes);
    run.notes = top.value ("notes", run.notes);
    if (top.contains ("placements"))
      read_placements (run, top["placements"]);
    for (const json &function : top.at ("functions"))
      run.functions.push_back (read_function (function, run.files.size ()));
    return run;
  }
catch (const json::exception &error)
  {
    reject (path, error);
  }
catch (const std::invalid_argument &error)
  {
    reject (path, error);
  }

}
