#include <cmark-gfm.h>
#include <cmark-gfm-extension_api.h>
#include <stdbool.h>

// Their own header needs a private one in some releases.
void cmark_gfm_core_extensions_ensure_registered(void);
bool cmark_gfm_extensions_get_tasklist_item_checked(cmark_node *node);
