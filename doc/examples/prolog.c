/* For "prolog": an allocator whose usual path touches only globals.  */

#include <stdio.h>
#include <stdlib.h>

char *arena, *arena_end;
long wasted;

__attribute__ ((noinline)) void *
allocate (size_t size)
{
  size = (size + 7) & -8;
  if ((size_t)(arena_end - arena) < size)
    {
      wasted += arena_end - arena;
      free (arena_end ? arena_end - 4096 : NULL);
      arena = malloc (4096);
      arena_end = arena + 4096;
    }
  arena += size;
  return arena - size;
}

int
main (void)
{
  for (int i = 0; i < 100000; ++i)
    *(int *)allocate (4 + i % 16) = i;
  printf ("%ld\n", wasted);
  return 0;
}
