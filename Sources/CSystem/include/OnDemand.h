// For a library that is loaded when it is first used, so that the commands which do without it start sooner.
// Its functions are the fields of a struct, with the names and types that the library's own headers give them.
#pragma once

#ifdef __APPLE__
#define TRANSIT_LIBRARY_FILE(name, version) name "." version ".dylib"
#else
#define TRANSIT_LIBRARY_FILE(name, version) name ".so." version
#endif

#define TRANSIT_DECLARE_FUNCTION(name) __typeof__(name) *name;

/// Each of these returns NULL if it fails, and then says why in `failure`.
void *transit_open_library(const char *file, const char **failure);
void *transit_find_function(void *library, const char *name, const char **failure);
