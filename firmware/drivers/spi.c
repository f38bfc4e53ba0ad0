#include "spi.h"
#include "board.h"
#include "clock.h"
#include "dma.h"
#include "tft.h"

#define TX_CHANNEL DMA1_Channel3

void spi_start(void) {
  RCC->APB2ENR |= RCC_APB2ENR_SPI1EN;
  uint32_t halvings = 0;
  while ((clock_hz / 2) >> halvings > panel_settings.spi_hz)
    halvings++;
  // Without SSM and SSI, a low level on the NSS pin would end master mode.
  SPI1->CR1 = SPI_CR1_MSTR | SPI_CR1_SSM | SPI_CR1_SSI | halvings << SPI_CR1_BR_Pos;
  SPI1->CR2 = SPI_CR2_TXDMAEN;
  SPI1->CR1 |= SPI_CR1_SPE;
  dma_connect(TX_CHANNEL, &SPI1->DR);
  gpio_configure(TFT_CLOCK_PIN, PIN_PERIPHERAL_OUTPUT, false);
  gpio_configure(TFT_DATA_PIN, PIN_PERIPHERAL_OUTPUT, false);
}

static void wait_for_dma(void) {
  while (dma_bytes_left(TX_CHANNEL) != 0) {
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
