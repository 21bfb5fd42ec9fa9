static int hits, misses, last;

int
count (int key)
{
  hits += key == last;
  misses += key != last;
  last = key;
  return hits - misses;
}
