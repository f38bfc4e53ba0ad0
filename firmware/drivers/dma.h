#pragma once

#include "stm32f103.h"

// Points a channel at a peripheral's data register.
void dma_connect(DMA_Channel_TypeDef *channel, volatile uint32_t *data_register);

// Starts an idle channel. The bytes must stay as they are until it has taken them.
void dma_send(DMA_Channel_TypeDef *channel, const void *bytes, uint32_t count);

static inline uint32_t dma_bytes_left(const DMA_Channel_TypeDef *channel) {
  return channel->CNDTR;
}
