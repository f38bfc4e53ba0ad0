// USART1 at 115200 8N1, for sending only.
#pragma once

#include <stdint.h>

void uart_start(void);

// Sends in the background. Call it only when no bytes are left from the last call.
void uart_send(const char *bytes, uint32_t count);

uint32_t uart_bytes_left(void);
