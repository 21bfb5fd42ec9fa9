/* The chain of frame pointers agrees with the unwind tables.  */
/* { dg-do run { target x86_64-*-* riscv64-*-* aarch64-*-* powerpc-*-* } } */
/* { dg-options "-O2 -fno-omit-frame-pointer -funwind-tables" } */

#include "shapes.h"
#include "trace.h"

OPAQUE static void
at_depth (void)
{
  struct trace t;
  void **frame = __builtin_frame_address (0);
  for (int i = 1, last = trace_to (&t, drive); i <= last + 1; i++)
    {
#if defined __riscv
      frame -= 2;
#endif
#if defined __powerpc__
      CHECK ((_Unwind_Ptr)((void **)frame[0])[1] == t.returns[i]);
#else
      CHECK ((_Unwind_Ptr)frame[1] == t.returns[i]);
#endif
      frame = frame[0];
    }
}

int
main (void)
{
  drive ();
  return 0;
}

/* { dg-final { scan-remark {the prologue stays: the function has a frame pointer} { target x86_64-*-* riscv64-*-* } } } */
/* { dg-final { scan-remark {place-saves: sets up the frame} { target aarch64-*-* } } } */
