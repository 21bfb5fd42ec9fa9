/* Runs a program under QEMU with the meter's plugin.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_RUN_H
#define TAILOR_METER_RUN_H

#include "executable.h"
#include "record.h"

#include <vector>

namespace tailor::meter
{

struct run_result
{
  int exit_status;
  std::vector<insn_record> records;
};

/* Run PROGRAM with ARGUMENTS and only the NAME=VALUE settings of ENVIRONMENT.
   Throws unless it exits, with whatever status, and was measured.  */
run_result run_program (const executable &program,
                        const std::vector<std::string> &arguments,
                        const std::vector<std::string> &environment);

}

#endif
