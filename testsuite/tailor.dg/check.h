/* What the tests of the passes share.  */

#define CHECK(condition) ((condition) ? (void)0 : __builtin_abort ())

/* A function that the compiler must take as it finds it.  */
#define OPAQUE __attribute__ ((noipa))

#define RARELY(condition) __builtin_expect ((condition), 0)

static int calls_made;

OPAQUE __attribute__ ((unused)) static int
stranger (int x)
{
  ++calls_made;
  return x + 1;
}
