/* Running the table's stages as passes of GCC's.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_DRIVER_H
#define TAILOR_DRIVER_H

#include "tailor/gcc.h"

namespace tailor
{

/* Give each stage its place in GCC's pipeline.  */
void register_stages (const char *plugin_name);

} // namespace tailor

#endif
