// The cart that runs: its checks, its memory and its exports.
#pragma once

#include "cart_header.h"
#include "contract.h"
#include <stdbool.h>

// A cart in the image, and the table of operations that was linked for it.
typedef struct {
  const CartHeader *header;
  const int16_t *operations;
  uint32_t set_hash;
} LinkedCart;

// From compiler/link/.
extern const LinkedCart linked_carts[];

// The first, unless the launcher has chosen another.
extern const LinkedCart *cart_chosen;

// Makes the chosen cart `cart`. If it cannot run, this says why and never returns.
void cart_open(void);
extern const CartHeader *cart;

// A hash of the cart's RAM. Before cart_instantiate, that is the noise of this power-up.
uint32_t cart_ram_noise(void);
// Made of that noise. It is in RAM under its name, so that a debugger can choose it.
extern volatile uint32_t power_up_seed;

// Fills the cart's memory, runs its top-level code, and makes the screen the cart's.
void cart_instantiate(void);

// Where these bytes of the cart's memory lie. If it has none there, the cart stops.
uint8_t *cart_bytes(uint32_t address, uint32_t count);

// The cart's block, which has no words if it stores nothing.
extern uint8_t *cart_block;
extern uint32_t cart_block_words;

// How many of the block's words are left without the zeros at its end.
uint32_t cart_used_block_words(void);

static inline bool cart_has(Export export) {
  return cart->entries[export] != 0;
}

// An export that the cart lacks gives 0.
uint32_t cart_call_with(Export export, const int32_t *arguments);
uint32_t cart_call(Export export, uint32_t argument);

uint32_t cart_start(uint32_t seed, uint32_t held);
uint32_t cart_step(uint32_t inputs);
void cart_draw(void);
