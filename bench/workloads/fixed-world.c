/* Stands in for the clock and the process number, so that runs repeat.
   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

enum
{
  now = 1000000000
};

time_t
__wrap_time (time_t *result)
{
  if (result)
    *result = now;
  return now;
}

clock_t
__wrap_clock (void)
{
  return 0;
}

int
__wrap_gettimeofday (struct timeval *result, void *zone)
{
  (void)zone;
  *result = (struct timeval){ .tv_sec = now };
  return 0;
}

int
__wrap_getrusage (int who, struct rusage *result)
{
  (void)who;
  *result = (struct rusage){ 0 };
  return 0;
}

int
__wrap_getpid (void)
{
  return 1000;
}

/* The C library's headers rename these calls where time_t is made wider.  */
#define ALSO_AS(WIDE, NAME)                                                   \
  __typeof__ (__wrap_##NAME) __wrap_##WIDE                                    \
      __attribute__ ((alias ("__wrap_" #NAME)))
ALSO_AS (__time64, time);
ALSO_AS (__gettimeofday64, gettimeofday);
ALSO_AS (__getrusage64, getrusage);
