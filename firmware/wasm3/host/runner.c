// Plays a list of actions on the executor, on the build machine, for the tests and for the profile
// that guides tuning. scripts/tune/runner.ts describes the input and the output.
#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include "executor.h"

enum { MAX_ARGUMENTS = 16, OPCODES = 256, MAX_CODE_BYTES = 1 << 16 };

static uint32_t digest;
static jmp_buf on_trap;
uint64_t cart_profile[MAX_CODE_BYTES];

// Each is allocated at its exact size, so that a sanitizer sees any access beyond it.
static uint8_t *packed, *import_parameters, *ram;
static int16_t table[OPCODES];
static uint32_t work_bytes, memory_bytes;

static int32_t absorb(int32_t value) {
  digest = (digest ^ (uint32_t)value) * 0x01000193u;
  digest ^= digest >> 15;
  return (int32_t)digest;
}

int32_t cart_import(uint32_t number, const int32_t *arguments) {
  absorb((int32_t)number);
  for (size_t i = 0; i < import_parameters[number]; i++) {
    absorb(arguments[i]);
  }
  return (int32_t)digest;
}

void cart_trapped(const char *cause) {
  printf("trap: %s\ntrace", cause);
  for (uint32_t depth = 0; executor_trace(depth) != 0; depth++) {
    printf(" %" PRIu32, executor_trace(depth));
  }
  printf("\n");
  longjmp(on_trap, 1);
}

static int32_t read_number(void) {
  int32_t number;
  if (scanf("%" SCNd32, &number) != 1) {
    exit(2);
  }
  return number;
}

// A count, and that many bytes. Without a place for them, it makes one.
static uint8_t *read_bytes(uint8_t *to) {
  const size_t count = (size_t)read_number();
  uint8_t *const bytes = to ? to : malloc(count);
  if (!bytes) {
    exit(2);
  }
  for (size_t i = 0; i < count; i++) {
    bytes[i] = (uint8_t)read_number();
  }
  return bytes;
}

static void call(void) {
  const uint32_t entry = (uint32_t)read_number();
  const int32_t has_result = read_number();
  const int32_t times = read_number();
  const int32_t count = read_number();
  int32_t arguments[MAX_ARGUMENTS] = {0};
  for (int32_t i = 0; i < count; i++) {
    arguments[i] = read_number();
  }
  int32_t result = 0;
  for (int32_t i = 0; i < times; i++) {
    result = executor_call(entry, arguments) * has_result;
    absorb(result);
  }
  printf("%" PRId32 " %" PRIu32 "\n", result, digest);
}

static void check_memory(void) {
  for (size_t i = 0; i < memory_bytes; i++) {
    absorb(ram[work_bytes + i]);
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

int main(void) {
  packed = read_bytes(NULL);
  for (int32_t opcode = 0, count = read_number(); opcode < count; opcode++) {
    table[opcode] = (int16_t)read_number();
  }
  import_parameters = read_bytes(NULL);
  work_bytes = (uint32_t)read_number();
  memory_bytes = (uint32_t)read_number();
  ram = malloc(work_bytes + memory_bytes);
  setjmp(on_trap);
  char action;
  while (scanf(" %c", &action) == 1) {
    switch (action) {
    case 'i':
      executor_load(packed, table, ram, memory_bytes);
      break;
    case 'c':
      call();
      break;
    case 'w':
      read_bytes(ram + work_bytes + read_number());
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
