// The page with the newest record holds the newest of every cart, and is never erased.
// To leave it, the other carts' records are copied to the other page, and the new one comes last.
#include "journal.h"
#include "board.h"
#include "contract.h"
#include "drivers/crc.h"
#include "drivers/flash.h"
#include <string.h>

#define MAGIC_1 0x31434452U // "RDC1"
#define MAGIC_2 0x32434452U // "RDC2"
#define HEADER_WORDS_1 2U
#define BLOCK_WORDS_1 82U
#define HEADER_WORDS 4U
#define RECORD_WORDS(block_words) (HEADER_WORDS + (block_words) + 1)
#define PAGE_WORDS (FLASH_PAGE_BYTES / 4)

// Format 1's records name no cart, and are this one's.
#define CART_1 0U

_Static_assert(2 * RECORD_WORDS(MAX_BLOCK_BYTES / 4) <= PAGE_WORDS, "two saves must fit a page");

// From firmware.ld.
extern uint32_t save_pages[2 * PAGE_WORDS];

// Reads the record at `at`, if a whole one lies there, and gives its length in words.
static uint32_t read_record(Save *save, const uint32_t *at) {
  uint32_t room = (uint32_t)(save_pages + 2 * PAGE_WORDS - at);
  uint32_t header_words = HEADER_WORDS;
  if (room <= HEADER_WORDS)
    return 0;
  *save = (Save){at[1], at[2], at[3], NULL};
  if (at[0] == MAGIC_1) {
    *save = (Save){2 * at[1], CART_1, BLOCK_WORDS_1, NULL};
    header_words = HEADER_WORDS_1;
  }
  save->block = at + header_words;
  uint32_t words = header_words + save->words + 1;
  return save->words < room - header_words && crc_of(at, words) == 0 ? words : 0;
}

// The newest record of any cart, as `find` last saw it. The flash wears out long before a sequence
// number could wrap.
static uint32_t newest_sequence;
static bool is_newest_in_second_page;

// Finds the newest record of the cart with the lowest id from `first_cart` on.
static bool find(Save *found, uint32_t first_cart) {
  *found = (Save){.cart = UINT32_MAX};
  newest_sequence = 0;
  is_newest_in_second_page = false;
  for (const uint32_t *at = save_pages; at < save_pages + 2 * PAGE_WORDS; at++) {
    if (*at != MAGIC_1 && *at != MAGIC_2)
      continue;
    Save save;
    uint32_t words = read_record(&save, at);
    if (words == 0)
      continue;
    if (save.sequence > newest_sequence) {
      newest_sequence = save.sequence;
      is_newest_in_second_page = at >= save_pages + PAGE_WORDS;
    }
    bool is_better =
        save.cart == found->cart ? save.sequence > found->sequence : save.cart < found->cart;
    if (is_better && save.cart >= first_cart)
      *found = save;
    at += words - 1;
  }
  return found->sequence > 0;
}

bool journal_read(Save *save, uint32_t cart) {
  return find(save, cart) && save->cart == cart;
}

// Visits the newest record of each cart but one. False as soon as a visit fails.
static bool for_each_other(uint32_t cart, bool (*visit)(const Save *)) {
  Save other;
  for (uint32_t first_cart = 0; find(&other, first_cart); first_cart = other.cart + 1) {
    if (other.cart != cart && !visit(&other))
      return false;
    if (other.cart == UINT32_MAX)
      break;
  }
  return true;
}

// What the other carts' saves take of a page.
static uint32_t others_words;

static bool count_words(const Save *other) {
  others_words += RECORD_WORDS(other->words);
  return true;
}

void journal_open(uint32_t cart) {
  for_each_other(cart, count_words);
}

bool journal_can_keep(uint32_t words) {
  return others_words + RECORD_WORDS(words) <= PAGE_WORDS;
}

// Where the next word goes, and the end of its page.
static uint32_t *next, *page_end;
static bool is_spare_erased;
static JournalPause *pause;

static bool program(const void *words, uint32_t count) {
  HalfWord *to = (HalfWord *)next;
  next += count;
  for (const uint8_t *from = words; to != (HalfWord *)next; from += sizeof *to) {
    pause();
    if (!flash_program(to++, __UNALIGNED_UINT16_READ(from)))
      return false;
  }
  return true;
}

// A record that is yet to be written. Its CRC is of the block as it was at the time.
typedef struct {
  uint32_t header[HEADER_WORDS];
  const void *block;
  uint32_t crc;
} Draft;

static void draft(Draft *record, const Save *save, uint32_t sequence) {
  *record = (Draft){{MAGIC_2, sequence, save->cart, save->words}, save->block, 0};
  crc_of(record->header, HEADER_WORDS);
  record->crc = crc_with(save->block, save->words);
}

// The CRC comes last, so the record counts only once all of it is there.
static bool append(const Draft *record) {
  const uint32_t words = record->header[HEADER_WORDS - 1];
  return next + RECORD_WORDS(words) <= page_end && program(record->header, HEADER_WORDS) &&
         program(record->block, words) && program(&record->crc, 1);
}

// New records have even numbers, and a copy has the odd one below. So a page of copies alone never
// has the newest record, and a copy still outranks its cart's older saves.
static bool copy(const Save *save) {
  Draft record;
  draft(&record, save, (save->sequence - 1) | 1);
  return append(&record);
}

JournalResult journal_write(uint32_t cart, const void *block, uint32_t words,
                            JournalPause *between_half_words) {
  Save saved;
  if (journal_read(&saved, cart) && saved.words == words &&
      memcmp(saved.block, block, 4 * words) == 0)
    return JOURNAL_SAVED;
  if (!journal_can_keep(words))
    return JOURNAL_FULL;

  pause = between_half_words;
  const bool is_in_second = is_newest_in_second_page;
  uint32_t *page = save_pages + (is_in_second ? PAGE_WORDS : 0);
  Draft record;
  draft(&record, &(Save){0, cart, words, block}, (newest_sequence | 1) + 1);

  // This passes over whatever a power cut has left.
  next = page_end = page + PAGE_WORDS;
  while (next > page && next[-1] == FLASH_ERASED_WORD)
    next--;
  if (!append(&record)) {
    next = save_pages + (is_in_second ? 0 : PAGE_WORDS);
    page_end = next + PAGE_WORDS;
    // Even a page that looks erased is erased again: a cut may have left its cells unreliable.
    if (!is_spare_erased)
      return JOURNAL_AWAITS_ERASE;
    is_spare_erased = false;
    if (!for_each_other(cart, copy) || !append(&record))
      return JOURNAL_WORN;
  }
  bool is_whole = crc_of(next - RECORD_WORDS(words), RECORD_WORDS(words)) == 0;
  return is_whole ? JOURNAL_SAVED : JOURNAL_BLOCK_CHANGED;
}

void journal_erase(void) {
  flash_erase_page(next);
  is_spare_erased = true;
}
