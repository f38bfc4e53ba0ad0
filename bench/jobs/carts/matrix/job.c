#include "../job.h"

#define SIZE 7

typedef int Matrix[SIZE][SIZE];

static Matrix first, second, third;

static void fill(Matrix rows, int start) {
  for (int i = 0; i < SIZE; i++)
    for (int j = 0; j < SIZE; j++)
      rows[i][j] = start + i * 3 - j;
}

static void multiply(Matrix a, Matrix b, Matrix product) {
  for (int i = 0; i < SIZE; i++) {
    for (int j = 0; j < SIZE; j++) {
      int sum = 0;
      for (int k = 0; k < SIZE; k++)
        sum += a[i][k] * b[k][j];
      product[i][j] = sum & 0xff;
    }
  }
}

void set_up(void) {
  fill(first, 1);
  fill(second, 5);
  fill(third, 0);
}

void step(void) {
  multiply(first, second, third);
  multiply(third, second, first);
  for (int i = 0; i < SIZE; i++)
    result += first[i][i];
}
