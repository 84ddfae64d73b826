#include "OnDemand.h"

#include <dlfcn.h>
#include <string.h>

static void *unless_missing(void *found, const char **failure) {
  if (!found) *failure = strdup(dlerror());
  return found;
}

void *transit_open_library(const char *file, const char **failure) {
  return unless_missing(dlopen(file, RTLD_LAZY), failure);
}

void *transit_find_function(void *library, const char *name, const char **failure) {
  return unless_missing(dlsym(library, name), failure);
}
