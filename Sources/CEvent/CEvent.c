#include "CEvent.h"

#if EVENT__NUMERIC_VERSION >> 16 != 0x0201
#error "The library's file name below is that of libevent 2.1."
#endif

struct libevent_functions transit_load_libevent(void) {
  struct libevent_functions functions = {0};
  // This brings libevent_core along.
  void *library = transit_open_library(TRANSIT_LIBRARY_FILE("libevent_extra-2.1", "7"), &functions.failure);
  if (!library) return functions;
#define FIND(name) functions.name = transit_find_function(library, #name, &functions.failure);
  TRANSIT_LIBEVENT_FUNCTIONS(FIND)
  return functions;
}
