/* Plugin arguments and the function attribute.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>

#include "tailor/driver/arguments.h"
#include "table.h"

#include "plugin.h"
#include "spellcheck.h"

namespace tailor
{

namespace
{

user_options given;

constexpr const char *attribute_name = "no_tailor";

/* Diagnose WHAT called NAME as unknown, and suggest the nearest of KNOWN.  */
void
unknown_name (location_t where, const char *what, const std::string &name,
              const std::vector<const char *> &known)
{
  const char *nearest
      = *boost::min_element (known, [&] (const char *a, const char *b) {
          return get_edit_distance (name.c_str (), a)
                 < get_edit_distance (name.c_str (), b);
        });
  error_at (where, "tailor: unknown %s %qs; did you mean %qs?", what,
            name.c_str (), nearest);
}

bool
is_called (const pass_description &pass, std::string_view name)
{
  return name == pass.name || (pass.group && name == pass.group);
}

/* Whether NAME is that of a pass or a group, which may be turned off if
   FOR_OFF.  If not, say so at WHERE.  */
bool
check_pass (const std::string &name, location_t where, bool for_off)
{
  std::vector<const char *> known;
  for (const pass_description &pass : passes)
    {
      if (is_called (pass, name))
        {
          bool fixed = for_off && pass.kind == pass_kind::safeguard;
          if (fixed)
            error_at (where,
                      "tailor: %qs cannot be turned off, as the other passes "
                      "rely on it",
                      pass.name);
          return !fixed;
        }
      known.push_back (pass.name);
      known.push_back (pass.group ? pass.group : pass.name);
    }
  unknown_name (where, "pass", name, known);
  return false;
}

void
add_passes (name_set &names, const std::string &list)
{
  for (const std::string &name : split_list (list))
    if (name != "none"
        && check_pass (name, UNKNOWN_LOCATION, &names == &given.disabled))
      names.insert (name);
}

bool
has (const name_set &names, const char *name)
{
  return name && names.count (name);
}

const pass_description &
pass_called (std::string_view name)
{
  static const auto index = [] {
    std::unordered_map<std::string_view, const pass_description *> made;
    for (const pass_description &pass : passes)
      made[pass.name] = &pass;
    return made;
  }();
  return *index.at (name);
}

/* What "enable" and "disable" say of PASS.  Its own name outranks its
   group's.  */
std::optional<bool>
switched (const pass_description &pass)
{
  for (const char *name : { pass.name, pass.group })
    if (has (given.disabled, name) || has (given.enabled, name))
      return !has (given.disabled, name);
  return std::nullopt;
}

/* Whether PASS needs no argument at -O2; or, if FOR_SIZE, at -Os.  */
bool
is_default (const pass_description &pass, bool for_size = false)
{
  const auto &listed = machine ().tuned ().gainful_passes;
  return pass.kind == pass_kind::speed
         && (!listed || (!for_size && boost::count (*listed, pass.name)));
}

/* If no pass is on by default, say so, and how to turn some on.  */
void
explain_idleness ()
{
  if (none_of (passes, [] (auto &pass) { return is_default (pass); }))
    fputs ("No pass is on by default for this target, so the code is GCC's "
           "own.\nTo turn some on, name them: "
           "-fplugin-arg-tailor-enable=A,B\n",
           stderr);
}

/* TEXT, the value of argument KEY, as a number from LEAST to MOST.  */
long
parse_number (const char *key, const std::string &text, long least, long most)
{
  long value = 0;
  std::string digits = boost::trim_copy (text);
  const char *end = digits.data () + digits.size ();
  auto [rest, failure] = std::from_chars (digits.data (), end, value);
  if (failure != std::errc () || rest != end || value < least || value > most)
    error ("tailor: %qs needs a whole number from %ld to %ld, not %qs", key,
           least, most, text.c_str ());
  return value;
}

void print_help ();

struct argument
{
  const char *name;
  /* What follows "=", or null if nothing may.  */
  const char *value;
  const char *meaning;
  void (*take) (const std::string &value);
};

