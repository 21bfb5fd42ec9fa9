/* The same for the Cortex-A53.  */
/* { dg-do run { target aarch64-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule -fno-schedule-insns -mtune=cortex-a53" } */

#include "fires.c"

/* { dg-final { scan-remark {late-schedule: lifts an instruction} } } */
