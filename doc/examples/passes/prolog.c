struct stream
{
  char *next, *end;
};
void refill (struct stream *);

int
get (struct stream *s)
{
  if (s->next == s->end)
    refill (s);
  return *s->next++;
}