const std::vector<argument> arguments = {
  { "enable", "A,B", "Add to the default passes",
    [] (const std::string &list) { add_passes (given.enabled, list); } },
  { "disable", "A,B", "Take from the default passes",
    [] (const std::string &list) { add_passes (given.disabled, list); } },
  { "only", "A,B", "Run exactly these passes, or \"none\"",
    [] (const std::string &list) {
      add_passes (given.only ? *given.only : given.only.emplace (), list);
    } },
  { "report", "DIR", "Write a JSON report for each unit in DIR",
    [] (const std::string &folder) { given.report = folder; } },
  { "dump", "A,B", "Write RTL dumps of these passes",
    [] (const std::string &list) { add_passes (given.dumped, list); } },
  { "verify", nullptr,
    "Check frames, calls, unwind tables, and the values of RTL stages",
    [] (const std::string &) { given.verify = true; } },
  { "bisect", "N", "Make only the first N changes, and name the last",
    [] (const std::string &text) {
      given.bisect = parse_number ("bisect", text, 0, INT_MAX);
    } },
  { "help", nullptr, "Print this",
    [] (const std::string &) { print_help (); } },
  { "version", nullptr, "Print the version",
    [] (const std::string &) {
      fputs ("tailor " TAILOR_VERSION "\n", stderr);
      explain_idleness ();
    } },
};

const char *
state_of_group (std::string_view group)
{
  bool has_on = false, has_off = false;
  for (const pass_description &pass : passes)
    if (is_called (pass, group))
      (is_default (pass) ? has_on : has_off) = true;
  return !has_on ? "off" : has_off ? "some" : "on";
}

void
print_help ()
{
  auto row = [] (const char *name, const char *value, const char *meaning) {
    std::string usage = value ? std::string (name) + "=" + value : name;
    fprintf (stderr, "  %-24s %s\n", usage.c_str (), meaning);
  };
  fputs ("Arguments of tailor, each after -fplugin-arg-tailor-:\n", stderr);
  for (const argument &a : arguments)
    row (a.name, a.value, a.meaning);
  for (const parameter &p : parameters)
    row (p.name, p.least == p.most ? "TEXT" : "N", p.meaning);
  fputs ("Passes, and whether they are on at -O2 for this target.  A group's "
         "name\n"
         "stands for the passes below it.  Those marked auto run whenever "
         "another\npass changes code.\n",
         stderr);
  std::string_view group;
  for (const pass_description &pass : passes)
    {
      const char *state = pass.kind == pass_kind::safeguard ? "auto"
                          : is_default (pass)               ? "on"
                                                            : "off";
      if (pass.group && std::exchange (group, pass.group) != pass.group)
        fprintf (stderr, "  %-20s %-4s The group of:\n", pass.group,
                 state_of_group (group));
      fprintf (stderr,
               pass.group ? "    %-18s %-4s %s\n" : "  %-20s %-4s %s\n",
               pass.name, state, pass.job);
    }
  explain_idleness ();
}

/* Whether KEY has a VALUE just if it WANTS one.  */
bool
check_value (const char *key, const char *value, bool wants)
{
  if (wants && (!value || !*value))
    error ("tailor: %qs needs a value", key);
  else if (!wants && value)
    error ("tailor: %qs takes no value", key);
  else
    return true;
  return false;
}

void
parse_argument (const char *key, const char *value)
{
  std::vector<const char *> known;
  for (const argument &a : arguments)
    {
      known.push_back (a.name);
      if (strcmp (key, a.name) != 0)
        continue;
      if (check_value (key, value, a.value))
        a.take (value ? value : "");
      return;
    }
  for (const parameter &p : parameters)
    {
      known.push_back (p.name);
      if (strcmp (key, p.name) != 0)
        continue;
      if (check_value (key, value, true))
        given.values[key] = p.least == p.most
                                ? value
                                : std::to_string (parse_number (
                                    key, value, p.least, p.most));
      return;
    }
  unknown_name (UNKNOWN_LOCATION, "argument", key, known);
}

tree
check_attribute (tree *node, tree name, tree values, int, bool *drop)
{
  if (TREE_CODE (*node) != FUNCTION_DECL)
    {
      warning (OPT_Wattributes, "%qE attribute only applies to functions",
               name);
      *drop = true;
    }
  for (; values; values = TREE_CHAIN (values))
    if (TREE_CODE (TREE_VALUE (values)) != STRING_CST)
      {
        error ("%qE attribute takes the names of passes, as strings", name);
        *drop = true;
      }
    else
      for (const std::string &pass :
           split_list (TREE_STRING_POINTER (TREE_VALUE (values))))
        check_pass (pass, input_location, true);
  return NULL_TREE;
}

