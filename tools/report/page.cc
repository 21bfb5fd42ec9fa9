/* The page: page.html, with the build and its sources as data.  page.js draws
   that data.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "../lib/files.h"
#include "advice.h"
#include "kernel.h"
#include "output.h"
#include "save-graph.h"

#include <fstream>
#include <set>

namespace tailor::report
{

namespace
{

constexpr std::string_view page =
#include "page.inc"
    ;

/* The lines that are kept on each side of one that is spoken of.  */
constexpr int context_lines = 4;
constexpr size_t max_line_length = 400;
/* A ranking can be expanded to this many rows.  */
constexpr size_t expanded_rows = 200;

/* Numbers for strings, so that the page holds each once.  */
class string_pool
{
public:
  size_t
  operator() (const std::string &text)
  {
    auto [entry, is_new] = m_numbers.emplace (text, m_strings.size ());
    if (is_new)
      m_strings.push_back (text);
    return entry->second;
  }

  const std::vector<std::string> &
  strings () const
  {
    return m_strings;
  }

private:
  std::map<std::string, size_t> m_numbers;
  std::vector<std::string> m_strings;
};

class page_data
{
public:
  json describe (const build &b, const summary &s);

  /* The source files that have been spoken of.  */
  std::vector<std::string> files () const;

private:
  json describe (const function &f);
  json describe (const loop &l, bool has_profile);
  json describe (const table &t, size_t top);
  json describe (const place &where);
  json sources ();

  string_pool m_pool;
  /* The lines of each file that are spoken of.  */
  std::map<std::string, std::set<int64_t>> m_lines;
};

json
page_data::describe (const place &where)
{
  m_lines[where.file].insert (where.line);
  return { m_pool (where.file), where.line };
}

json
page_data::describe (const loop &l, bool has_profile)
{
  json result = { { "at", describe (l.where) } };
  for (const char *key :
       { "level", "selected", "reason", "ii", "res_mii", "rec_mii", "levels",
         "values", "max_live", "invariants", "registers" })
    if (l.entry.contains (key))
      result[key] = l.entry[key];
  if (!l.scheduled)
    {
      result["advice"] = advice_for (result["reason"].dump (), has_profile);
      return result;
    }
  json &operations = result["operations"] = json::array ();
  for (const json &operation : l.entry["operations"])
    operations.push_back ({ operation["time"], m_pool (operation["insn"]),
                            operation.value ("line", json ()) });
  for (const char *file : { "int", "fp" })
    result["live"][file] = live_in_period (l.entry, file);
  return result;
}

json
page_data::describe (const function &f)
{
  json result = { { "name", f.name },
                  { "at", describe (f.where) },
                  { "blocks", f.blocks },
                  { "bundles", f.bundles },
                  { "alias", f.alias },
                  { "remarks", json::array () },
                  { "loops", json::array () },
                  { "symbol", f.symbol },
                  { "inlined", f.inlined },
                  { "lines", json::array () },
                  { "measured", f.measured.cycles () } };
  if (!f.blocks.is_null ())
    try
      {
        result["saves"] = draw_saves (f.blocks);
      }
    catch (const std::exception &fault)
      {
        result["saves"]["fault"] = fault.what ();
      }
  for (const auto &[where, counts] : f.lines)
    result["lines"].push_back ({ describe (where), counts.cycles (),
                                 m_pool (chief_causes (counts)) });
  if (f.calls)
    result["calls"] = *f.calls;
  for (const remark &r : f.remarks)
    result["remarks"].push_back (
        { describe (r.where), r.applied, m_pool (r.pass + ": " + r.message),
          std::round (r.cycles * 100) / 100, r.count,
          m_pool (r.applied ? ""
                            : advice_for (r.message, f.calls.has_value ())) });
  for (const loop &l : f.loops)
    result["loops"].push_back (describe (l, f.calls.has_value ()));
  return result;
}

std::vector<std::string>
page_data::files () const
{
  std::vector<std::string> names;
  names.reserve (m_lines.size ());
  for (const auto &[name, lines] : m_lines)
    names.push_back (name);
  return names;
}

/* For each file, the text of the lines near those in m_lines, by number.  */
json
page_data::sources ()
{
  json files = json::object ();
  for (const auto &[name, wanted] : m_lines)
    {
      std::error_code ignored;
      if (!std::filesystem::is_regular_file (name, ignored))
        continue;
      std::ifstream in (name);
      std::string line;
      for (int64_t number = 1; std::getline (in, line); ++number)
        {
          auto near = wanted.lower_bound (number - context_lines);
          if (near == wanted.end ())
            break;
          if (*near > number + context_lines)
            continue;
          if (!line.empty () && line.back () == '\r')
            line.pop_back ();
          files[std::to_string (m_pool (name))][std::to_string (number)]
              = line.substr (0, max_line_length);
        }
    }
  return files;
}

json
page_data::describe (const table &t, size_t top)
{
  json result = { { "headings", t.headings },
                  { "rows", json::array () },
                  { "ranked", t.ranked } };
  json &rows = result["rows"];
  for (const row &r : t.rows)
    {
      if (t.ranked && rows.size () == std::max (top, expanded_rows))
        break;
      rows.push_back ({ { "cells", r.cells },
                        { "function", r.function },
                        { "advice", r.advice } });
      if (r.subject)
        rows.back ()["at"] = describe (*r.subject);
    }
  if (const auto &p = t.drawing)
    result["plot"] = { { "across", p->across },
                       { "up", p->up },
                       { "int", p->integer },
                       { "fp", p->floating } };
  return result;
}

json
page_data::describe (const build &b, const summary &s)
{
  json data
      = { { "headline", s.headline },   { "damaged", b.damaged },
          { "gains", s.gains },         { "top", s.top },
          { "stale", b.stale },         { "context", context_lines },
          { "tables", json::array () }, { "functions", json::array () } };
  for (const table &t : s.tables)
    data["tables"].push_back (describe (t, s.top));
  if (b.run)
    data["measured"] = b.run->total ().cycles ();
  for (const function &f : b.functions)
    data["functions"].push_back (describe (f));
  data["sources"] = sources ();
  data["strings"] = m_pool.strings ();
  return data;
}

} // namespace

void
write_page (const build &b, const summary &s,
            const std::filesystem::path &name)
{
  page_data contents;
  json data = contents.describe (b, s);
  check_outputs ({ name }, b.inputs);
  check_outputs ({ name }, contents.files ());
  constexpr std::string_view marker = "@DATA@";
  size_t at = page.find (marker);
  std::string out (page.substr (0, at));
  /* With no "<" in it, nothing in the data can end its element.  */
  for (char c : data.dump (-1, ' ', false, json::error_handler_t::replace))
    if (c == '<')
      out += "\\u003c";
    else
      out += c;
  out += page.substr (at + marker.size ());
  write_files ({ { name, out } });
}

} // namespace tailor::report
