#include "../job.h"

#define DT 0.01

typedef struct {
  double kp, ki, kd, integral, last_error;
} Pid;

static Pid pid = {0.35, 1.2, 0.002, 0, 0};
static double speed = 0, target = 55.5;

static double update(Pid *self, double error) {
  self->integral += error * DT;
  const double change = (error - self->last_error) / DT;
  self->last_error = error;
  const double output = self->kp * error + self->ki * self->integral + self->kd * change;
  if (output > 12)
    return 12;
  if (output < -12)
    return -12;
  return output;
}

void set_up(void) {}

void step(void) {
  for (int i = 0; i < 50; i++) {
    const double volts = update(&pid, target - speed);
    speed += (volts * 42.5 - speed * 3.1) * DT;
  }
  target = 90.25 - target;
  result += (int32_t)(speed * 1e6);
}
