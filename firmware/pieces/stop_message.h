// Sends the stop message of cart.json when the cart cannot speak for itself. An image has this if
// a cart declares one.
#pragma once

#include "sections.h"

// From now on a stall of the steps sends the message, once. The cart must have been checked.
OPTIONAL void stop_message_arm(void);

// Sends what the cart had finished saying, and then the message. Interrupts must be off.
OPTIONAL void stop_message_send(void);
