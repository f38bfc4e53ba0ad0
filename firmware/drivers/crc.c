#include "crc.h"
#include "stm32f103.h"

uint32_t crc_with(const void *words, uint32_t count) {
  for (const uint8_t *word = words; count > 0; count--, word += sizeof(uint32_t))
    CRC->DR = __UNALIGNED_UINT32_READ(word);
  return CRC->DR;
}

uint32_t crc_of(const void *words, uint32_t count) {
  CRC->CR = CRC_CR_RESET;
  // The unit ignores a word that is written straight after its reset.
  __DSB();
  return crc_with(words, count);
}
