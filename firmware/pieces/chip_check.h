#pragma once

#include "sections.h"

// On too small a chip, says so for good. An image has it if it was made with `--chip c8`.
OPTIONAL void chip_check(void);
