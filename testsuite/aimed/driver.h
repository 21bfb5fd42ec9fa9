/* Runs a kernel and its unoptimised twin on the same memory, and compares all
   that they leave.  The arrays end at pages that fault, so a load that is
   lifted too far stops the program, and so does a store to what is only to be
   read.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define KERNEL __attribute__ ((noipa)) static unsigned
#define TWIN __attribute__ ((noipa, optimize ("O0"))) static unsigned
#define CHANCE(TEST, P) __builtin_expect_with_probability (!!(TEST), 1, P)

/* The element that ends a search.  Random data never hold it.  */
#define STOP 77

typedef unsigned kernel (void *out, const void *in, const void *other,
                         void *state, int count, unsigned key);

enum
{
  /* The kernel stops after COUNT elements, or at STOP, or at either.  */
  COUNTS = 1,
  SEARCHES = 2,
  /* It takes a COUNT of 0, and its pointers may overlap.  */
  TAKES_NONE = 4,
  OVERLAPS = 8
};

enum
{
  OUT,
  IN,
  OTHER,
  STATE,
  ARRAYS,
  USED = 256,
  STATE_CELLS = 4
};

static unsigned total, tally, table[16];
static unsigned char *pages[ARRAYS];
static long page_size;

__attribute__ ((noipa)) static unsigned
callee (unsigned value)
{
  total += value ^ tally;
  return total >> 3;
}

static unsigned
next_random (unsigned *seed)
{
  return (*seed = *seed * 1103515245 + 12345) >> 16;
}

/* The bytes of ARRAY's page that are used: its last, or if LOW its first.  */
static unsigned char *
window (int array, int low)
{
  return pages[array] + (low ? 0 : page_size - USED);
}

static void
put (unsigned char *at, int size, unsigned value)
{
  unsigned char byte = value;
  unsigned short half = value;
  memcpy (at,
          size == 1   ? (void *)&byte
          : size == 2 ? (void *)&half
                      : &value,
          size);
}

enum layout
{
  AT_PAGE_END,
  AT_PAGE_START,
  /* With a KEY of 0, the kernel stores nothing through OUT or STATE.  */
  READ_ONLY,
  /* The count is too large, and STOP is the last element.  */
  STOPS_AT_END,
  STOPS_EARLY,
  STATE_IN_OUT,
  STATE_IN_IN,
  /* From here on, OUT is a few elements before or after IN.  */
  SHIFTED,
  LAYOUTS = SHIFTED + 7
};

/* A digest of what RUN does with LENGTH elements of SIZE bytes.  */
__attribute__ ((optimize ("O1"))) static unsigned
try_one (kernel *run, int size, int traits, int length, int layout, int guards)
{
  int low = layout == AT_PAGE_START;
  unsigned seed = length * LAYOUTS + layout;
  for (int array = 0; array < ARRAYS; array++)
    for (int i = 0; i < USED; i += size)
      {
        unsigned value = next_random (&seed);
        value = value & 64 ? value % 5 : value * 40503;
        put (window (array, low) + i, size, value + (value % 256 == STOP));
      }
  total = tally = seed;
  for (int i = 0; i < 16; i++)
    table[i] = next_random (&seed);

  int stops
      = (traits & SEARCHES) && (layout == STOPS_AT_END || !(traits & COUNTS));
  unsigned char *at[ARRAYS];
  for (int array = 0; array < ARRAYS; array++)
    {
      int cells
          = array == STATE ? STATE_CELLS : length + (array == IN && stops);
      at[array] = window (array, low) + (low ? 0 : USED - cells * size);
    }
  if (layout >= STATE_IN_OUT)
    at[IN] = window (IN, 0) + 4 * size;
  if (layout == STATE_IN_OUT)
    at[STATE] = at[OUT] = window (OUT, 0);
  if (layout == STATE_IN_IN)
    at[STATE] = at[IN] + length / 2 * size;
  if (layout >= SHIFTED)
    at[OUT] = at[IN] + (layout - SHIFTED - 3) * size;
  if (stops || (layout == STOPS_EARLY && length > 0))
    put (at[IN] + (stops ? length : length * 2 / 3) * size, size, STOP);

  for (int array = 0; array < ARRAYS && layout == READ_ONLY; array++)
    if (guards || array == IN || array == OTHER)
      mprotect (pages[array], page_size, PROT_READ);
  unsigned digest
      = run (at[OUT], at[IN], at[OTHER], at[STATE], length + (stops ? 100 : 0),
             layout == READ_ONLY ? 0 : next_random (&seed) | 1);
  for (int array = 0; array < ARRAYS; array++)
    {
      if (layout == READ_ONLY)
        mprotect (pages[array], page_size, PROT_READ | PROT_WRITE);
      for (int i = 0; i < USED; i++)
        digest = digest * 33 + window (array, low)[i];
    }
  for (int i = 0; i < 16; i++)
    digest = digest * 33 + table[i];
  return (digest * 33 + total) * 33 + tally;
}

/* If GUARDS, each store of the kernel depends on its key.  */
__attribute__ ((optimize ("O1"))) static void
check (const char *name, kernel *run, kernel *twin, int size, int traits,
       int guards)
{
  static const int lengths[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 16, 19, 43 };
  page_size = sysconf (_SC_PAGESIZE);
  for (int array = 0; array < ARRAYS && !pages[ARRAYS - 1]; array++)
    {
      pages[array] = (unsigned char *)mmap (0, 3 * page_size, PROT_NONE,
                                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     + page_size;
      mprotect (pages[array], page_size, PROT_READ | PROT_WRITE);
    }
  int layouts = traits & OVERLAPS ? LAYOUTS : STATE_IN_OUT;
  for (size_t i = !(traits & TAKES_NONE); i < sizeof lengths / sizeof *lengths;
       i++)
    for (int layout = 0; layout < layouts; layout++)
      if (try_one (run, size, traits, lengths[i], layout, guards)
          != try_one (twin, size, traits, lengths[i], layout, guards))
        {
          printf ("%s: wrong for %d elements in layout %d\n", name, lengths[i],
                  layout);
          exit (1);
        }
}
