// Finds the C function of an import. Any piece may define one, as `import_` and its name.
#include "contract.h"
#include "sections.h"
#include "wasm3/executor.h"

// Each takes its own structure of arguments. What one without a result gives is never read.
typedef int32_t Handler(const int32_t *arguments);

#define DECLARE(name) OPTIONAL Handler name;
#define LIST(name) name,
FOR_EACH_IMPORT(DECLARE)

int32_t cart_import(uint32_t number, const int32_t *arguments) {
  static Handler *const handlers[] = {FOR_EACH_IMPORT(LIST)};
  return handlers[number](arguments);
}
