#include "../job.h"

#define WIDTH 128
#define HEIGHT 160
#define COUNT 12

typedef struct {
  int x, y, dx, dy, bounces;
} Ball;

static Ball balls[COUNT];

static void move(Ball *ball) {
  ball->x += ball->dx;
  ball->y += ball->dy;
  if (ball->x < 0 || ball->x >= WIDTH) {
    ball->dx = -ball->dx;
    ball->bounces++;
  }
  if (ball->y < 0 || ball->y >= HEIGHT) {
    ball->dy = -ball->dy;
    ball->bounces++;
  }
}

void set_up(void) {
  for (int i = 0; i < COUNT; i++)
    balls[i] = (Ball){i * 10, i * 13, i - 5, 7 - i, 0};
}

void step(void) {
  for (int frame = 0; frame < 20; frame++) {
    for (int i = 0; i < COUNT; i++) {
      Ball *ball = &balls[i];
      move(ball);
      result += ball->x + ball->y + ball->bounces;
    }
  }
}
