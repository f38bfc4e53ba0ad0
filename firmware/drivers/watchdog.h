// The watchdog runs from the first line of main, and so bounds every wait that has no limit of its
// own. Unfed, it restarts the chip after 1.1 to 2.2 s, as its clock lies between 60 and 30 kHz.
#pragma once

void watchdog_start(void);
void watchdog_feed(void);
