/* The checkers behind "verify", as passes of GCC's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_VERIFY_VERIFY_H
#define TAILOR_VERIFY_VERIFY_H

#include "tailor/gcc.h"

namespace tailor::verify
{

/* The passes that go before and after a stage of the pass called NAME.  The
   second notes whether the stage changed anything and, if COMPARE, checks the
   values that the first recorded.  */
opt_pass *make_recording_pass (const char *name, bool compare);
opt_pass *make_values_pass (const char *name, bool compare);

/* The pass that goes just before "final".  */
opt_pass *make_frames_pass ();

} // namespace tailor::verify

#endif
