#include "cart.h"
#include "drivers/crc.h"
#include "fault.h"
#include "log.h"
#include "paint.h"
#include "sections.h"
#include "wasm3/executor.h"
#include <stddef.h>

// A few in a hundred of RAM's bits start differently each time.
#define NOISE_WORDS 256U

// From compiler/link/.
extern uint8_t cart_ram[];
extern const uint32_t image_end[];

const LinkedCart *cart_chosen = linked_carts;
const CartHeader *cart;

uint8_t *cart_block;
uint32_t cart_block_words;

static const char *flaw_of_cart(void) {
  if (cart->magic != CART_MAGIC)
    return "No cart";
  const uint32_t *checked = &cart->checked_words;
  uint32_t room = ((uint32_t)image_end - (uint32_t)checked) / sizeof *checked;
  if (*checked > room || crc_of(checked, *checked) != cart->crc)
    return "Damaged cart";
  if (cart->contract_version != CONTRACT_VERSION || cart->set_hash != cart_chosen->set_hash)
    return "Cart for another console";
  return NULL;
}

void cart_open(void) {
  cart = cart_chosen->header;
  const char *flaw = flaw_of_cart();
  if (flaw == NULL)
    return;
  log_line("F %s: flash the image again", flaw);
  fault_show_for_good();
}

uint32_t cart_ram_noise(void) {
  return crc_of(cart_ram, NOISE_WORDS);
}

uint8_t *cart_bytes(uint32_t address, uint32_t count) {
  if (address > cart->memory_bytes || count > cart->memory_bytes - address)
    cart_trapped("out of bounds");
  return cart_ram + cart->work_bytes + address;
}

uint32_t cart_call_with(Export export, const int32_t *arguments) {
  return cart_has(export) ? (uint32_t)executor_call(cart->entries[export], arguments) : 0;
}

uint32_t cart_call(Export export, uint32_t argument) {
  return cart_call_with(export, (const int32_t *)&argument);
}

LANDMARK void cart_instantiate(void) {
  paint_begin(cart->palette, cart->colour_count, COLOUR_BACKGROUND);
  executor_load((const uint8_t *)cart + cart->packed_at, cart_chosen->operations, cart_ram,
                cart->memory_bytes);
  if (!cart_has(EXPORT_BLOCK))
    return;
  uint32_t bytes = cart_call(EXPORT_BLOCK_BYTES, 0);
  if (bytes > MAX_BLOCK_BYTES)
    cart_trapped("block too large");
  cart_block = cart_bytes(cart_call(EXPORT_BLOCK, 0), bytes);
  cart_block_words = bytes / sizeof(uint32_t);
}

uint32_t cart_used_block_words(void) {
  uint32_t words = cart_block_words;
  while (words > 0 && __UNALIGNED_UINT32_READ(cart_block + 4 * (words - 1)) == 0)
    words--;
  return words;
}

LANDMARK uint32_t cart_start(uint32_t seed, uint32_t held) {
  return cart_call_with(EXPORT_START, (const int32_t[]){(int32_t)seed, (int32_t)held});
}

LANDMARK uint32_t cart_step(uint32_t inputs) {
  return cart_call(EXPORT_STEP, inputs);
}

LANDMARK void cart_draw(void) {
  cart_call(EXPORT_DRAW, 0);
}
