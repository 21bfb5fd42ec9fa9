/* The meter's command line.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#ifndef TAILOR_METER_OPTIONS_H
#define TAILOR_METER_OPTIONS_H

#include "run.h"

namespace tailor::meter
{

struct options
{
  std::string command = "run";
  std::vector<std::string> operands;
  run_setting setting;
  std::optional<std::string> json;
  /* The file that is the program's standard input.  */
  std::string input = "/dev/stdin";
  /* An option that was given, and that a saved run cannot obey.  */
  std::string run_option;
  size_t top = 15;
  bool quiet = false;
  bool all = false;
  bool is_list = false;
};

/* Throws if they are not valid, and exits after --help or --version.  */
options parse_options (int argc, char **argv);

}

#endif
