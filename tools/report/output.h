/* The two forms of a report: text, and a page.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_OUTPUT_H
#define TAILOR_REPORT_OUTPUT_H

#include "summary.h"

namespace tailor::report
{

/* TEXT with nothing in it that a terminal would act on.  */
std::string printable (std::string text);

void print_summary (const summary &s);

/* Write a page that needs no other file.  Throw on failure.  */
void write_page (const build &b, const summary &s,
                 const std::filesystem::path &name);

} // namespace tailor::report

#endif
