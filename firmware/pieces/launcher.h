#pragma once

#include "sections.h"

// Lets the player choose a cart, and sets `cart_chosen`. After a crash the choice stands.
// An image has it if it holds several carts.
OPTIONAL void launcher_run(void);
