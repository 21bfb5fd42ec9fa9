/* The checker of frames: does the final code keep to the ABI, and does its
   unwind table tell the truth?

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_VERIFY_FRAMES_H
#define TAILOR_VERIFY_FRAMES_H

#include "tailor/gcc.h"

#include "tailor/verify/flow.h"

namespace tailor::verify
{

/* The first fault of the current function, which is about to be written.  */
std::optional<fault> check_frames ();

} // namespace tailor::verify

#endif
