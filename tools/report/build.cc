/* Reading and merging reports.  Whatever is used later is read here, so that
   a damaged report throws before any of it has joined the build.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "build.h"
#include "kernel.h"

#include <boost/core/demangle.hpp>
#include <fstream>

namespace tailor::report
{

namespace
{

namespace fs = std::filesystem;

constexpr int newest_format = 1;
/* No report nests deeper, and copying JSON takes stack for each level.  */
constexpr int max_depth = 16;

/* The numbers in the object ENTRY[KEY], if there is one.  */
counters
read_counters (const json &entry, const char *key)
{
  counters result;
  if (entry.contains (key))
    for (const auto &[name, value] : entry[key].items ())
      if (value.is_number ())
        result[name] = value;
  return result;
}

/* C++'s symbols tell overloads and instances apart, as its names do not.  */
std::string
readable_name (const json &entry)
{
  std::string symbol = entry.at ("symbol"), name = entry.at ("name");
  std::string spelled = readable (symbol);
  return spelled != symbol ? spelled : name;
}

class unit_reader
{
public:
  explicit unit_reader (const fs::path &name);

  /* The unit's own functions, by symbol.  */
  std::map<std::string, function> functions () const;

  /* What each pass does, if the report says.  */
  std::map<std::string, std::string>
  jobs () const
  {
    return m_unit.value ("passes", std::map<std::string, std::string> ());
  }

private:
  std::string read_path (const std::string &written) const;
  place read_place (const json &entry) const;
  bool in_system_header (const json &entry) const;
  function read_function (const json &entry) const;
  loop read_loop (const json &entry) const;

  json m_unit;
  fs::path m_folder;
  std::map<std::string, std::vector<unsigned char>> m_exact_paths;
  std::set<std::string> m_system_headers;
};

unit_reader::unit_reader (const fs::path &name)
{
  std::ifstream in;
  if (fs::is_regular_file (name))
    in.open (name);
  if (!in.is_open ())
    throw std::runtime_error ("it is not a file that can be read");
  m_unit = json::parse (in, [] (int depth, json::parse_event_t, json &) {
    if (depth > max_depth)
      throw std::runtime_error ("it nests too deeply");
    return true;
  });
  if (m_unit.at ("format").get<int> () > newest_format)
    throw std::runtime_error ("it is from a later version of tailor");
  m_exact_paths = m_unit.value ("exact_paths", m_exact_paths);
  m_folder = read_path (m_unit.at ("directory"));
  m_system_headers = m_unit.value ("system_headers", m_system_headers);
}

std::string
unit_reader::read_path (const std::string &written) const
{
  auto exact = m_exact_paths.find (written);
  return exact == m_exact_paths.end ()
             ? written
             : std::string (exact->second.begin (), exact->second.end ());
}

place
unit_reader::read_place (const json &entry) const
{
  fs::path file = m_folder / read_path (entry.at ("file"));
  return { file.lexically_normal (), entry.at ("line") };
}

bool
unit_reader::in_system_header (const json &entry) const
{
  return entry.value ("system", false)
         || m_system_headers.count (entry.at ("file").get<std::string> ());
}

function
unit_reader::read_function (const json &entry) const
{
  function f;
  f.name = readable_name (entry);
  f.symbol = entry.at ("symbol");
  f.where = read_place (entry);
  f.inlined = entry.value ("inlined", f.inlined);
  if (entry.contains ("calls"))
    f.calls = entry["calls"].get<double> ();
  f.blocks = entry.value ("prolog", json ());
  for (const json &nest : entry.value ("interleaved", json::array ()))
    f.interleaved.push_back ({ nest.at ("line"), nest.at ("lanes"),
                               nest.at ("bytes"), nest.at ("copies"),
                               nest.at ("cycles"), nest.at ("max_live"),
                               nest.at ("registers") });
  f.alias = read_counters (entry, "alias");
  f.bundles = read_counters (entry, "bundles");

  std::map<std::tuple<std::string, int, std::string, std::string>, remark>
      merged;
  for (const json &given : entry.at ("remarks"))
    {
      remark r = { read_place (given), given.at ("kind") == "applied",
                   given.at ("pass"), given.value ("name", given.at ("pass")),
                   given.at ("message") };
      /* A gain in inlined library code is still this function's, but its user
         can do nothing about a loss there.  */
      if (in_system_header (given) && !r.applied)
        continue;
      if (in_system_header (given) || r.where.line <= 0)
        r.where = f.where;
      remark &sum
          = merged
                .try_emplace (
                    { r.where.file, r.where.line, r.pass, r.message }, r)
                .first->second;
      sum.cycles += given.at ("cycles").get<double> ();
      ++sum.count;
    }
  for (auto &[key, r] : merged)
    f.remarks.push_back (std::move (r));
  return f;
}

