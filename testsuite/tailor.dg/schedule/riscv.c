/* The same for the RISC-V Rocket.  */
/* { dg-do run { target riscv*-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule -fno-schedule-insns -mtune=rocket" } */

#include "fires.c"

/* { dg-final { scan-remark {late-schedule: lifts an instruction} } } */
