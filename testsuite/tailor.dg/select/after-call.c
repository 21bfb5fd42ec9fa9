/* A debug insn after the call that precedes the loop changes nothing.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -g -fcompare-debug -fno-pie -mno-abicalls" } */

void start (void);

int
walk (int *p, int *end, int s, int t)
{
  start ();
  int one = 1;
  do
    {
      if (p[0] & 4)
        s = 7, t = 9;
      p = (int *)p[1];
      s ^= t, t += s;
    }
  while (p != end);
  return s + one;
}

/* { dg-final { scan-remark {select: replaces a branch} } } */
