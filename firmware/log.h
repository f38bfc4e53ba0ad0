// Numbered, checksummed lines on the UART. Writing never waits: a line that finds no room is
// dropped, and the log says so as soon as it can.
#pragma once

#include "text.h"

void log_line(const Text *body);

// Logs a fault, or anything else that a person should read.
void log_notice(const char *message);

// Keeps the UART fed. Call it often.
void log_pump(void);

// Waits until the UART has taken every line.
void log_flush(void);
