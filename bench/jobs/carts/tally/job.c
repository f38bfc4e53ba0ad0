#include "../job.h"

// A hash table with chains, as the cart's Map is, and the same three calls.
#define BUCKETS 16

typedef struct Entry {
  int key, value;
  struct Entry *next;
} Entry;

static Entry *buckets[BUCKETS];
static int seed = 1;

static Entry **bucket_of(int key) {
  uint32_t hash = (uint32_t)key * 2654435761U;
  hash = (hash ^ hash >> 15) * 2246822519U;
  return &buckets[(hash ^ hash >> 13) % BUCKETS];
}

static Entry *find(int key) {
  Entry *entry = *bucket_of(key);
  while (entry && entry->key != key)
    entry = entry->next;
  return entry;
}

static bool has(int key) {
  return find(key) != NULL;
}

static int get(int key) {
  return find(key)->value;
}

static void set(int key, int value) {
  Entry *entry = find(key);
  if (!entry) {
    Entry **bucket = bucket_of(key);
    if (!(entry = malloc(sizeof *entry)))
      __builtin_trap();
    *entry = (Entry){key, 0, *bucket};
    *bucket = entry;
  }
  entry->value = value;
}

void set_up(void) {}

void step(void) {
  for (int i = 0; i < 100; i++) {
    seed = (seed * 75 + 74) & 0xffff;
    const int id = 0x200 + (seed >> 4) % 24 * 16;
    const int count = has(id) ? get(id) + 1 : 1;
    set(id, count);
    result += count;
  }
}
