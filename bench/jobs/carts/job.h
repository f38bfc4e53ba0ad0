// What each job in C defines: the same as its cart does.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// As the cart's start function.
void set_up(void);
void step(void);

// As the cart's `score`.
extern int32_t result;
