#include "../job.h"

#define SIZE 6

static int columns[SIZE];

static bool is_safe(int row, int column) {
  for (int above = 0; above < row; above++) {
    const int other = columns[above];
    if (other == column || abs(other - column) == row - above)
      return false;
  }
  return true;
}

static int place(int row) {
  if (row == SIZE)
    return 1;
  int ways = 0;
  for (int column = 0; column < SIZE; column++) {
    if (!is_safe(row, column))
      continue;
    columns[row] = column;
    ways += place(row + 1);
  }
  return ways;
}

void set_up(void) {}

void step(void) {
  result += place(0);
}
