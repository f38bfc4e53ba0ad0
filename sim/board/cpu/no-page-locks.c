// For every store that it emulates, Unicorn 2.0 builds and frees a tree of page locks, which takes
// most of its time. The locks guard against other CPU threads, and a machine here has none. The
// dynamic linker prefers these two functions to the library's own; where it does not, or in a
// version without them, nothing changes but the speed.
#include <stddef.h>

void *page_collection_lock_arm(void) {
  return NULL;
}

void page_collection_unlock_arm(void) {}
