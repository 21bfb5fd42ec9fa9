/* Checks the alias oracle's answers in a program that was compiled with
   "alias-measure=1".  Compile this file without that argument, and link it in.

   Each access is compared with the latest run of every other in the same call
   of its function.  An overlap of two that were called independent aborts the
   program.  At exit, one line of totals is appended to the file that
   TAILOR_ALIAS_LOG names, or else goes to standard error.  With several
   threads the totals are approximate.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The kinds of answer.  A guess is of the kind LIKELY plus the number of the
   stage that made it, counted from the first that guesses.  */
enum
{
  dependent,
  independent,
  unknown,
  likely,
  kind_count = 16
};

/* No access is larger than a granule.  */
enum
{
  granule = 64,
  bucket_count = 64,
  none = 0xffff,
  size_shift = 16
};

struct reference
{
  uintptr_t address;
  uint16_t size;
  /* Its neighbours in its bucket.  */
  uint16_t next, previous;
  /* Reference N has run if references[references[N].rank].ranked is N, so
     nothing needs clearing.  */
  uint16_t rank, ranked;
  /* Its queries with the first COUNTED references to run, by kind, and the
     set of the kinds that have any.  */
  uint16_t counted, queries[kind_count];
  uint32_t kinds;
};

/* Lives in the frame of the function.  */
struct activation
{
  /* Set by the function on entry, and cleared by its first probe.  */
  const char *table;
  uint16_t count, ran;
  const char *answers;
  uint16_t buckets[bucket_count];
  struct reference references[];
};

_Static_assert(sizeof (struct activation) <= 256
                   && sizeof (struct reference) <= 64,
               "the plugin reserves no more");

static unsigned long long pairs[kind_count], overlaps[kind_count];

static uint16_t *
bucket (struct activation *call, uintptr_t address)
{
  return &call->buckets[address / granule % bucket_count];
}

static void
start (struct activation *call)
{
  const char *table = call->table;
  call->table = NULL;
  call->count = call->ran = 0;
  for (; *table != ' '; table++)
    call->count = call->count * 10 + *table - '0';
  call->answers = table + 1;
  for (int i = 0; i < bucket_count; i++)
    call->buckets[i] = none;
}

/* Make reference N ready for a new address.  */
static void
withdraw (struct activation *call, unsigned n)
{
  struct reference *all = call->references, *self = &all[n];
  if (self->rank >= call->ran || all[self->rank].ranked != n)
    {
      self->rank = call->ran++;
      all[self->rank].ranked = n;
      self->counted = self->kinds = 0;
      memset (self->queries, 0, sizeof self->queries);
      return;
    }
  if (self->next != none)
    all[self->next].previous = self->previous;
  if (self->previous != none)
    all[self->previous].next = self->next;
  else
    *bucket (call, self->address) = self->next;
}

/* Count the overlaps of reference N with those in the bucket of NEAR.  */
static void
compare (struct activation *call, unsigned n, uintptr_t near)
{
  const struct reference *all = call->references, *self = &all[n];
  for (unsigned i = *bucket (call, near); i != none; i = all[i].next)
    {
      if (self->address - all[i].address >= all[i].size
          && all[i].address - self->address >= self->size)
        continue;
      char answer = call->answers[n * call->count + i];
      if (answer == '0' + independent)
        {
          fprintf (stderr,
                   "tailor: alias: in %s, accesses %u and %u were called "
                   "independent, but overlap at %p\n",
                   call->answers + call->count * call->count, i, n,
                   (void *)self->address);
          abort ();
        }
      if (answer != '-')
        overlaps[answer - '0']++;
    }
}

void
__tailor_alias_probe (struct activation *call, uintptr_t address,
                      uintptr_t which)
{
  if (call->table)
    start (call);
  unsigned n = which & none;
  struct reference *all = call->references, *self = &all[n];
  withdraw (call, n);
  self->address = address;
  self->size = which >> size_shift;

  const char *row = call->answers + n * call->count;
  for (; self->counted < call->ran; self->counted++)
    {
      char answer = row[all[self->counted].ranked];
      if (answer == '-')
        continue;
      self->queries[answer - '0']++;
      self->kinds |= 1U << (answer - '0');
    }
  for (uint32_t left = self->kinds; left; left &= left - 1)
    pairs[__builtin_ctz (left)] += self->queries[__builtin_ctz (left)];
  for (int step = -1; step <= 1; step++)
    compare (call, n, address + step * granule);

  self->previous = none;
  self->next = *bucket (call, address);
  if (self->next != none)
    all[self->next].previous = n;
  *bucket (call, address) = n;
}

static double
percent (unsigned long long part, unsigned long long whole)
{
  return whole ? 100.0 * part / whole : 0;
}

__attribute__ ((destructor)) static void
write_totals (void)
{
  const char *name = getenv ("TAILOR_ALIAS_LOG");
  FILE *log = name ? fopen (name, "a") : stderr;
  if (!log)
    {
      perror (name);
      return;
    }
  unsigned long long guesses = 0, wrong = 0;
  for (int kind = likely; kind < kind_count; kind++)
    {
      guesses += pairs[kind];
      wrong += overlaps[kind];
    }
  fprintf (log,
           "{\"misspeculation_percent\": %.4f, "
           "\"always_speculating_percent\": %.4f, "
           "\"independent_pairs\": %llu, \"likely_pairs\": %llu, "
           "\"unknown_pairs\": %llu, \"guesses\": [",
           percent (wrong, guesses),
           percent (wrong + overlaps[unknown], guesses + pairs[unknown]),
           pairs[independent], guesses, pairs[unknown]);
  for (int kind = likely; kind < kind_count; kind++)
    fprintf (log, "[%llu, %llu]%s", pairs[kind], overlaps[kind],
             kind + 1 < kind_count ? ", " : "]}\n");
  if (name)
    fclose (log);
}
