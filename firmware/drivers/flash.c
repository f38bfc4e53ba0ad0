#include "flash.h"
#include "sections.h"
#include "stm32f103.h"
#include <stddef.h>

static void unlock_for(uint32_t operation) {
  FLASH->KEYR = FLASH_KEY1;
  FLASH->KEYR = FLASH_KEY2;
  FLASH->SR = FLASH_SR_EOP | FLASH_SR_PGERR | FLASH_SR_WRPRTERR; // ones clear old results
  FLASH->CR = operation;
}

// Programs a half-word or, given none, erases. Returning to code in flash before the end would
// stall the CPU, and the button sampling with it.
RUNS_FROM_RAM static void run_and_lock(volatile HalfWord *to, HalfWord value) {
  if (to != NULL)
    *to = value;
  else
    FLASH->CR = FLASH_CR_PER | FLASH_CR_STRT;
  // BSY rises a cycle after the write that starts the operation.
  __DSB();
  while (FLASH->SR & FLASH_SR_BSY) {
  }
  FLASH->CR = FLASH_CR_LOCK;
}

void flash_erase_page(const void *page) {
  unlock_for(FLASH_CR_PER);
  FLASH->AR = (uint32_t)page;
  run_and_lock(NULL, 0);
}

bool flash_program(volatile HalfWord *to, HalfWord value) {
  unlock_for(FLASH_CR_PG);
  run_and_lock(to, value);
  return *to == value;
}
