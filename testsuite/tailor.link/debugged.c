/* A program for GDB to step through.  Each function has one caller, and a
   parameter called plusN holds TURN + N for as long as it is in scope.  */

#define FUNCTION __attribute__ ((noinline)) int
#define RARELY(condition) __builtin_expect ((condition), 0)

volatile int turn, finished, sink;
int table[24] = { 3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8 }, copy[24];
struct
{
  int used, room, sum, count;
} pool = { 0, 1 };

static FUNCTION
grow (int plus20, int plus21, int plus22, int plus23, int plus24, int plus25)
{
  sink = plus21 + plus22 * plus23 - plus24 * plus25;
  return table[plus20 & 7] + 1;
}

/* The frame and the saves belong to the rare path.  */
FUNCTION
take (int plus10, int plus11)
{
  if (RARELY (pool.used == pool.room))
    {
      int n = plus10 + 10;
      pool.room += grow (n, plus11 + 10, n + 2, n + 3, n + 4, n + 5) % 2 + 1;
    }
  return pool.used++ + plus10 * plus11;
}

/* As far as its callers know, this kills all that it may.  */
__attribute__ ((noipa)) int
stranger (int plus40)
{
  sink = plus40;
  return plus40 & 3;
}

/* Each path kills other registers.  */
static FUNCTION
paths (int plus1, int plus2, int plus3)
{
  if (plus1 == 1)
    return plus2 + table[plus3 & 7];
  int x = stranger (plus1 + 39);
  if (plus2 & 1)
    return x + plus3;
  int y = stranger (plus2 + 38);
  return stranger (plus3 + 37) + x * y + plus1;
}

FUNCTION
scale (int plus6, int plus7)
{
  int total = 0;
  for (int i = 0; i < plus6; i++)
    total += copy[i] = table[i] * plus7;
  return total;
}

FUNCTION
tally (int plus4, int plus5)
{
  int sum = 0;
  for (int i = 0; i < plus4; i++)
    {
      if (table[i] & 1)
        pool.sum += table[i] ^ plus5;
      else
        pool.count++;
      sum = sum * 4 + copy[i];
    }
  return sum;
}

FUNCTION
work (int plus0, int plus8)
{
  int result = take (plus0 + 10, plus8 + 3);
  result += paths (plus0 + 1, plus8 - 6, plus0 + 3);
  if (plus0 & 1)
    result ^= scale (plus0 + 6, plus8 - 1);
  else if (plus0)
    result -= tally (plus0 + 4, plus8 - 3);
  return result + plus8;
}

int
main (void)
{
  for (; turn < 4; turn++)
    sink = work (turn, turn + 8);
  finished = 1;
  return 0;
}
