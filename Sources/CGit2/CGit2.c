#include "CGit2.h"

struct libgit2_functions transit_load_libgit2(void) {
  struct libgit2_functions functions = {0};
  void *library = transit_open_library(TRANSIT_LIBRARY_FILE("libgit2", LIBGIT2_SOVERSION), &functions.failure);
  if (!library) return functions;
#define FIND(name) functions.name = transit_find_function(library, #name, &functions.failure);
  TRANSIT_LIBGIT2_FUNCTIONS(FIND)
  if (!functions.failure && functions.git_libgit2_init() < 0) functions.failure = "it failed to initialise";
  return functions;
}
