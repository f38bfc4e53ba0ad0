#include "piece_data.h"
#include <stdint.h>
#include <string.h>

// From compiler/link/.
extern uint8_t piece_data_image[], piece_data_start[], piece_data_end[];

void piece_data_copy(void) {
  memmove(piece_data_start, piece_data_image,
          (uintptr_t)piece_data_end - (uintptr_t)piece_data_start);
}
