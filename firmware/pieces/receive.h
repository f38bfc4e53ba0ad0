// Gives the cart what arrives at the serial port. An image has it if a cart exports `receive`.
#pragma once

#include "sections.h"

// The UART must have been started.
OPTIONAL void receive_start(void);

// Hands the cart the bytes that have arrived.
OPTIONAL void receive_deliver(void);
