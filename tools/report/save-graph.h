/* The picture of where a function saves and restores its registers.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_REPORT_SAVE_GRAPH_H
#define TAILOR_REPORT_SAVE_GRAPH_H

#include "build.h"

namespace tailor::report
{

/* Lay out BLOCKS, which are as a report has "prolog".  Neighbours that have
   the same saves become one node, so that each edge left saves or restores.
   The result has a "width" and "height", "nodes" and "edges", in pixels from
   the top left.  Throw if BLOCKS is damaged.  */
json draw_saves (const json &blocks);

} // namespace tailor::report

#endif
