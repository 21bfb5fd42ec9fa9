/* Running the checkers, and reporting what they find.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/options.h"
#include "tailor/rtl/remarks.h"
#include "tailor/verify/frames.h"
#include "tailor/verify/paths.h"
#include "tailor/verify/verify.h"

namespace tailor::verify
{

namespace
{

class checking_pass final : public rtl_opt_pass
{
public:
  checking_pass (const char *name, std::function<void ()> run)
      : rtl_opt_pass (
          { RTL_PASS, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0 }, g),
        m_run (std::move (run))
  {
  }

  unsigned
  execute (function *) override
  {
    m_run ();
    return 0;
  }

private:
  std::function<void ()> m_run;
};

/* The passes that have changed the current function.  */
std::vector<std::string> suspects;
unsigned long changes_before_stage;

void
report (const fault &f, const std::string &after)
{
  location_t where = f.insn && INSN_HAS_LOCATION (f.insn)
                         ? INSN_LOCATION (f.insn)
                         : DECL_SOURCE_LOCATION (current_function_decl);
  error_at (where, "tailor: verify: after %s, in %qs at insn %d: %s",
            after.c_str (), current_function_name (),
            f.insn ? INSN_UID (f.insn) : 0, f.what.c_str ());
}

} // namespace

opt_pass *
make_recording_pass (const char *name, bool compare)
{
  return new checking_pass ("*tailor-record", [=] {
    changes_before_stage = changes_made ();
    if (compare && pass_enabled (name))
      record_values ();
  });
}

opt_pass *
make_values_pass (const char *name, bool compare)
{
  return new checking_pass ("*tailor-values", [=] {
    if (changes_made () != changes_before_stage
        && !std::count (suspects.begin (), suspects.end (), name))
      suspects.push_back (name);
    if (compare && pass_enabled (name))
      if (std::optional<fault> f = check_values ())
        report (*f, name);
  });
}

opt_pass *
make_frames_pass ()
{
  return new checking_pass ("*tailor-frames", [] {
    std::string names;
    for (const std::string &name : std::exchange (suspects, {}))
      names += (names.empty () ? "" : ",") + name;
    if (std::optional<fault> f = optimize ? check_frames () : std::nullopt)
      report (*f, names.empty () ? "no pass" : names);
  });
}

} // namespace tailor::verify
