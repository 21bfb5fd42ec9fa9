struct node
{
  struct node *next;
  int key;
};

int
look_up (const struct node *n, int key, int *table)
{
  return n->next->key != key ? table[key * 2 ^ 1] : 0;
}
