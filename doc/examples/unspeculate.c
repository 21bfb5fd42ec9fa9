/* For "unspeculate": an interpreter that decodes every field of each
   instruction before it dispatches, as interpreters commonly do.  */

#include <stdio.h>

__attribute__ ((noinline)) int
run (const unsigned *pc, int *r)
{
  for (;;)
    {
      unsigned word = *pc++;
      int *a = &r[word >> 8 & 15], *b = &r[word >> 16 & 15],
          *c = &r[word >> 24];
      switch (word & 7)
        {
        case 0:
          *a = (*b + *c) & 0xffff;
          break;
        case 1:
          ++*a;
          break;
        case 2:
          if (--r[0])
            pc -= 5;
          break;
        case 3:
          return *a;
        case 4:
          *a = *b - *c;
          break;
        case 5:
          *a = *b;
          break;
        }
    }
}

int
main (void)
{
  static const unsigned code[] = { 0x101, 0x201, 0x02010300, 0x101, 2, 0x303 };
  int registers[16] = { 50000 };
  printf ("%d\n", run (code, registers));
  return 0;
}
