// Runs wasm3's own parser and compiler over a module, and prints every word of M3 code that they
// emit as JSON. It is itself built to Wasm: tools/port/record.ts runs it and describes the output.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "m3_env.h"
#include "m3_exec_defs.h"
#include "m3_info.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

IMPORT(read_module) void read_module(u8 *to);
IMPORT(write) void write_text(const char *text, size_t length);
IMPORT(fail) _Noreturn void fail_with(const char *cause, size_t length);

enum { MAX_OPERATIONS = 1024, MAX_WORDS = 1 << 20, MAX_PRINTED = 128, STACK_BYTES = 4096 };

static struct {
  IM3Operation address;
  const char *name;
} operations[MAX_OPERATIONS];
static size_t operation_count;

static struct {
  pc_t address;
  const char *emitter;
  size_t offset;
} words[MAX_WORDS];
static size_t word_count;

static bool recording;
static const u8 *module_start;
// Of the opcode that is being compiled.
static size_t opcode_offset;

static void fail(const char *cause) {
  fail_with(cause, strlen(cause));
}

__attribute__((format(printf, 1, 2))) static void print(const char *format, ...) {
  char text[MAX_PRINTED];
  va_list values;
  va_start(values, format);
  write_text(text, (size_t)vsnprintf(text, sizeof text, format, values));
  va_end(values);
}

// Only the place is noted, since wasm3 patches branch targets after it has emitted them.
static void note_word(IM3CodePage page, const char *emitter) {
  if (word_count == MAX_WORDS) {
    fail("a function is too long");
  }
  words[word_count].address = GetPagePC(page);
  words[word_count].offset = opcode_offset;
  words[word_count++].emitter = emitter;
}

static void note_opcode(IM3Compilation compilation, m3opcode_t opcode) {
  if (recording) {
    const int following = compilation->wasm < compilation->wasmEnd ? *compilation->wasm : 0;
    opcode_offset = (size_t)(compilation->wasm - module_start) - 1;
    print("[%d,%d,%zu],", opcode, following, opcode_offset);
  }
}

// wasm3's compiler is included below, unchanged, with these hooks in place.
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
// Words have 32 bits here, so this takes two in any case.
#define EmitWord64(page, word)                                                                     \
  (EmitWord32(page, (u32)(word)), EmitWord32(page, (u32)((word) >> 32)))
#undef log_opcode
#define log_opcode note_opcode

#include "m3_compile.c"

static void print_bytes(const void *bytes, size_t length) {
  print("\"");
  char *const text = malloc(2 * length + 1);
  if (!text) {
    fail("its memory is too large");
  }
  for (size_t i = 0; i < 2 * length; i++) {
    const u8 byte = ((const u8 *)bytes)[i / 2];
    text[i] = "0123456789abcdef"[i % 2 ? byte & 15 : byte >> 4];
  }
  write_text(text, 2 * length);
  free(text);
  print("\"");
}

static void print_text(const char *text) {
  print_bytes(text, text ? strlen(text) : 0);
}

// Dead code may hold a null operation.
static const char *name_of_operation(const void *address) {
  for (size_t i = 0; i < operation_count; i++) {
    if (address == (void *)operations[i].address) {
      return operations[i].name;
    }
  }
  return "";
}

// A function pointer is a small number in Wasm, so only its emitter tells an operation from a slot.
static void print_word(pc_t address, const char *emitter, size_t offset) {
  print("[%zu,", (size_t)address);
  i32 narrow;
  memcpy(&narrow, address, sizeof narrow);
  const bool is_bridge = strcmp(emitter, "EnsureCodePageNumLines") == 0;
  if (strcmp(emitter, "EmitOp") == 0 || (is_bridge && *address == (void *)op_Branch)) {
    print("\"operation\",\"%s\",%zu],", name_of_operation(*address), offset);
  } else if (strcmp(emitter, "EmitSlotOffset") == 0) {
    print("\"slot\",%d],", narrow);
  } else if (strcmp(emitter, "EmitConstant32") == 0 || strcmp(emitter, "PushConst") == 0) {
    print("\"constant\",%d],", narrow);
  } else {
    print("\"pointer\",%zu],", (size_t)*address);
  }
}

static void print_code(IM3Function function) {
  word_count = 0;
  print("\"opcodes\":[");
  const M3Result error = function->wasm ? CompileFunction(function) : m3Err_none;
  // A callee that looks uncompiled is called by its M3Function, the same way forwards and back.
  function->compiled = NULL;
  print("],\"error\":");
  print_text(error);
  print(",\"words\":[");
  for (size_t i = 0; i < word_count; i++) {
    print_word(words[i].address, words[i].emitter, words[i].offset);
  }
  const size_t first_constant = function->numRetAndArgSlots + function->numLocalBytes / sizeof(i32);
  print("],\"firstConstant\":%zu,\"constants\":", first_constant);
  print_bytes(function->constants, function->constants ? function->numConstantBytes : 0);
}

static void print_function(IM3Function function) {
  const IM3FuncType type = function->funcType;
  print("{\"address\":%zu,\"type\":%zu,", (size_t)function, (size_t)type);
  print("\"resultTypes\":");
  print_bytes(type->types, type->numRets);
  print(",\"parameterTypes\":");
  print_bytes(type->types + type->numRets, type->numArgs);
  print(",\"names\":[");
  for (size_t i = 0; i < function->numNames; i++) {
    print_text(function->names[i]);
    print(",");
  }
  print("],");
  print_code(function);
  print("},\n");
}

static IM3Module load(u32 length) {
  u8 *wasm = malloc(length);
  read_module(wasm);
  module_start = wasm;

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

__attribute__((export_name("record"))) void record(u32 module_bytes) {
  const IM3Module module = load(module_bytes);
  recording = true;

  const M3MemoryHeader *memory = module->runtime->memory.mallocated;
  print("{\"start\":%d,\"memory\":", module->startFunction);
  print_bytes(m3MemData(memory), memory->length);
  print(",\"globals\":[");
  for (u32 i = 0; i < module->numGlobals; i++) {
    const M3Global *global = &module->globals[i];
    print("{\"address\":%zu,\"value\":%d},", (size_t)&global->i64Value, global->i32Value);
  }
  print("],\"types\":[");
  for (u32 i = 0; i < module->numFuncTypes; i++) {
    const M3FuncType *type = module->funcTypes[i];
    print("{\"type\":%zu,\"parameters\":%d,\"results\":%d},", (size_t)type, type->numArgs,
          type->numRets);
  }
  print("],\"table\":[");
  for (u32 i = 0; i < module->table0Size; i++) {
    print("%d,", module->table0[i] ? (int)(module->table0[i] - module->functions) : -1);
  }
  print("],\"functions\":[\n");
  for (u32 i = 0; i < module->numFunctions; i++) {
    print_function(&module->functions[i]);
  }
  print("]}\n");
}
