// The page with the newest record holds the newest of every cart that is kept, and is never erased.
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

// Format 1's records are this cart's, and its save never gives way.
#define FIRST_CART 0U
#define NO_CART UINT32_MAX
#define NEWEST UINT32_MAX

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
    *save = (Save){2 * at[1], FIRST_CART, BLOCK_WORDS_1, NULL};
    header_words = HEADER_WORDS_1;
  }
  save->block = at + header_words;
  uint32_t words = header_words + save->words + 1;
  return save->words < room - header_words && crc_of(at, words) == 0 ? words : 0;
}

// Finds the newest record below a sequence number, of this cart or else of any other. The flash
// wears out long before a sequence number could wrap.
static bool find(Save *found, uint32_t below, uint32_t cart, bool is_own) {
  found->sequence = 0;
  for (const uint32_t *at = save_pages; at < save_pages + 2 * PAGE_WORDS; at++) {
    if (*at != MAGIC_1 && *at != MAGIC_2)
      continue;
    Save save;
    uint32_t words = read_record(&save, at);
    if (words == 0)
      continue;
    at += words - 1;
    if (save.sequence > found->sequence && save.sequence < below && (save.cart == cart) == is_own)
      *found = save;
  }
  return found->sequence > 0;
}

bool journal_read(Save *save, uint32_t cart, uint32_t age) {
  for (uint32_t below = NEWEST; find(save, below, cart, true); below = save->sequence)
    if (age-- == 0)
      return true;
  return false;
}

// Where the next word goes, and the end of its page.
static uint32_t *next, *page_end;
static bool is_spare_erased;

static bool has_room_for(uint32_t block_words) {
  return next + RECORD_WORDS(block_words) <= page_end;
}

static bool program(const void *words, uint32_t count) {
  HalfWord *to = (HalfWord *)next;
  next += count;
  for (const uint8_t *from = words; to != (HalfWord *)next; from += sizeof *to) {
    journal_yield();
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
  return program(record->header, HEADER_WORDS) &&
         program(record->block, record->header[HEADER_WORDS - 1]) && program(&record->crc, 1);
}

// New records have even numbers, and a copy has the odd one below. So a page of copies alone never
// has the newest record, and a copy still outranks its cart's older saves.
static bool copy(const Save *save) {
  Draft record;
  draft(&record, save, (save->sequence - 1) | 1);
  return append(&record);
}

// The first cart's goes first, and then the latest, as long as room stays for the new record.
static bool copy_others(const Save *fresh) {
  Save other, newest;
  if (fresh->cart != FIRST_CART && journal_read(&other, FIRST_CART, 0) && !copy(&other))
    return false;
  for (uint32_t below = NEWEST; find(&other, below, fresh->cart, false); below = other.sequence) {
    journal_read(&newest, other.cart, 0);
    bool is_kept = other.cart != FIRST_CART && other.sequence == newest.sequence &&
                   has_room_for(RECORD_WORDS(fresh->words) + other.words);
    if (is_kept && !copy(&other))
      return false;
  }
  return true;
}

static bool is_saved(const Save *fresh) {
  Save saved;
  return journal_read(&saved, fresh->cart, 0) && saved.words == fresh->words &&
         memcmp(saved.block, fresh->block, 4 * fresh->words) == 0;
}

JournalResult journal_write(uint32_t cart, const void *block, uint32_t words) {
  const Save fresh = {0, cart, words, block};
  if (is_saved(&fresh))
    return JOURNAL_SAVED;

  Save newest;
  bool is_in_second =
      find(&newest, NEWEST, NO_CART, false) && (uint32_t *)newest.block > save_pages + PAGE_WORDS;
  uint32_t *page = save_pages + (is_in_second ? PAGE_WORDS : 0);
  Draft record;
  draft(&record, &fresh, (newest.sequence | 1) + 1);

  // This passes over whatever a power cut has left.
  next = page_end = page + PAGE_WORDS;
  while (next > page && next[-1] == FLASH_ERASED_WORD)
    next--;
  if (!has_room_for(words) || !append(&record)) {
    next = save_pages + (is_in_second ? 0 : PAGE_WORDS);
    page_end = next + PAGE_WORDS;
    // Even a page that looks erased is erased again: a cut may have left its cells unreliable.
    if (!is_spare_erased)
      return JOURNAL_AWAITS_ERASE;
    is_spare_erased = false;
    if (!copy_others(&fresh) || !append(&record))
      return JOURNAL_WORN;
  }
  bool is_whole = crc_of(next - RECORD_WORDS(words), RECORD_WORDS(words)) == 0;
  return is_whole ? JOURNAL_SAVED : JOURNAL_BLOCK_CHANGED;
}

void journal_erase(void) {
  flash_erase_page(next);
  is_spare_erased = true;
}
