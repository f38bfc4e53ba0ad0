// A command is a painter and its arguments. The queue holds only how each differs from what the one
// before leads us to expect: a byte with a bit for each word that differs, and those differences.
// So a character in a line of text takes two bytes.
#include "draw_queue.h"
#include "cart.h"
#include "drivers/buttons.h"
#include "play.h"

enum { PAINTER, X, COMMAND_WORDS = 8 };

#define LONGEST_COMMAND_BYTES (1 + 5 * COMMAND_WORDS + DRAW_QUEUE_MAX_DATA_BYTES)
// So many steps that wait after two turns in a row mean that steps leave no time for painting.
#define HOPELESS_STEPS 16U

// The latest command that was put, or taken. The next x is expected one more stride on.
typedef struct {
  uint32_t words[COMMAND_WORDS];
  uint32_t stride;
} Latest;

// It follows the cart's memory, so a cart without a queue gives no RAM for it.
typedef struct {
  Latest put, taken;
  uint32_t size, first, used;
  // How many of the bytes belong to the last picture, or came before it.
  uint32_t picture_bytes;
  bool is_picture_wanted, was_behind;
  uint8_t bytes[];
} Queue;

// From compiler/link/.
extern uint8_t draw_queue_end[];

static Queue *queue;
int32_t draw_queue_rows_done;

void draw_queue_start(void) {
  Queue *const place = (Queue *)(((uint32_t)cart_bytes(cart->memory_bytes, 0) + 3) & ~3U);
  if (cart_has(EXPORT_DRAW_SLICE) || place->bytes + LONGEST_COMMAND_BYTES > draw_queue_end)
    return;
  *place = (Queue){.size = (uint32_t)(draw_queue_end - place->bytes)};
  queue = place;
  play_has_draw_queue = true;
}

uint32_t draw_queue_take(void) {
  const uint32_t byte = queue->bytes[queue->first];
  queue->first = (queue->first + 1) % queue->size;
  queue->used--;
  queue->picture_bytes -= queue->picture_bytes > 0;
  return byte;
}

// A number takes a byte for each seven bits, as a signed LEB128 does, but with the highest first.
static uint32_t take_number(void) {
  uint32_t byte = draw_queue_take(), number = (uint32_t)((int32_t)(byte << 25) >> 25);
  while (byte & 0x80) {
    byte = draw_queue_take();
    number = number << 7 | (byte & 0x7F);
  }
  return number;
}

static void put_number(int32_t number, uint32_t more_follows) {
  if (number < -64 || number >= 64)
    // cppcheck-suppress shiftNegativeLHS ; GCC and Clang keep the sign
    put_number(number >> 7, 0x80);
  draw_queue_put(((uint32_t)number & 0x7F) | more_follows);
}

// False if there was nothing to paint.
static bool paint_slice(void) {
  Latest *const command = &queue->taken;
  if (draw_queue_rows_done == 0) {
    if (queue->used == 0)
      return false;
    const uint32_t last_x = command->words[X];
    command->words[X] += command->stride;
    for (uint32_t changed = draw_queue_take(), word = 0; changed != 0; changed >>= 1, word++)
      if (changed & 1)
        command->words[word] += take_number();
    command->stride = command->words[X] - last_x;
  }
  ((Painter *)command->words[PAINTER])(command->words + X);
  return true;
}

// The queue holds the longest command, so the oldest in a full one is whole.
void draw_queue_put(uint32_t byte) {
  while (queue->used == queue->size)
    paint_slice();
  queue->bytes[(queue->first + queue->used++) % queue->size] = (uint8_t)byte;
}

void draw_queue_add(Painter *painter, const void *arguments, uint32_t bytes) {
  Latest *const latest = &queue->put;
  const uint32_t *next = arguments, stride = *next - latest->words[X];
  latest->words[X] += latest->stride;
  latest->stride = stride;

  uint32_t differences[COMMAND_WORDS], count = 0, changed = 0;
  for (uint32_t word = PAINTER; word <= bytes / sizeof *next; word++) {
    const uint32_t value = word == PAINTER ? (uint32_t)painter : *next++;
    if (value == latest->words[word])
      continue;
    differences[count++] = value - latest->words[word];
    latest->words[word] = value;
    changed |= 1U << word;
  }
  draw_queue_put(changed);
  for (uint32_t at = 0; at < count; at++)
    put_number((int32_t)differences[at], 0);
  // A step may paint too, without asking for a picture.
  play_has_slices_left = true;
}

void draw_queue_turn(bool is_picture_wanted) {
  const bool is_behind = samples_taken - samples_used >= HOPELESS_STEPS;
  const bool is_hopeless = is_behind && queue->was_behind;
  queue->was_behind = is_behind;
  queue->is_picture_wanted |= is_picture_wanted;
  const bool is_due =
      queue->is_picture_wanted && queue->picture_bytes == 0 && draw_queue_rows_done == 0;
  if (is_due) {
    queue->is_picture_wanted = false;
    cart_draw();
    queue->picture_bytes = queue->used;
  }
  bool has_painted = is_due || paint_slice();
  while (has_painted && is_hopeless)
    has_painted = paint_slice();
  play_has_slices_left = has_painted || queue->is_picture_wanted;
}
