/* What a run can tell the compiler and the linker.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_FEEDBACK_H
#define TAILOR_METER_FEEDBACK_H

#include "../lib/profile.h"
#include "core.h"

namespace tailor::meter
{

/* The text of a file for the plugin's argument "feedback".  */
std::string make_feedback (const std::vector<profile> &runs);

/* A linker script that puts the code of RUN together, in an order that suits
   its core's cache.  MAP is the path of the linker's map of the program.  If
   IS_BARE, it is just the list of input sections.  */
std::string make_order (const profile &run, const std::string &map,
                        bool is_bare);

}

#endif
