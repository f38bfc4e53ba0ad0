// USART1 at 115200 8N1. DMA sends, and so goes on while flash is erased. pieces/receive.c listens.
#pragma once

#include <stdbool.h>
#include <stdint.h>

void uart_start(void);

// Sends in the background. Call it only when the UART is not sending.
void uart_send(const char *bytes, uint32_t count);

bool uart_is_sending(void);

// Something has been sent, and its last byte was no line feed.
extern bool uart_is_in_mid_line;
