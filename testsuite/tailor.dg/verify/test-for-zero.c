/* Where ROOM is folded to 0, the unsigned comparison becomes a test for zero.  */
/* { dg-do compile } */
/* { dg-options "-O2 -fno-thread-jumps -fplugin-arg-tailor-only=fold-definitions" } */

unsigned long fill (void);
void fail (int) __attribute__ ((noreturn));

void
check (const unsigned long *sizes)
{
  for (;; sizes += 3)
    {
      unsigned long room = 0;
      if (sizes[2] < 9)
        room = sizes[1] * fill () + 1;
      else
        fill ();
      if (sizes[0] > room)
        fail (0);
    }
}
