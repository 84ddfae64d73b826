#include <jansson.h>

// Swift cannot import the json_typeof macro.
static inline json_type transit_json_type(const json_t *value) { return json_typeof(value); }
