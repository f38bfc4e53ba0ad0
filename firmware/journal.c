#include "journal.h"
#include "board.h"
#include "contract.h"
#include "drivers/crc.h"
#include "drivers/flash.h"
#include <string.h>

#define RECORD_MAGIC 0x31434452U // "RDC1"
#define RECORD_WORDS 85U
#define RECORDS_PER_PAGE 3U

typedef union {
  struct {
    uint32_t magic;
    uint32_t sequence;
    uint8_t block[BLOCK_BYTES];
    uint32_t crc;
  };
  uint32_t words[RECORD_WORDS];
} Record;

typedef union {
  Record slots[RECORDS_PER_PAGE];
  uint8_t bytes[FLASH_PAGE_BYTES];
} Page;

_Static_assert(BLOCK_BYTES == 328, "another size of block needs a new format of record");
_Static_assert(sizeof(Page) == FLASH_PAGE_BYTES, "the records must fit their page");

// From firmware.ld.
extern Page save_pages[SAVE_PAGES];

static uint32_t crc_for(const Record *record) {
  return crc_of(record->words, RECORD_WORDS - 1);
}

static bool is_good(const Record *record) {
  return record->magic == RECORD_MAGIC && record->crc == crc_for(record);
}

static bool is_erased(const Record *slot) {
  for (uint32_t i = 0; i < RECORD_WORDS; i++)
    if (slot->words[i] != FLASH_ERASED_WORD)
      return false;
  return true;
}

// The flash wears out long before a sequence number could wrap.
static const Record *newest_below(uint32_t sequence) {
  const Record *newest = NULL;
  for (uint32_t page = 0; page < SAVE_PAGES; page++) {
    for (uint32_t slot = 0; slot < RECORDS_PER_PAGE; slot++) {
      const Record *record = &save_pages[page].slots[slot];
      bool is_newer = newest == NULL || record->sequence > newest->sequence;
      if (is_newer && record->sequence < sequence && is_good(record))
        newest = record;
    }
  }
  return newest;
}

const uint8_t *journal_read(uint32_t age) {
  const Record *record = newest_below(UINT32_MAX);
  for (; record != NULL && age > 0; age--)
    record = newest_below(record->sequence);
  return record == NULL ? NULL : record->block;
}

static bool program_word(uint32_t *to, uint32_t value) {
  return flash_program(to, &value, sizeof value);
}

// The CRC comes last, so the record counts only once all of it is there and has been read back.
static bool fill(Record *slot, uint32_t sequence, const uint8_t *block) {
  return program_word(&slot->magic, RECORD_MAGIC) && program_word(&slot->sequence, sequence) &&
         flash_program(slot->block, block, BLOCK_BYTES) && program_word(&slot->crc, crc_for(slot));
}

// Passes over slots that a power cut has spoilt, and over worn ones.
static bool add_to(Page *page, uint32_t sequence, const uint8_t *block) {
  for (Record *slot = page->slots; slot != page->slots + RECORDS_PER_PAGE; slot++)
    if (is_erased(slot) && fill(slot, sequence, block))
      return true;
  return false;
}

static Page *page_of(const Record *record) {
  return &save_pages[((uintptr_t)record - (uintptr_t)save_pages) / sizeof(Page)];
}

bool journal_write(const uint8_t *block) {
  const Record *newest = newest_below(UINT32_MAX);
  if (newest != NULL && memcmp(newest->block, block, BLOCK_BYTES) == 0)
    return true;

  uint32_t sequence = newest == NULL ? 1 : newest->sequence + 1;
  Page *current = newest == NULL ? NULL : page_of(newest);
  if (current != NULL && add_to(current, sequence, block))
    return true;
  for (Page *page = save_pages; page != save_pages + SAVE_PAGES; page++) {
    if (page == current)
      continue;
    // Even a page that looks erased is erased again: a cut may have left its cells unreliable.
    flash_erase_page(page);
    if (add_to(page, sequence, block))
      return true;
  }
  return false;
}