loop
unit_reader::read_loop (const json &entry) const
{
  loop l;
  l.where = read_place (entry);
  l.level = entry.at ("level");
  l.depth = entry.at ("depth");
  l.note = entry.value ("note", "");
  l.entry = entry;
  l.scheduled = entry.contains ("max_live");
  if (!l.scheduled)
    return l;
  check_kernel (entry);
  l.fits = entry.at ("fits");
  l.max_live_int = entry["max_live"].at ("int");
  l.max_live_fp = entry["max_live"].at ("fp");
  l.entry["registers"] = m_unit.at ("ssp").at ("machine").at ("registers");
  return l;
}

std::map<std::string, function>
unit_reader::functions () const
{
  std::map<std::string, function> found;
  for (const json &entry : m_unit.at ("functions"))
    if (!in_system_header (entry))
      found.emplace (entry.at ("symbol"), read_function (entry));
  for (const json &entry : m_unit.at ("loop_nests"))
    if (auto owner = found.find (entry.at ("symbol"));
        owner != found.end () && !in_system_header (entry))
      owner->second.loops.push_back (read_loop (entry));
  return found;
}

/* Note in IS_STALE whether each source of F is newer than the report NAME.  */
void
find_stale (const function &f, const fs::path &name,
            std::map<std::string, bool> &is_stale)
{
  auto look_at = [&] (const place &where) {
    if (auto [entry, is_new] = is_stale.try_emplace (where.file); is_new)
      {
        std::error_code missing;
        auto changed = fs::last_write_time (where.file, missing);
        entry->second = !missing && changed > fs::last_write_time (name);
      }
  };
  look_at (f.where);
  for (const remark &r : f.remarks)
    look_at (r.where);
}

} // namespace

std::string
readable (const std::string &symbol)
{
  return symbol.rfind ("_Z", 0) == 0 ? boost::core::demangle (symbol.c_str ())
                                     : symbol;
}

build
read_build (const fs::path &folder)
{
  std::set<fs::path> names;
  std::error_code failure;
  for (const fs::directory_entry &entry :
       fs::directory_iterator (folder, failure))
    if (entry.path ().extension () == ".json")
      names.insert (entry.path ());
  if (failure)
    throw std::system_error (failure, "cannot read " + folder.string ());
  if (names.empty ())
    throw std::runtime_error (
        "no reports in " + folder.string ()
        + "; compile with -fplugin-arg-tailor-report=DIR");

  build b;
  b.inputs.assign (names.begin (), names.end ());
  std::set<std::tuple<std::string, std::string, int>> seen;
  for (const fs::path &name : names)
    try
      {
        unit_reader unit (name);
        b.jobs.merge (unit.jobs ());
        std::map<std::string, bool> is_stale;
        for (auto &[symbol, f] : unit.functions ())
          if (seen.emplace (symbol, f.where.file, f.where.line).second)
            {
              find_stale (f, name, is_stale);
              b.functions.push_back (std::move (f));
            }
        for (const auto &[file, stale] : is_stale)
          if (stale)
            b.stale.insert (file);
        ++b.units;
      }
    catch (const std::exception &fault)
      {
        b.damaged.push_back (name.string () + ": " + fault.what ());
      }
  return b;
}

} // namespace tailor::report
