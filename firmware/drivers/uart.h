// USART1 at 115200 8N1. DMA carries both ways, and so goes on while flash is erased.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// 44 ms of a busy wire; the longest erase takes 40.
#define UART_RING_BYTES 512U

void uart_start(void);

// Sends in the background. Call it only when the UART is not sending.
void uart_send(const char *bytes, uint32_t count);

bool uart_is_sending(void);

// Something has been sent, and its last byte was no line feed.
extern bool uart_is_in_mid_line;

// The oldest byte that has arrived and not been read, or -1.
int32_t uart_read(void);
