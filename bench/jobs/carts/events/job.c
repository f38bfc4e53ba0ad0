#include "../job.h"

typedef struct Event {
  int time, value;
  struct Event *next;
} Event;

static Event *oldest, *newest;
static int now;

static Event *new_event(int time, int value) {
  Event *event = malloc(sizeof *event);
  if (!event)
    __builtin_trap();
  *event = (Event){time, value, NULL};
  return event;
}

void set_up(void) {
  oldest = newest = new_event(0, 0);
}

void step(void) {
  for (int i = 0; i < 400; i++) {
    Event *event = new_event(++now, i ^ 5);
    newest->next = event;
    newest = event;
    while (now - oldest->time > 10) {
      Event *done = oldest;
      result += done->value;
      oldest = done->next;
      free(done);
    }
  }
}
