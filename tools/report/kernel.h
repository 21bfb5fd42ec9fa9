/* A kernel, as an entry of "loop_nests" describes it.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_KERNEL_H
#define TAILOR_REPORT_KERNEL_H

#include <nlohmann/json.hpp>

#include "tailor/core/max-live.h"

namespace tailor::report
{

/* Throw unless the stages and times of ENTRY agree with each other.  The
   functions below take that for granted.  */
void check_kernel (const nlohmann::json &entry);

/* The stages of ENTRY, with inner loops of at most MOST_TRIPS, and enough
   outer iterations to reach the steady state.  */
kernel_shape read_shape (const nlohmann::json &entry, uint64_t most_trips);

/* The values of ENTRY in register class FILE.  */
std::vector<kernel_variable> read_variables (const nlohmann::json &entry,
                                             const std::string &file);

/* How many of those are live in each cycle of one period of the steady state.
   This is empty if the period is too long to count.  */
std::vector<int> live_in_period (const nlohmann::json &entry,
                                 const std::string &file);

} // namespace tailor::report

#endif
