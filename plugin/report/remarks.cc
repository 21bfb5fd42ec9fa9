/* Remarks, for -fopt-info, dumps and the report; and the counter behind
   "bisect".

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include "tailor/gcc.h"

#include "tailor/driver/context.h"
#include "tailor/report/remarks.h"
#include "tailor/rtl/frequency.h"

namespace tailor
{

namespace
{

struct
{
  const char *pass = "";
  const char *(*group_of) (const char *) = nullptr;
  bool keep = false;
  std::optional<unsigned long> limit;
  unsigned long changes = 0;
  std::vector<remark> kept;
} state;

__attribute__ ((format (printf, 1, 0))) std::string
format_text (const char *format, va_list arguments)
{
  constexpr size_t max_length = 1024;
  char text[max_length];
  vsnprintf (text, sizeof text, format, arguments);
  return text;
}

void
publish (bool applied, place where, double cycles, const std::string &message)
{
  const char *group = state.group_of (state.pass);
  cycles *= where.correction ();
  if (dump_enabled_p ())
    {
      char estimate[64] = "";
      if (cycles >= 0.005)
        snprintf (estimate, sizeof estimate, " (about %.2f cycles a call)",
                  cycles);
      dump_printf_loc (
          applied ? MSG_OPTIMIZED_LOCATIONS : MSG_MISSED_OPTIMIZATION,
          dump_user_location_t::from_location_t (where.location ()),
          "tailor: %s%s%s: %s%s\n", group ? group : "", group ? ": " : "",
          state.pass, message.c_str (), estimate);
    }
  if (state.keep)
    {
      expanded_location source = expand_location (where.location ());
      state.kept.push_back ({ applied, group ? group : state.pass, state.pass,
                              source.file ? source.file : "", source.line,
                              source.column, cycles, message });
    }
}

} // namespace

place::place (const rtx_insn *insn) : place ()
{
  constexpr int max_distance = 16;
  if (insn && !BARRIER_P (insn) && BLOCK_FOR_INSN (insn))
    m_runs = frequency (BLOCK_FOR_INSN (insn));
  for (int seen = 0; insn && seen < max_distance; insn = NEXT_INSN (insn))
    if (NONDEBUG_INSN_P (insn))
      {
        if (INSN_HAS_LOCATION (insn))
          {
            m_location = INSN_LOCATION (insn);
            return;
          }
        ++seen;
      }
}

bool
remarks_wanted ()
{
  return state.keep || dump_enabled_p ();
}

bool
approve (place where, double cycles, const char *format, ...)
{
  if (state.limit && state.changes >= *state.limit)
    return false;
  context ().changed = true;
  bool last = state.limit == ++state.changes;
  if (!last && !remarks_wanted ())
    return true;

  va_list arguments;
  va_start (arguments, format);
  std::string message = format_text (format, arguments);
  va_end (arguments);
  publish (true, where, cycles, message);
  if (last)
    inform (where.location (), "tailor: change %lu, the last, is by %qs: %s",
            state.changes, state.pass, message.c_str ());
  return true;
}

void
missed (place where, double cycles, const char *format, ...)
{
  if (!remarks_wanted ())
    return;
  va_list arguments;
  va_start (arguments, format);
  publish (false, where, cycles, format_text (format, arguments));
  va_end (arguments);
}

void
configure_remarks (bool keep, std::optional<unsigned long> bisect,
                   const char *(*group_of) (const char *))
{
  state.group_of = group_of;
  state.keep = keep;
  state.limit = bisect;
}

remarking_scope::remarking_scope (const char *pass)
    : m_outer (std::exchange (state.pass, pass))
{
}

remarking_scope::~remarking_scope () { state.pass = m_outer; }

unsigned long
changes_made ()
{
  return state.changes;
}

std::vector<remark>
take_remarks ()
{
  return std::exchange (state.kept, {});
}

} // namespace tailor