bool
forbidden_by_attribute (const pass_description &pass, tree decl)
{
  for (tree found = DECL_ATTRIBUTES (decl);
       (found = lookup_attribute (attribute_name, found));
       found = TREE_CHAIN (found))
    {
      if (!TREE_VALUE (found))
        return true;
      for (tree value = TREE_VALUE (found); value; value = TREE_CHAIN (value))
        for (const std::string &name :
             split_list (TREE_STRING_POINTER (TREE_VALUE (value))))
          if (is_called (pass, name))
            return true;
    }
  return false;
}

/* Whether PASS is on for the function DECL; or, if that is null, may be for
   some function.  */
bool
is_on (const pass_description &pass, tree decl)
{
  auto any = [&] (auto test) {
    return any_of (passes, [&] (auto &other) {
      return test (other) && is_on (other, decl);
    });
  };
  /* A function that is left alone may still rely on a callee that is not.  */
  if (pass.kind == pass_kind::safeguard)
    return (decl && opt_for_fn (decl, flag_ipa_ra)
            && !opt_for_fn (decl, optimize_debug) && is_on (pass, NULL_TREE))
           || any ([] (const pass_description &other) {
                return other.kind == pass_kind::speed
                       || other.kind == pass_kind::optional;
              });
  auto is_refused = [&] (const pass_description &p) {
    return switched (p) == false || (decl && forbidden_by_attribute (p, decl));
  };
  int level = decl ? opt_for_fn (decl, optimize) : 2;
  if (level == 0 || (decl && opt_for_fn (decl, optimize_debug))
      || is_refused (pass)
      || (pass.needs && is_refused (pass_called (pass.needs))))
    return false;
  bool for_size = decl && opt_for_fn (decl, optimize_size);
  bool asked = given.only ? has (*given.only, pass.name)
                                || has (*given.only, pass.group)
               : pass.kind == pass_kind::report
                   ? given.report.has_value ()
                   : level >= 2 && is_default (pass, for_size);
  return asked || switched (pass) || any ([&] (const pass_description &other) {
           return other.needs && strcmp (other.needs, pass.name) == 0;
         });
}

} // namespace

const user_options &
options ()
{
  return given;
}

std::optional<long>
user_options::number (std::string_view name) const
{
  auto found = values.find (name);
  if (found == values.end ())
    return std::nullopt;
  return std::stol (found->second);
}

std::vector<std::string>
split_list (const std::string &list)
{
  std::vector<std::string> items;
  boost::split (items, list, [] (char c) { return c == ','; });
  for (std::string &item : items)
    boost::trim (item);
  boost::remove_erase (items, "");
  return items;
}

void
parse_arguments (const plugin_name_args &plugin)
{
  for (int i = 0; i < plugin.argc; ++i)
    parse_argument (plugin.argv[i].key, plugin.argv[i].value);
}

void
register_attributes ()
{
  static const attribute_spec attribute
      = { attribute_name,  0,      -1, true, false, false, false,
          check_attribute, nullptr };
  register_attribute (&attribute);
}

bool
pass_enabled (std::string_view name, tree decl)
{
  return is_on (pass_called (name), decl);
}

bool
user_chose (int gcc_options::*option, tree function)
{
  static gcc_options values, chosen;
  static cl_optimization read;
  if (cl_optimization *own = opts_for_fn (function);
      memcmp (read.explicit_mask, own->explicit_mask,
              sizeof read.explicit_mask)
      != 0)
    {
      read = *own;
      cl_optimization_restore (&values, &chosen, own);
    }
  return global_options_set.*option || chosen.*option;
}

const char *
group_of (const char *name)
{
  return pass_called (name).group;
}

bool
is_dumped (std::string_view name)
{
  const pass_description &pass = pass_called (name);
  return has (given.dumped, pass.name) || has (given.dumped, pass.group);
}

} // namespace tailor
