/* The ends of these loops share one saved register, and each takes one insn to
   make from its start.  Making them afresh would add code.  */
/* { dg-do compile } */
/* { dg-options "-Os -fplugin-arg-tailor-only=unspeculate" } */

__attribute__ ((cold)) int next (void);
static double first[40], second[50];
double *arrays[] = { first, second };

void
fill (void)
{
  for (int i = 0; i < 40; ++i)
    first[i] = next ();
  for (int i = 0; i < 50; ++i)
    second[i] = next ();
}

/* { dg-final { scan-remark-not {sink-hoisted: makes a constant} { target mips*-*-* } } } */
