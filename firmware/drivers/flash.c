#include "flash.h"
#include "sections.h"
#include "stm32f103.h"

// Flash is written in half-words, whatever the type of what it holds.
typedef uint16_t __attribute__((may_alias)) HalfWord;

static void unlock_for(uint32_t operation) {
  FLASH->KEYR = FLASH_KEY1;
  FLASH->KEYR = FLASH_KEY2;
  FLASH->SR = FLASH_SR_EOP | FLASH_SR_PGERR | FLASH_SR_WRPRTERR; // ones clear old results
  FLASH->CR = operation;
}

static void lock(void) {
  FLASH->CR = FLASH_CR_LOCK;
}

// Returning to code in flash any earlier would stall the CPU, and the button sampling with it.
RUNS_FROM_RAM static void wait_while_busy(void) {
  // BSY rises a cycle after the write that starts the operation.
  __DSB();
  while (FLASH->SR & FLASH_SR_BSY) {
  }
}

RUNS_FROM_RAM static void run_erase(void) {
  FLASH->CR = FLASH_CR_PER | FLASH_CR_STRT;
  wait_while_busy();
}

RUNS_FROM_RAM static bool run_program(volatile HalfWord *to, HalfWord value) {
  *to = value;
  wait_while_busy();
  return *to == value;
}

void flash_erase_page(const void *page) {
  unlock_for(FLASH_CR_PER);
  FLASH->AR = (uint32_t)page;
  run_erase();
  lock();
}

bool flash_program(void *to, const void *from, uint32_t bytes) {
  unlock_for(FLASH_CR_PG);
  bool good = true;
  for (uint32_t done = 0; good && done < bytes; done += sizeof(HalfWord))
    good = run_program((HalfWord *)((uint8_t *)to + done),
                       __UNALIGNED_UINT16_READ((const uint8_t *)from + done));
  lock();
  return good;
}
