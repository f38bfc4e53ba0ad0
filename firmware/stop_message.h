// Sends the stop message of cart.json when the cart cannot speak for itself. Nothing else in the
// console depends on this part, and a cart without a message never runs it.
#pragma once

// From now on a stall of the steps sends the message, once. The cart must have been checked.
void stop_message_arm(void);

// Sends what the cart had finished saying, and then the message. Interrupts must be off.
void stop_message_send(void);
