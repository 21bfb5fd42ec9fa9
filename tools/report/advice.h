/* What a user can do about a missed chance.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_ADVICE_H
#define TAILOR_REPORT_ADVICE_H

#include <string_view>

namespace tailor::report
{

/* The remedy for the refusal that MESSAGE gives, or "" if none is known.  */
const char *advice_for (std::string_view message);

} // namespace tailor::report

#endif
