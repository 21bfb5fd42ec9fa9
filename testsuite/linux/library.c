/* Works the parts of the C library that BusyBox's applets hardly touch, and
   prints a checksum of the results of each.

   SPDX-License-Identifier: GPL-3.0-or-later  */

#define _GNU_SOURCE
#include <complex.h>
#include <crypt.h>
#include <dlfcn.h>
#include <fnmatch.h>
#include <glob.h>
#include <iconv.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <regex.h>
#include <search.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

#define COUNT(ARRAY) (sizeof (ARRAY) / sizeof *(ARRAY))
#define EACH(N, LIMIT) for (size_t N = 0; N < (LIMIT); N++)

static unsigned sum;

static void
mix (const void *data, size_t size)
{
  EACH (i, size)
    sum = sum * 33 + ((const unsigned char *)data)[i];
}

static void
note (const char *format, ...)
{
  char text[600];
  va_list arguments;
  va_start (arguments, format);
  vsnprintf (text, sizeof text, format, arguments);
  va_end (arguments);
  mix (text, strlen (text));
}

/* Fill TEXT with LENGTH letters from a small alphabet.  */
static char *
babble (char *text, size_t length)
{
  EACH (i, length)
    text[i] = "abcAB /."[random () % 8];
  text[length] = 0;
  return text;
}

static long
offset (const void *found, const char *start)
{
  return found ? (const char *)found - start : -1;
}

static void
use_strings (void)
{
  EACH (i, 3000)
    {
      char left[200] = "", right[200] = "";
      size_t length = i % 131;
      char *a = babble (left + i % 8, length);
      char *b = babble (right + i / 8 % 8, i % 5);
      note ("%zu %zu %zu %d %d %d", strnlen (a, 70), strspn (a, b),
            strcspn (a, b), strcmp (a, b), strncasecmp (a, b, 3),
            strverscmp (a, b));
      note ("%ld %ld %ld %ld %ld", offset (strstr (a, b), a),
            offset (memmem (a, length, a + length / 2, length / 8), a),
            offset (strchr (a, '.'), a), offset (strrchr (a, '/'), a),
            offset (memchr (a, 'B', length), a));
      memmove (left + i % 23, a, length);
      strlcpy (b, a, 40);
      memcpy (right + 40 + i % 3, a, length);
      memset (a, i, length / 2);
      mix (left, sizeof left);
      mix (right, sizeof right);
    }
}

static void
use_numbers (void)
{
  EACH (i, 600)
    {
      char text[400];
      double x = ldexp (drand48 () - 0.5, (int)i * 3 - 900), y = 0;
      long long n = (long long)mrand48 () * (i * i * i), m = 0;
      sprintf (text, "%.*g %#llx", (int)i % 25, x, n);
      note ("%d", sscanf (text, "%lf %llx", &y, &m));
      note ("%s %a %+24lld %.30f %-14e %a %lo", text, y, m, x, x,
            strtof (text, NULL), strtol (text, NULL, 2 + i % 35));
    }
}

static void
use_mathematics (void)
{
  static double (*const plain[]) (double)
      = { sin,  cos,   tan,  asin, atan, exp,    expm1,  log, log10, log1p,
          sqrt, cbrt,  sinh, tanh, erf,  tgamma, lgamma, j0,  y1,    floor,
          rint, round, exp2, log2, erfc, acosh };
  static float (*const narrow[]) (float)
      = { sinf, cosf, tanf, expf, logf, cbrtf, atanf, ceilf };
  EACH (i, 300)
    {
      double x = ldexp (drand48 () - 0.3, (int)i % 40 - 10), y = drand48 ();
      EACH (f, COUNT (plain))
        note ("%a", plain[f](x));
      EACH (f, COUNT (narrow))
        note ("%a", narrow[f](x));
      note ("%a %a %a %a %a %a", pow (y, x), fmod (x, y), atan2 (x, y),
            fma (x, y, x), remainder (x, y), cabs (csqrt (x + y * I)));
    }
}

static void
use_heap (void)
{
  static struct
  {
    char *data;
    size_t size;
  } blocks[200];
  EACH (i, 6000)
    {
      __auto_type block = &blocks[random () % COUNT (blocks)];
      size_t size = 1 + random () % (i % 97 ? 500 : 200000);
      if (i % 3)
        {
          block->data = realloc (block->data, size);
          mix (block->data, size < block->size ? size : block->size);
        }
      else
        {
          free (block->data);
          block->data = i % 2 ? calloc (size, 1) : memalign (256, size);
        }
      memset (block->data, i, block->size = size);
    }
}

static int
compare (const void *a, const void *b)
{
  return *(const int *)a - *(const int *)b;
}

static void
visit (const void *node, VISIT when, int depth)
{
  note ("%d %d %d", **(int *const *)node, when, depth);
}

static void
use_searches (void)
{
  static int keys[3000];
  void *tree = NULL;
  EACH (i, COUNT (keys))
    {
      keys[i] = random () % 2000;
      tsearch (&keys[i], &tree, compare);
      if (i % 3 == 0)
        tdelete (&keys[i / 2], &tree, compare);
    }
  twalk (tree, visit);
  qsort (keys, COUNT (keys), sizeof *keys, compare);
  mix (keys, sizeof keys);
  for (int key = 0; key < 2000; key++)
    note ("%d", !bsearch (&key, keys, COUNT (keys), sizeof key, compare));
}

