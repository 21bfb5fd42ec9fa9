/* A small program in several files, for trying tailor in a build system.  */

enum
{
  SIDE = 96
};

void draw (int image[SIDE][SIDE]);
void blur (int to[restrict SIDE][SIDE], int from[restrict SIDE][SIDE],
           int weight);
