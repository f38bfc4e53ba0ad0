// Tells the player, and the log if it is on, what went wrong. A message is an F line of the log,
// written straight after log_flush; the panel then shows that same text.
#pragma once

#include <stdint.h>

// Shows the message for three seconds. The panel must be awake.
void fault_show(void);

// For a fault that a restart would meet again.
_Noreturn void fault_show_for_good(void);

// Logs a fixed message, and shows it.
void fault_announce(const char *message);

// Announces where the cart is and the cause, and restarts. The cause is a format of log_line's,
// for the other two.
_Noreturn void fault_trap(const char *cause, const void *detail, uint32_t length);

// The handler of every CPU fault. Like fault_trap, it announces the cause and restarts.
void fault_handler(void);
