/* An argument that is narrower than its register arrives extended, so it may be
   read as a whole without the copy that stock code makes first.  */
/* { dg-do compile { target mips*-*-* } } */
/* { dg-options "-O2 -march=vr4300 -mabi=o64 -mno-abicalls -fno-pic -fplugin-arg-tailor-grow=9" } */

int other (void);
void sink (int, unsigned, int, unsigned, int);

void
widen (int x, unsigned y, unsigned z, char w)
{
  sink (w || other (), y, x, y, (w < 0 ? 1LL : (long long)z - w) > x);
}

/* { dg-final { scan-remark {coalesces a copy} } } */
