// The Node-API face of machine.c. addon.ts declares these functions and says what they do.
#include "machine.h"

#include <node_api.h>
#include <stdlib.h>

#define MAX_ARGUMENTS 4
#define MAX_DEVICE_RANGES 4

typedef struct {
  Machine *machine;
  uint32_t start;
} DeviceRange;

typedef struct {
  Machine machine;
  napi_env env;
  napi_value on_access; // valid during `run`
  DeviceRange ranges[MAX_DEVICE_RANGES];
  int range_count;
} Host;

// The arguments of a call; the first is always the machine.
typedef struct {
  napi_env env;
  napi_value values[MAX_ARGUMENTS];
  Host *host;
  Machine *machine;
} Call;

static Call begin(napi_env env, napi_callback_info info) {
  Call call = {.env = env};
  size_t count = MAX_ARGUMENTS;
  napi_get_cb_info(env, info, &count, call.values, NULL, NULL);
  napi_get_value_external(env, call.values[0], (void **)&call.host);
  call.machine = (Machine *)call.host;
  return call;
}

static uint32_t number_at(const Call *call, int index) {
  uint32_t value = 0;
  napi_get_value_uint32(call->env, call->values[index], &value);
  return value;
}

static void *array_at(const Call *call, int index, size_t *length) {
  void *data = NULL;
  napi_get_typedarray_info(call->env, call->values[index], NULL, length, &data, NULL, NULL);
  return data;
}

static napi_value number(napi_env env, uint32_t value) {
  napi_value result = NULL;
  napi_create_uint32(env, value, &result);
  return result;
}

static napi_value finish(napi_env env, uc_err error) {
  if (error)
    napi_throw_error(env, NULL, uc_strerror(error));
  return NULL;
}

static uint32_t call_javascript(Machine *machine, Access access, uint32_t address, uint32_t size,
                                uint32_t value) {
  machine_notice_polling(machine, access, address);
  const Host *host = machine->host;
  napi_env env = host->env;
  napi_handle_scope scope;
  napi_open_handle_scope(env, &scope);
  napi_value answer;
  const napi_value values[] = {number(env, access), number(env, address), number(env, size),
                               number(env, value)};
  uint32_t result = 0;
  if (napi_call_function(env, host->on_access, host->on_access, 4, values, &answer) == napi_ok)
    napi_get_value_uint32(env, answer, &result);
  else
    machine->shared->deadline = 0; // `run` ends, and throws what the device threw
  napi_close_handle_scope(env, scope);
  return result;
}

static uint64_t read_device(uc_engine *engine, uint64_t offset, unsigned size, void *context) {
  (void)engine;
  const DeviceRange *range = context;
  return call_javascript(range->machine, READ, range->start + (uint32_t)offset, size, 0);
}

static void write_device(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                         void *context) {
  (void)engine;
  const DeviceRange *range = context;
  call_javascript(range->machine, WRITE, range->start + (uint32_t)offset, size, (uint32_t)value);
}

static void destroy(napi_env env, void *data, void *hint) {
  (void)env, (void)hint;
  Host *host = data;
  if (host->machine.engine)
    uc_close(host->machine.engine);
  alignment_free(&host->machine);
  free(host->machine.probe.ram);
  free(host);
}

static napi_value create(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  Host *host = calloc(1, sizeof *host);
  if (!host)
    return finish(env, UC_ERR_NOMEM);
  host->env = env;
  host->machine.host = host;
  host->machine.on_access = call_javascript;
  host->machine.shared = array_at(&call, 0, NULL);
  napi_value handle;
  napi_create_external(env, host, destroy, NULL, &handle);
  finish(env, machine_open(&host->machine));
  return handle;
}

static napi_value mapMemory(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  size_t bytes;
  void *data = array_at(&call, 2, &bytes);
  const Region region = {number_at(&call, 1), (uint32_t)bytes, data};
  return finish(env, machine_map(call.machine, region, number_at(&call, 3)));
}

static napi_value mapDevices(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  if (call.host->range_count == MAX_DEVICE_RANGES)
    return finish(env, UC_ERR_RESOURCE);
  DeviceRange *range = &call.host->ranges[call.host->range_count++];
  *range = (DeviceRange){call.machine, number_at(&call, 1)};
  return finish(env, uc_mmio_map(call.machine->engine, range->start, number_at(&call, 2),
                                 read_device, range, write_device, range));
}

static napi_value skipIdleLoops(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  Machine *machine = call.machine;
  machine->idle_ram = array_at(&call, 1, &machine->idle_ram_bytes);
  machine->probe.ram = malloc(machine->idle_ram_bytes);
  return finish(env, machine->probe.ram ? UC_ERR_OK : UC_ERR_NOMEM);
}

static napi_value profile(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  Machine *machine = call.machine;
  if (machine->profile_count == MAX_PROFILES)
    return finish(env, UC_ERR_RESOURCE);
  size_t half_words;
  double *counts = array_at(&call, 2, &half_words);
  machine->profiles[machine->profile_count++] =
      (Profile){counts, number_at(&call, 1), (uint32_t)half_words * 2, number_at(&call, 3)};
  return NULL;
}

static napi_value stopProfiles(napi_env env, napi_callback_info info) {
  begin(env, info).machine->profile_count = 0;
  return NULL;
}

static napi_value watch(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  call.machine->watch_start = number_at(&call, 1);
  call.machine->watch_bytes = number_at(&call, 2);
  return NULL;
}

static napi_value forgetCode(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  return finish(env, machine_forget_code(call.machine, number_at(&call, 1), number_at(&call, 2)));
}

static napi_value getRegister(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  return number(env, machine_register(call.machine, (int)number_at(&call, 1)));
}

static napi_value setRegister(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  const uint32_t value = number_at(&call, 2);
  const int id = machine_register_id((int)number_at(&call, 1));
  // Plain XPSR would leave the flags as they are.
  return finish(env, uc_reg_write(call.machine->engine,
                                  id == UC_ARM_REG_XPSR ? UC_ARM_REG_XPSR_NZCVQ : id, &value));
}

static napi_value run(napi_env env, napi_callback_info info) {
  const Call call = begin(env, info);
  call.host->on_access = call.values[1];
  finish(env, machine_run(call.machine));
  return number(env, call.machine->stop);
}

static napi_value stopDetail(napi_env env, napi_callback_info info) {
  return number(env, begin(env, info).machine->detail);
}

#define EXPORT(name)                                                                               \
  { .utf8name = #name, .method = name }

NAPI_MODULE_INIT() {
  const napi_property_descriptor functions[] = {
      EXPORT(create),      EXPORT(mapMemory), EXPORT(mapDevices), EXPORT(skipIdleLoops),
      EXPORT(profile),     EXPORT(watch),     EXPORT(forgetCode), EXPORT(getRegister),
      EXPORT(setRegister), EXPORT(run),       EXPORT(stopDetail), EXPORT(stopProfiles)};
  napi_define_properties(env, exports, sizeof functions / sizeof *functions, functions);
  return exports;
}
