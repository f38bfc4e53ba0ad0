// Tells the player, and anyone on the UART, what went wrong. A message is an F line of the log,
// written straight after log_flush; the panel then shows that same text.
#pragma once

// Shows the message for three seconds. The panel must be awake.
void fault_show(void);

// Logs a fixed message, and shows it.
void fault_announce(const char *message);

// Stops play, logs and shows where the cart is, and makes way for the message.
void fault_show_place(void);

// Follows fault_show_place and the message.
_Noreturn void fault_show_and_restart(void);

// The handler of every CPU fault. Like cart_trapped, it announces the cause and restarts.
void fault_handler(void);
