// Runs wasm3's own parser and compiler over a module, on the build machine, and prints every word
// of M3 code that they emit as JSON. tools/port/record.ts describes the output.
#include <stdio.h>
#include <stdlib.h>

#include "m3_env.h"
#include "m3_exec_defs.h"
#include "m3_info.h"

enum { MAX_OPERATIONS = 1024, MAX_WORDS = 1 << 20, MAX_WASM_BYTES = 1 << 22, STACK_BYTES = 4096 };

static struct {
  IM3Operation address;
  const char *name;
} operations[MAX_OPERATIONS];
static size_t operation_count;

static struct {
  pc_t address;
  const char *emitter;
} words[MAX_WORDS];
static size_t word_count;

static bool recording;

static void fail(const char *cause) {
  fprintf(stderr, "%s\n", cause);
  exit(1);
}

// Only the place is noted, since wasm3 patches branch targets after it has emitted them.
static void note_word(IM3CodePage page, const char *emitter) {
  if (word_count == MAX_WORDS) {
    fail("a function is too long");
  }
  words[word_count].address = GetPagePC(page);
  words[word_count++].emitter = emitter;
}

static void note_opcode(IM3Compilation compilation, m3opcode_t opcode) {
  if (recording) {
    const int following = compilation->wasm < compilation->wasmEnd ? *compilation->wasm : 0;
    printf("[%d,%d],", opcode, following);
  }
}

// wasm3's compiler is included below, unchanged, with these four hooks in place.
#undef d_m3Op
#define d_m3Op(NAME)                                                                               \
  static m3ret_t op_##NAME(d_m3OpSig);                                                             \
  __attribute__((constructor)) static void name_##NAME(void) {                                     \
    operations[operation_count].address = op_##NAME;                                               \
    operations[operation_count++].name = #NAME;                                                    \
  }                                                                                                \
  static m3ret_t op_##NAME(d_m3OpSig)
#undef EmitWord
#define EmitWord(page, word) (note_word(page, __func__), EmitWord_impl(page, (void *)(word)))
#define EmitWord32(page, word) (note_word(page, __func__), EmitWord32(page, word))
#undef log_opcode
#define log_opcode note_opcode

#include "m3_compile.c"

static void print_bytes(const void *bytes, size_t length) {
  putchar('"');
  for (size_t i = 0; i < length; i++) {
    printf("%02x", ((const u8 *)bytes)[i]);
  }
  putchar('"');
}

static void print_text(const char *text) {
  print_bytes(text, text ? strlen(text) : 0);
}

static void print_word(pc_t address, const char *emitter) {
  printf("[%zu,", (size_t)address);
  for (size_t i = 0; i < operation_count; i++) {
    if (*address == (void *)operations[i].address) {
      printf("\"operation\",\"%s\"],", operations[i].name);
      return;
    }
  }
  i32 narrow;
  memcpy(&narrow, address, sizeof narrow);
  if (strcmp(emitter, "EmitOp") == 0) {
    printf("\"operation\",\"\"],"); // Dead code may hold a null operation.
  } else if (strcmp(emitter, "EmitSlotOffset") == 0) {
    printf("\"slot\",%d],", narrow);
  } else if (strcmp(emitter, "EmitConstant32") == 0 || strcmp(emitter, "PushConst") == 0) {
    printf("\"constant\",%d],", narrow);
  } else {
    printf("\"pointer\",%zu],", (size_t)*address);
  }
}

static void print_code(IM3Function function) {
  word_count = 0;
  printf("\"opcodes\":[");
  const M3Result error = function->wasm ? CompileFunction(function) : m3Err_none;
  // A callee that looks uncompiled is called by its M3Function, the same way forwards and back.
  function->compiled = NULL;
  printf("],\"error\":");
  print_text(error);
  printf(",\"words\":[");
  for (size_t i = 0; i < word_count; i++) {
    print_word(words[i].address, words[i].emitter);
  }
  const size_t first_constant = function->numRetAndArgSlots + function->numLocalBytes / sizeof(i32);
  printf("],\"firstConstant\":%zu,\"constants\":", first_constant);
  print_bytes(function->constants, function->constants ? function->numConstantBytes : 0);
}

static void print_function(IM3Function function) {
  const IM3FuncType type = function->funcType;
  printf("{\"address\":%zu,\"exported\":%d,", (size_t)function, function->export_name != NULL);
  printf("\"resultTypes\":");
  print_bytes(type->types, type->numRets);
  printf(",\"parameterTypes\":");
  print_bytes(type->types + type->numRets, type->numArgs);
  printf(",\"names\":[");
  for (size_t i = 0; i < function->numNames; i++) {
    print_text(function->names[i]);
    putchar(',');
  }
  printf("],");
  print_code(function);
  printf("},\n");
}

static IM3Module load(const char *path) {
  static u8 wasm[MAX_WASM_BYTES];
  FILE *file = fopen(path, "rb");
  if (!file) {
    fail("the module cannot be read");
  }
  const u32 length = (u32)fread(wasm, 1, sizeof wasm, file);
  fclose(file);

  const IM3Environment environment = m3_NewEnvironment();
  IM3Module module = NULL;
  M3Result error = m3_ParseModule(environment, &module, wasm, length);
  if (!error) {
    error = m3_LoadModule(m3_NewRuntime(environment, STACK_BYTES, NULL), module);
  }
  if (error) {
    fail(error);
  }
  for (u32 i = 0; i < module->numFuncImports; i++) {
    module->functions[i].module = module; // wasm3 refuses to call an import that has no module.
  }
  return module;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fail("usage: recorder FILE.wasm");
  }
  const IM3Module module = load(argv[1]);
  recording = true;

  const M3MemoryHeader *memory = module->runtime->memory.mallocated;
  printf("{\"start\":%d,\"memory\":", module->startFunction);
  print_bytes(m3MemData(memory), memory->length);
  printf(",\"globals\":[");
  for (u32 i = 0; i < module->numGlobals; i++) {
    const M3Global *global = &module->globals[i];
    printf("{\"address\":%zu,\"value\":%d},", (size_t)&global->i64Value, global->i32Value);
  }
  printf("],\"functions\":[\n");
  for (u32 i = 0; i < module->numFunctions; i++) {
    print_function(&module->functions[i]);
  }
  printf("]}\n");
  return 0;
}
