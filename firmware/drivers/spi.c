#include "spi.h"
#include "clock.h"
#include "dma.h"

#define TX_CHANNEL DMA1_Channel3

void spi_start(uint32_t max_hz) {
  uint32_t halvings = 0;
  while ((clock_hz / 2) >> halvings > max_hz)
    halvings++;
  // Without SSM and SSI, a low level on the NSS pin would end master mode.
  SPI1->CR1 = SPI_CR1_MSTR | SPI_CR1_SSM | SPI_CR1_SSI | halvings << SPI_CR1_BR_Pos;
  SPI1->CR2 = SPI_CR2_TXDMAEN;
  SPI1->CR1 |= SPI_CR1_SPE;
  TX_CHANNEL->CPAR = (uint32_t)&SPI1->DR;
}

static void wait_for_dma(void) {
  while (TX_CHANNEL->CNDTR != 0) {
  }
}

void spi_send(const uint8_t *bytes, uint32_t count) {
  wait_for_dma();
  dma_send(TX_CHANNEL, bytes, count);
}

// DMA is done two bytes before the wire is. BSY can be trusted only once TXE is set.
void spi_finish(void) {
  wait_for_dma();
  while (!(SPI1->SR & SPI_SR_TXE)) {
  }
  while (SPI1->SR & SPI_SR_BSY) {
  }
}

void spi_send_now(uint8_t byte) {
  SPI1->DR = byte;
  spi_finish();
}
