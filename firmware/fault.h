// Tells the player, and anyone on the UART, what went wrong.
#pragma once

// Logs a message and shows it for three seconds. The panel must be awake.
void fault_announce(const char *message);

// The handler of every CPU fault. Like cart_trapped, it announces the cause and restarts.
void fault_handler(void);
