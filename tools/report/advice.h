/* What a user can do about a missed chance.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_ADVICE_H
#define TAILOR_REPORT_ADVICE_H

#include <string_view>

namespace tailor::report
{

/* The remedy for the refusal that MESSAGE gives, or "" if none is known.
   A function that HAS_PROFILE gains nothing from being told its odds.  */
const char *advice_for (std::string_view message, bool has_profile);

} // namespace tailor::report

#endif
