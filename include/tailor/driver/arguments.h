/* What the user asked for, in plugin arguments and function attributes.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#pragma once

#include "tailor/gcc.h"

namespace tailor
{

using name_set = std::set<std::string, std::less<>>;

struct user_options
{
  name_set enabled, disabled, dumped;
  std::optional<name_set> only;
  std::optional<std::string> report;
  std::optional<unsigned long> bisect;
  bool verify = false;
  /* The entries of the table of parameters that were given.  */
  std::map<std::string, std::string, std::less<>> values;

  /* The value of the numeric parameter NAME, if it was given.  */
  std::optional<long> number (std::string_view name) const;
};

const user_options &options ();

/* Read the plugin's arguments, and diagnose bad ones.  */
void parse_arguments (const plugin_name_args &plugin);

/* The items of a comma-separated LIST, without the spaces around them.  */
std::vector<std::string> split_list (const std::string &list);

/* Make "no_tailor" a known attribute.  */
void register_attributes ();

/* Whether the pass called NAME should run on the function DECL; or, if that
   is null, may run on any.  */
bool pass_enabled (std::string_view name, tree decl = current_function_decl);

/* Whether the user chose a value of GCC's OPTION for FUNCTION, on its command
   line or by an attribute.  This holds at link time too.  */
bool user_chose (int gcc_options::*option,
                 tree function = current_function_decl);

/* Whether its dumps were asked for.  */
bool is_dumped (std::string_view name);

/* Its group, or null.  */
const char *group_of (const char *name);

} // namespace tailor
