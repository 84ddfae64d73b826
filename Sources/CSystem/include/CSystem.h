// The calls that Swift cannot import, or that differ between Linux and macOS.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/types.h>

#include "OnDemand.h"

/// Starts a program found on PATH, with every signal at its default. A stream of -1 is inherited.
/// Returns 0 or an errno value.
int transit_spawn(pid_t *child, char *const *arguments, char *const *environment, int input, int output,
                  int errors, bool own_session);

/// Makes SIGINT, SIGTERM and SIGHUP end a process group along with this process, or stops that.
void transit_share_fate(pid_t group, bool shared);

/// Blocks or unblocks SIGINT, SIGTERM and SIGHUP, and returns whether they were blocked. Children inherit a blocked SIGINT.
bool transit_hold_interruptions(bool held);
bool transit_is_interrupted(void);

/// Marks the start or the end of work on this thread that must not stop half way.
void transit_count_unfinished_work(bool begins);

/// Waits until no thread has such work, and then ends this process and its companions by a signal.
void transit_end_after_unfinished_work(int number);

/// Waits until all that was written to a descriptor's file system is on disk.
int transit_flush_file_system(int descriptor);

/// Writes the running program's path, and returns whether that worked.
bool transit_executable_path(char *path, uint32_t size);

/// A path that starts this very program even after its file is replaced, or NULL where there is none.
const char *transit_executable_link(void);

/// A file's times, in nanoseconds.
int64_t transit_modified(const struct stat *status);
int64_t transit_status_changed(const struct stat *status);

/// Runs `body` on a new thread, and returns whether there was one to be had.
bool transit_start_thread(pthread_t *thread, void (*body)(void *context), void *context);

/// Gives this thread its own copy of the descriptor table, where it can: threads that share one take turns at
/// every open and close. What it opens afterwards means nothing to other threads.
void transit_take_own_descriptors(void);

/// Has the allocator reuse large blocks instead of handing them back, since fresh pages are slow to touch.
void transit_keep_freed_memory(void);

/// Has a resize, a stop or a request to end write its signal's number to a descriptor; -1 undoes that.
void transit_report_signals(int descriptor);

/// A descriptor that can be read when a watched folder changes, or -1 where there is no such thing.
int transit_start_watching(void);
bool transit_watch(int descriptor, const char *folder);

/// Reads what has changed, and returns whether that is more than dot files, such as an editor's swap file.
bool transit_take_changes(int descriptor);

/// A pipe whose ends are closed on exec.
int transit_pipe(int ends[2]);

/// The exit code in a wait status, or 128 plus the signal that ended the process.
int transit_exit_code(int wait_status);

bool transit_contains(const void *text, size_t text_size, const void *part, size_t part_size);

/// Converts text with iconv, and returns whether all of it was valid. `size` is the room in `result`, and then its length.
bool transit_convert(const char *from, const void *text, size_t text_size, const char *to, void *result, size_t *size);

/// Returns how many bytes it wrote, or -1 for a text that is not Base64.
int transit_decode_base64(const char *text, unsigned char *result, size_t size);

/// Returns the length of the text that it wrote, or -1 if there is no room for that and a NUL.
int transit_encode_base64(const unsigned char *bytes, size_t count, char *result, size_t size);

/// Whether a signal has no effect on this process, as under `nohup`.
bool transit_is_ignored(int number);

/// The command line, ending in NULL. Swift's own is empty where /proc is not mounted.
char *const *transit_arguments(void);

char *const *transit_environment(void);

/// The first day of the week in the user's locale: 0 is Sunday.
int transit_first_weekday(void);

/// The cells that a Unicode scalar fills in a terminal, or -1 if the C library does not know.
int transit_scalar_width(uint32_t scalar);

/// The size of the terminal on a descriptor, or zeros.
struct winsize transit_terminal_size(int descriptor);
