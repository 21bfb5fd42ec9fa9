/* The same for the VR4300.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -fplugin-arg-tailor-only=schedule -fno-schedule-insns -march=vr4300 -mfix4300 -mabi=32 -mfp32" } */

#include "fires.c"

/* { dg-final { scan-remark {late-schedule: lifts an instruction} } } */
