// The joysticks, through ADC1. boards/sticks.ts says what their readings mean. An image has this if
// a cart exports `sticks`.
#pragma once

#include "sections.h"

// Powers and calibrates the converter.
OPTIONAL void sticks_start(void);

// Tells the cart where they are, if they have moved. It takes about 4 microseconds an axis.
OPTIONAL void sticks_tell(void);

// A new game takes them to be centred.
OPTIONAL void sticks_forget(void);
