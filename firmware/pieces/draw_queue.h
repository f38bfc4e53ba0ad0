// Keeps what a cart paints as commands, and works them off between its steps. An image has this if
// compiler/link/draw-queue.ts has given a cart the RAM for it.
#pragma once

#include "sections.h"
#include <stdbool.h>
#include <stdint.h>

// Until this is called, and for a cart without a queue, commands are painted at once.
OPTIONAL void draw_queue_start(void);

// Calls `draw` if a picture is due, or else paints one slice. It sets play_has_slices_left.
OPTIONAL void draw_queue_turn(bool is_picture_wanted);

// Paints a command, for at most a few milliseconds. One that has not finished leaves
// draw_queue_rows_done above 0, and is called again. Its first argument is an x.
typedef void Painter(const void *arguments);
extern int32_t draw_queue_rows_done;

// Copies the arguments, which are at most seven words. While the queue is full, it paints.
void draw_queue_add(Painter *painter, const void *arguments, uint32_t bytes);

// For bytes that follow a command's arguments. Its painter must take them all.
#define DRAW_QUEUE_MAX_DATA_BYTES 32
void draw_queue_put(uint32_t byte);
uint32_t draw_queue_take(void);
