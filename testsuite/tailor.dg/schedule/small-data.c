/* A load of one small variable passes a store to another.  The checker of
   values must keep such variables apart.  */
/* { dg-do compile { target mips-*-* mipsel-*-* } } */
/* { dg-options "-O2 -march=r3000 -mfp32 -G8 -fno-pic -mno-abicalls -fplugin-arg-tailor-only=schedule" } */

short ready;
int *count;

int
reset (void)
{
  ready = 1;
  *count = 0;
  return 0;
}

/* { dg-final { scan-function reset {gp_rel\(count\).*gp_rel\(ready\)} } } */
