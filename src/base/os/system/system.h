/* The calls that Linux and macOS spell differently. This folder includes nothing else of ours, so
 * that even base/core may use it. */
#ifndef PREFLIGHT_BASE_OS_SYSTEM_SYSTEM_H
#define PREFLIGHT_BASE_OS_SYSTEM_SYSTEM_H

#include <locale.h>
#include <spawn.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <wctype.h>
#ifdef __APPLE__
#include <xlocale.h> /* locale_t, and the forms of wctype.h's functions that take one */
#endif

/* The processor cores that this process may run on; at least 1. */
size_t system_core_count(void);

/* A number that no other running thread has, in any process. */
int64_t system_thread_id(void);

/* The last `byte` among the `size` at `start`, or NULL. */
const void *system_find_last_byte(const void *start, int byte, size_t size);

/* Like qsort, but items that compare equal keep their order, so that every system gives one report.
 */
void system_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

/* Hints that save page faults. They change no result, and a system may ignore them. */
void system_prefer_huge_pages(void *start, size_t size);
void system_map_pages_now(void *start, size_t size);
void system_keep_freed_memory(void);

/* A locale that knows the letters of all of Unicode, or 0 if none is installed. */
locale_t system_unicode_locale(void);

/* When the file was last written, in nanoseconds since 1970. */
int64_t system_modified_time(const struct stat *status);

/* This process's `NAME=value` entries, ended by NULL. */
char **system_environment(void);

/* Like pipe and socketpair, but a program that we start does not inherit the ends, provided that
 * system_keep_descriptors_private was called for it. */
int system_pipe(int ends[2]);
int system_socket_pair(int ends[2]);
/* Call it after setting the flags of `attributes`, and before adding any action. */
void system_keep_descriptors_private(posix_spawn_file_actions_t *actions,
                                     posix_spawnattr_t *attributes);

/* The libraries that are loaded on first use. */
typedef enum { LIBRARY_ARCHIVE, LIBRARY_CRYPT, LIBRARY_CRYPTO, LIBRARY_CURL } SystemLibrary;

/* A handle for dlsym, or NULL if the library is not installed. */
void *system_library_open(SystemLibrary library);
/* What to call it when it is missing: "libcurl.so.4". */
const char *system_library_name(SystemLibrary library);

#endif
