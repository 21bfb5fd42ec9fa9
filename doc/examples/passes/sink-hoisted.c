int status (void);

void
wait_while_busy (void)
{
  while (__builtin_expect (status () == 123456, 0))
    continue;
}
