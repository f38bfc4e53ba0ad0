// Runs wasm3's own parser and compiler over a module, and tells its host every word of M3 code that
// they emit. It is itself built to Wasm: compiler/wasm3/record.ts runs it and describes what it
// tells.
#include <stdlib.h>

#include "m3_env.h"
#include "m3_exec_defs.h"
#include "m3_info.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(read_module) void read_module(u8 *to);
IMPORT(fail) _Noreturn void fail(const char *cause);
IMPORT(name) void tell_name(IM3Operation operation, const char *name);
IMPORT(memory) void tell_memory(const u8 *bytes, size_t length);
IMPORT(global) void tell_global(const void *address, u32 type);
IMPORT(type) void tell_type(IM3FuncType type, u32 parameters, u32 results, const u8 *types);
IMPORT(element) void tell_element(i32 function);
IMPORT(function) void tell_function(IM3Function function, const char *name, IM3FuncType type);
IMPORT(opcode) void tell_opcode(u32 opcode, u32 following, size_t offset);
IMPORT(operation) void tell_operation(pc_t address, i32 operation, size_t offset);
IMPORT(slot) void tell_slot(pc_t address, i32 value);
IMPORT(constant) void tell_constant(pc_t address, i32 value);
IMPORT(pointer) void tell_pointer(pc_t address, i32 value);
IMPORT(constants) void tell_constants(size_t first_slot, const void *bytes, size_t length);

enum { MAX_WORDS = 1 << 20, STACK_BYTES = 4096 };

static struct {
  pc_t address;
  const char *emitter;
  size_t offset;
} words[MAX_WORDS];
static size_t word_count;

static IM3Module module;
static const u8 *module_start;
// Of the opcode that is being compiled.
static size_t opcode_offset;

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
  // The loader compiles too, for the expressions of globals and segments.
  if (compilation->function) {
    const u32 following = compilation->wasm < compilation->wasmEnd ? *compilation->wasm : 0;
    opcode_offset = (size_t)(compilation->wasm - module_start) - 1;
    tell_opcode(opcode, following, opcode_offset);
  }
}

// wasm3's compiler is included below, unchanged, with these hooks in place.
#undef d_m3Op
#define d_m3Op(NAME)                                                                               \
  static m3ret_t op_##NAME(d_m3OpSig);                                                             \
  __attribute__((constructor)) static void name_##NAME(void) {                                     \
    tell_name(op_##NAME, #NAME);                                                                   \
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

// A function pointer is a small number in Wasm, so only its emitter tells an operation from a slot.
static void tell_word(pc_t address, const char *emitter, size_t offset) {
  i32 value;
  memcpy(&value, address, sizeof value);
  const bool is_bridge = strcmp(emitter, "EnsureCodePageNumLines") == 0;
  if (strcmp(emitter, "EmitOp") == 0 || (is_bridge && *address == (void *)op_Branch)) {
    tell_operation(address, value, offset);
  } else if (strcmp(emitter, "EmitSlotOffset") == 0) {
    tell_slot(address, value);
  } else if (strcmp(emitter, "EmitConstant32") == 0 || strcmp(emitter, "PushConst") == 0) {
    tell_constant(address, value);
  } else {
    tell_pointer(address, value);
  }
}

// Gives why wasm3 could not compile it, if it could not.
EXPORT(compile) const char *compile(IM3Function function) {
  word_count = 0;
  const M3Result error = function->wasm ? CompileFunction(function) : m3Err_none;
  // A callee that looks uncompiled is called by its M3Function, the same way forwards and back.
  function->compiled = NULL;
  for (size_t i = 0; i < word_count; i++) {
    tell_word(words[i].address, words[i].emitter, words[i].offset);
  }
  tell_constants(function->numRetAndArgSlots + function->numLocalBytes / sizeof(i32),
                 function->constants, function->constants ? function->numConstantBytes : 0);
  return error;
}

static void load(u32 length) {
  u8 *wasm = malloc(length);
  read_module(wasm);
  module_start = wasm;

  const IM3Environment environment = m3_NewEnvironment();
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
}

// Tells all but the functions' code, and gives the start function's index or -1.
EXPORT(describe) i32 describe(u32 module_bytes) {
  load(module_bytes);
  const M3MemoryHeader *memory = module->runtime->memory.mallocated;
  tell_memory(m3MemData(memory), memory->length);
  for (u32 i = 0; i < module->numGlobals; i++) {
    tell_global(&module->globals[i].i64Value, module->globals[i].type);
  }
  for (u32 i = 0; i < module->numFuncTypes; i++) {
    const IM3FuncType type = module->funcTypes[i];
    tell_type(type, type->numArgs, type->numRets, type->types);
  }
  for (u32 i = 0; i < module->table0Size; i++) {
    tell_element(module->table0[i] ? module->table0[i] - module->functions : -1);
  }
  for (u32 i = 0; i < module->numFunctions; i++) {
    const IM3Function function = &module->functions[i];
    const char *const name = function->numNames > 0 ? function->names[0] : NULL;
    tell_function(function, name, function->funcType);
  }
  return module->startFunction;
}