static void
use_patterns (void)
{
  static const char *const patterns[]
      = { "(a|bc)+[[:upper:]]{1,3}", "^[^ ]*/(.*)\\.$", "([ab]*)c?(A|B)*/" };
  EACH (p, COUNT (patterns))
    {
      regex_t pattern;
      note ("%d", regcomp (&pattern, patterns[p], REG_EXTENDED));
      EACH (i, 300)
        {
          char text[50];
          regmatch_t parts[3] = { 0 };
          babble (text, i % 40);
          note ("%d", regexec (&pattern, text, COUNT (parts), parts, 0));
          note ("%d", fnmatch ("*[a-c]?/*[!.]", text, i % 8));
          mix (parts, sizeof parts);
        }
      regfree (&pattern);
    }
  glob_t found = { 0 };
  glob ("/data/*/[ot]*", 0, NULL, &found);
  EACH (i, found.gl_pathc)
    note ("%s", found.gl_pathv[i]);
}

static void
use_dates (void)
{
  setenv ("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  EACH (i, 500)
    {
      char text[100];
      time_t when = (time_t)mrand48 () * 3;
      struct tm date = { .tm_isdst = -1 };
      strftime (text, sizeof text, "%Y-%m-%d %T %a %b %j %V %Z",
                localtime (&when));
      strptime (text, "%Y-%m-%d %T", &date);
      note ("%s %lld", text, (long long)mktime (&date));
    }
}

static void
use_characters (void)
{
  setlocale (LC_CTYPE, "C.UTF-8");
  iconv_t converter = iconv_open ("UTF-16BE", "UTF-8");
  for (wchar_t c = 1; c < 0x20000; c += 37)
    {
      char bytes[8] = "", units[8] = "", *from = bytes, *to = units;
      wchar_t back = 0;
      if (wctomb (bytes, c) < 0)
        continue;
      size_t left = mbtowc (&back, bytes, sizeof bytes), room = sizeof units;
      iconv (converter, &from, &left, &to, &room);
      mix (units, sizeof units);
      note ("%lc %x %d %d", back, towupper (c), iswalpha (c), wcwidth (c));
    }
}

static void
use_passwords (void)
{
  static const char *const salts[]
      = { "ab", "$1$salt$", "$2a$04$abcdefghijklmnopqrstuu",
          "$5$rounds=1000$salt$", "$6$rounds=1000$salt$" };
  EACH (i, COUNT (salts))
    note ("%s", crypt ("a password", salts[i]));
}

static void
use_streams (void)
{
  char text[300], *line = NULL;
  size_t room = 0;
  FILE *file = fopen ("/scratch", "w+");
  EACH (i, 1000)
    fprintf (file, "%s\n", babble (text, i % 250));
  EACH (i, 500)
    {
      fseek (file, random () % 100000, SEEK_SET);
      ungetc (fgetc (file) ^ 1, file);
      getline (&line, &room, file);
      mix (text, fread (text, 1, i % sizeof text, file));
      note ("%s %ld", line, ftell (file));
    }
  fclose (file);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static size_t turn;
static __thread unsigned own = 5;

/* Four threads take turns, and then wait to be cancelled.  */
static void *
take_turns (void *number)
{
  EACH (i, 100)
    {
      pthread_mutex_lock (&lock);
      while (turn % 4 != (size_t)number)
        pthread_cond_wait (&changed, &lock);
      note ("%u", own += turn++);
      pthread_cond_broadcast (&changed);
      pthread_mutex_unlock (&lock);
    }
  for (;;)
    nanosleep (&(struct timespec){ .tv_sec = 1 }, NULL);
}

static void
use_threads (void)
{
  pthread_t threads[4];
  EACH (i, COUNT (threads))
    pthread_create (&threads[i], NULL, take_turns, (void *)i);
  pthread_mutex_lock (&lock);
  while (turn < 400)
    pthread_cond_wait (&changed, &lock);
  pthread_mutex_unlock (&lock);
  EACH (i, COUNT (threads))
    {
      void *result;
      pthread_cancel (threads[i]);
      pthread_join (threads[i], &result);
      note ("%d", result == PTHREAD_CANCELED);
    }
}

static sigjmp_buf way_out;

static void
escape (int number)
{
  siglongjmp (way_out, number);
}

static void
use_jumps (void)
{
  size_t (*length) (const char *) = dlsym (dlopen (NULL, RTLD_NOW), "strlen");
  note ("%zu", length ("found by name"));
  signal (SIGUSR1, escape);
  if (sigsetjmp (way_out, 1) == 0)
    {
      raise (SIGUSR1);
      abort ();
    }
}

#define RUN(NAME)                                                             \
  (sum = 0, use_##NAME (), printf ("init: " #NAME " %08x\n", sum))

int
main (void)
{
  RUN (strings);
  RUN (numbers);
  RUN (mathematics);
  RUN (heap);
  RUN (searches);
  RUN (patterns);
  RUN (dates);
  RUN (characters);
  RUN (passwords);
  RUN (streams);
  RUN (threads);
  RUN (jumps);
  return 0;
}
