/* A shared library whose functions call one another, a function that can be
   interposed, and a function of another module's.  */

static int seen[4] = { 1, 2, 3, 4 };

__attribute__ ((noinline)) int
interposable (int x)
{
  return x + seen[0];
}

/* This returns with the other module's global pointer.  */
__attribute__ ((noinline)) static int
call_back (int (*other) (int), int x)
{
  return other (x + seen[1]);
}

__attribute__ ((noinline)) static int
local (int x)
{
  return seen[x & 3];
}

int (*address_of_local (void)) (int) { return local; }

int
run (int (*other) (int), int x)
{
  if (x < 0)
    return x;
  int sum = call_back (other, x);
  sum += local (2) + seen[3];
  return sum + interposable (x) * (address_of_local () == local);
}
