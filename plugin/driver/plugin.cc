/* The plugin's entry point.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "table.h"
#include "tailor/cost/budget.h"
#include "tailor/cost/feedback.h"
#include "tailor/driver/arguments.h"
#include "tailor/report/remarks.h"

#include "plugin-version.h"

namespace tailor
{

namespace
{

/* Whether the running compiler is the one that these headers describe.  The
   date and the configure line are not compared: packagers change them
   without changing the interface.  */
bool
built_for (const plugin_gcc_version &running)
{
  if (strcmp (running.basever, gcc_version.basever) != 0)
    {
      error ("tailor: built for GCC version %s, but this is version %s; "
             "rebuild it for this compiler",
             gcc_version.basever, running.basever);
      return false;
    }
  auto target_of = [] (std::string_view configuration) {
    size_t start = configuration.rfind ("--target=");
    if (start == std::string_view::npos)
      return std::string ();
    start += strlen ("--target=");
    return std::string (
        configuration.substr (start, configuration.find (' ', start) - start));
  };
  std::string ours = target_of (gcc_version.configuration_arguments);
  std::string theirs = target_of (running.configuration_arguments);
  if (ours != theirs)
    error ("tailor: built for target %qs, but this compiler is for %qs; "
           "rebuild it for this compiler",
           ours.c_str (), theirs.c_str ());
  return ours == theirs;
}

} // namespace

} // namespace tailor

__attribute__ ((visibility ("default"))) int plugin_is_GPL_compatible;

__attribute__ ((visibility ("default"))) int
plugin_init (plugin_name_args *plugin, plugin_gcc_version *running)
{
  using namespace tailor;
  if (!built_for (*running))
    return 1;

  const char *name = plugin->base_name;
  static plugin_info about
      = { TAILOR_VERSION,
          "Faster code for in-order cores; try -fplugin-arg-tailor-help" };
  register_callback (name, PLUGIN_INFO, nullptr, &about);

  parse_arguments (*plugin);
  if (options ().report)
    start_report (*options ().report);
  if (auto file = options ().values.find ("feedback");
      file != options ().values.end ())
    read_feedback (file->second);
  if (auto percent = options ().number ("grow"))
    limit_growth (*percent);
  for (const pass_description &pass : passes)
    describe_pass (pass.name, pass.job);
  configure_remarks (options ().report.has_value (), options ().bisect,
                     group_of);

  register_stages (name);
  run_at (name, PLUGIN_ATTRIBUTES, register_attributes);
  run_at (name, PLUGIN_FINISH_UNIT, write_report);
  return 0;
}
