/* Reading feedback.  doc/feedback.md has the format.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <fstream>
#include <nlohmann/json.hpp>

#include "tailor/cost/feedback.h"

namespace tailor
{

namespace
{

constexpr int format_version = 1;

std::unordered_map<std::string, double> mispredictions;
std::unordered_map<std::string, std::string> targets;
std::unordered_map<std::string, measured_function> functions;

/* Folders differ from one build to the next, so a line goes by its file's own
   name.  */
template <typename Map>
const typename Map::mapped_type *
find_line (const Map &lines, location_t where)
{
  expanded_location at
      = lines.empty () ? expanded_location{} : expand_location (where);
  auto found = at.file ? lines.find (lbasename (at.file)
                                     + (":" + std::to_string (at.line)))
                       : lines.end ();
  return found == lines.end () ? nullptr : &found->second;
}

} // namespace

void
read_feedback (const std::string &path)
try
  {
    std::ifstream file (path);
    if (!file)
      return error ("tailor: cannot read %qs: %m", path.c_str ());
    const nlohmann::json top = nlohmann::json::parse (file);
    if (top.at ("feedback") != format_version)
      return error ("tailor: %qs is feedback of an unknown format",
                    path.c_str ());
    top.at ("mispredicted").get_to (mispredictions);
    top.at ("targets").get_to (targets);
    for (const auto &[name, row] : top.at ("functions").items ())
      functions[name] = { row.at (0), row.at (1) };
  }
catch (const std::exception &failure)
  {
    error ("tailor: %qs is not from %<tailor-meter feedback%>: %s",
           path.c_str (), failure.what ());
  }

bool
has_feedback ()
{
  return !functions.empty ();
}

std::optional<double>
measured_misprediction (location_t where)
{
  const double *share = find_line (mispredictions, where);
  return share ? std::optional (*share) : std::nullopt;
}

const char *
usual_target (location_t where)
{
  const std::string *name = find_line (targets, where);
  return name ? name->c_str () : nullptr;
}

std::optional<measured_function>
measured (tree function)
{
  if (functions.empty ())
    return std::nullopt;
  /* Each price of a function asks.  */
  static std::pair<unsigned, std::optional<measured_function>> last
      = { -1U, {} };
  if (last.first == DECL_UID (function))
    return last.second;
  std::string name = targetm.strip_name_encoding (
      IDENTIFIER_POINTER (DECL_ASSEMBLER_NAME (function)));
  auto found = functions.find (name.substr (0, name.find ('.')));
  last = { DECL_UID (function), found == functions.end ()
                                    ? std::nullopt
                                    : std::optional (found->second) };
  return last.second;
}

} // namespace tailor
