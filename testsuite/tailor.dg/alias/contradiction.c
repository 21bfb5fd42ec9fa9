/* The run-time library catches a false proof, by an overlap of one byte.
   SPDX-License-Identifier: GPL-3.0-or-later  */
/* { dg-do run } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=none" } */

#include <signal.h>
#include <unistd.h>

#include "probe.h"

static volatile sig_atomic_t expected;

static void
aborted (int signal_number)
{
  _exit (!expected);
}

int
main (void)
{
  static const char table[] = "2 -11-main";
  struct activation *call = calloc (1, 512);
  call->table = table;
  signal (SIGABRT, aborted);
  __tailor_alias_probe (call, 125, 0 | 4 << size_shift);
  __tailor_alias_probe (call, 129, 1 | 4 << size_shift);
  expected = 1;
  __tailor_alias_probe (call, 128, 1 | 4 << size_shift);
  return 1;
}
