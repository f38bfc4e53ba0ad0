#include "saves.h"
#include "cart.h"
#include "contract.h"
#include "crashes.h"
#include "drivers/leds.h"
#include "fault.h"
#include "journal.h"
#include "log.h"
#include <string.h>

// After this many crashes in a row, each further one sets another save aside, newest first.
#define CRASHES_FORGIVEN 2U

static bool has_set_aside;

bool saves_load(void) {
  uint32_t age = crashes_count() > CRASHES_FORGIVEN ? crashes_count() - CRASHES_FORGIVEN : 0;
  has_set_aside = age > 0 && journal_read(0) != NULL;
  if (has_set_aside)
    fault_announce("Save set aside: the game kept crashing");
  const uint8_t *saved = journal_read(age);
  if (saved != NULL)
    memcpy(cart_memory + cart_block(), saved, BLOCK_BYTES);
  return saved != NULL;
}

void saves_store(void) {
  cart_save(BLOCK_KIND_STORED);
  if (journal_write(cart_memory + cart_block()))
    return;
  log_notice("Not saved: the flash no longer programs");
  leds_show_trouble();
}

void saves_trust_loaded(void) {
  crashes_forget();
  // Only now is it clear that the save was to blame. A newer one keeps it from being loaded again.
  if (has_set_aside)
    saves_store();
}
