// Plays a list of actions on the executor, on the build machine, for the tests and for the profile
// that guides packing. tools/port/session.ts describes the input and the output.
#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "cart.h"

enum { MAX_ARGUMENTS = 16, MAX_CODE_BYTES = 1 << 16 };

static uint32_t digest;
static jmp_buf on_trap;
uint64_t cart_profile[MAX_CODE_BYTES];

static int32_t absorb(int32_t value) {
  digest = (digest ^ (uint32_t)value) * 0x01000193u;
  digest ^= digest >> 15;
  return (int32_t)digest;
}

// Defines each import, which absorbs its number and arguments, and call_export().
#include "runner_glue.h"

void cart_trapped(const char *cause) {
  printf("trap: %s\n", cause);
  longjmp(on_trap, 1);
}

static int32_t read_number(void) {
  int32_t number;
  if (scanf("%" SCNd32, &number) != 1) {
    exit(2);
  }
  return number;
}

static void call(void) {
  const int32_t export = read_number();
  const int32_t times = read_number();
  const int32_t count = read_number();
  int32_t arguments[MAX_ARGUMENTS] = {0};
  for (int32_t i = 0; i < count; i++) {
    arguments[i] = read_number();
  }
  int32_t result = 0;
  for (int32_t i = 0; i < times; i++) {
    result = call_export(export, arguments);
    absorb(result);
  }
  printf("%" PRId32 " %" PRIu32 "\n", result, digest);
}

static void write_memory(void) {
  const int32_t address = read_number();
  const int32_t count = read_number();
  for (int32_t i = 0; i < count; i++) {
    cart_memory[address + i] = (uint8_t)read_number();
  }
}

static void check_memory(void) {
  for (size_t i = 0; i < CART_MEMORY_BYTES; i++) {
    absorb(cart_memory[i]);
  }
  printf("memory %" PRIu32 "\n", digest);
}

static void print_profile(void) {
  for (size_t i = 0; i < MAX_CODE_BYTES; i++) {
    if (cart_profile[i] != 0) {
      printf("ran %zu %" PRIu64 "\n", i, cart_profile[i]);
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 2 || !freopen(argv[1], "r", stdin)) {
    return 2;
  }
  setjmp(on_trap);
  char action;
  while (scanf(" %c", &action) == 1) {
    switch (action) {
    case 'i':
      cart_instantiate();
      break;
    case 'c':
      call();
      break;
    case 'w':
      write_memory();
      break;
    case 'm':
      check_memory();
      break;
    default:
      return 2;
    }
  }
  print_profile();
  return 0;
}
