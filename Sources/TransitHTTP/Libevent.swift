import CEvent

/// Only `serve` loads these. `HTTPServer` sees that they are there before anything calls one.
nonisolated(unsafe) let libevent = transit_load_libevent()
