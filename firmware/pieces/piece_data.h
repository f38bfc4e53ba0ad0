#pragma once

#include "sections.h"

// Copies the pieces' initial values and RUNS_FROM_RAM code to RAM. An image has it if there are
// any.
OPTIONAL void piece_data_copy(void);
