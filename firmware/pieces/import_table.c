// Finds the C function of an import. Any piece may define one, as `import_` and its name.
#include "wasm3/executor.h"

// Each takes its own structure of arguments. What one without a result gives is never read.
typedef int32_t Handler(const int32_t *arguments);

// compiler/link/pieces.ts writes it.
extern Handler *const import_handlers[];

int32_t cart_import(uint32_t number, const int32_t *arguments) {
  return import_handlers[number](arguments);
}
