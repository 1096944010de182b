/* Region allocation: everything of one lifetime (a run, an input, a render) is freed at once.
 * An arena belongs to one thread at a time. */
#ifndef PREFLIGHT_BASE_CORE_ARENA_H
#define PREFLIGHT_BASE_CORE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include "base/core/guard.h"

#define ARENA_DEFAULT_LIMIT ((size_t)1 << 30)

typedef struct ArenaBlock ArenaBlock;
typedef struct ArenaCleanup ArenaCleanup;

/* A zeroed Arena is ready for use. */
typedef struct {
    char *next, *end;
    ArenaBlock *blocks, *spare;
    ArenaCleanup *cleanups;
    size_t held;      /* bytes in `blocks` */
    size_t limit;     /* on `held`; 0 means ARENA_DEFAULT_LIMIT */
    bool grows_large; /* a hint: it will hold megabytes, so use huge pages */
} Arena;

typedef struct {
    ArenaBlock *block;
    char *next;
    ArenaCleanup *cleanups;
} ArenaMark;

/* Zeroed, 8-byte aligned, never NULL: over the limit, it unwinds to the nearest guard_run. */
void *arena_alloc(Arena *a, size_t count, size_t size) __attribute__((returns_nonnull));
/* The same, not zeroed. */
void *arena_bytes(Arena *a, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *a, const void *from, size_t size) __attribute__((returns_nonnull));
/* Extends in place when `old` is the newest allocation. The new part is not zeroed. */
void *arena_grow(Arena *a, void *old, size_t old_size, size_t new_size)
    __attribute__((returns_nonnull));

#define NEW(arena, Type) ((Type *)arena_alloc((arena), 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), (count), sizeof(Type)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Calls `release(what)` when the arena is rewound past this point or released, newest first.
 * This ties a library's handle to an arena, so that unwinding leaks nothing. */
void arena_defer(Arena *a, void (*release)(void *), void *what);
/* A new arena that is released with `parent`, if not before: scratch space that survives no
 * unwinding, or a worker thread's own arena. */
Arena *arena_child(Arena *parent);

/* A short-lived arena on the stack, which unwinding releases too. Close them in reverse order. */
typedef struct {
    Arena arena;
    GuardCleanup cleanup;
} Scratch;

Arena *scratch_open(Scratch *scratch);
void scratch_close(Scratch *scratch);

ArenaMark arena_mark(const Arena *a);
/* Frees what was allocated since `mark`, and keeps the memory for reuse. */
void arena_rewind(Arena *a, ArenaMark mark);
void arena_reset(Arena *a);
/* Gives back the blocks that a rewind has kept for reuse. */
void arena_trim(Arena *a);
/* Returns all memory to the system. The arena is then empty and usable. */
void arena_release(Arena *a);

#endif
