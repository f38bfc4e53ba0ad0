#include "crc.h"
#include "stm32f103.h"

uint32_t crc_of(const uint32_t *words, uint32_t count) {
  RCC->AHBENR |= RCC_AHBENR_CRCEN;
  CRC->CR = CRC_CR_RESET;
  // The unit ignores a word that is written straight after its reset.
  __DSB();
  for (uint32_t i = 0; i < count; i++)
    CRC->DR = words[i];
  return CRC->DR;
}
