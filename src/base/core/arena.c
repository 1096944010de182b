/* Arenas: a chain of blocks with a bump pointer. Under AddressSanitizer, free space and a gap
 * after each allocation are poisoned, so overruns show as they would with malloc. */
#include "base/core/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/core/memory.h"
#include "base/core/vec.h"
#include "base/os/system/system.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_SANITIZED)
#include <sanitizer/asan_interface.h>
#define POISON(at, size) __asan_poison_memory_region((at), (size))
#define UNPOISON(at, size) __asan_unpoison_memory_region((at), (size))
enum { GAP = 8 };
#else
#define POISON(at, size) ((void)0)
#define UNPOISON(at, size) ((void)0)
enum { GAP = 0 };
#endif

/* Only the first few: a virtual machine can take milliseconds to find each further huge page. */
enum { HUGE_PAGE = 2 << 20, LARGE_FROM = 64 << 10, LARGE_UNTIL = 4 << 20 };
enum { SMALLEST_BLOCK = 16 << 10, LARGEST_BLOCK = 1 << 20, LARGEST_SPARE = 8 << 20 };

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    char bytes[];
};

struct ArenaCleanup {
    ArenaCleanup *older;
    void (*release)(void *);
    void *what;
};

static size_t padded(size_t size)
{
    return (size + GAP + 7) & ~(size_t)7;
}

static void free_block(ArenaBlock *block)
{
    memory_give_back(sizeof *block + block->size);
    free(block);
}

static ArenaBlock *take_spare(Arena *a, size_t size)
{
    ArenaBlock *block = a->spare;
    /* Spares come back in the order they were first used, so repeated work finds its sizes. */
    while (block && block->size < size) {
        a->spare = block->older;
        free_block(block);
        block = a->spare;
    }
    if (block)
        a->spare = block->older;
    return block;
}

/* A block of whole huge pages saves a fault for every 4 KiB, which is most of a short run's time.
 */
static ArenaBlock *new_block(size_t size, bool large)
{
    size_t total = sizeof(ArenaBlock) + size;
    if (large)
        total = (total + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    memory_take(total);
    ArenaBlock *block = large ? aligned_alloc(HUGE_PAGE, total) : malloc(total);
    if (!block) {
        memory_give_back(total);
        guard_out_of_memory();
    }
    if (large)
        system_prefer_huge_pages(block, total);
    /* An arena this large is sure to fill its next block: one call spares hundreds of faults. */
    if (!large && size == LARGEST_BLOCK)
        system_map_pages_now(block, total);
    block->size = total - sizeof(ArenaBlock);
    POISON(block->bytes, block->size);
    return block;
}

static __attribute__((noinline)) void add_block(Arena *a, size_t size)
{
    size_t limit = a->limit ? a->limit : ARENA_DEFAULT_LIMIT;
    if (size > limit || a->held > limit - size)
        guard_fail("it needs more than the memory limit of %zu MiB", limit >> 20);

    size = padded(size);
    ArenaBlock *block = take_spare(a, size);
    if (!block)
        block = new_block(MAX(size, MIN(MAX(a->held, SMALLEST_BLOCK), LARGEST_BLOCK)),
                          a->grows_large && a->held >= LARGE_FROM && a->held < LARGE_UNTIL);
    block->older = a->blocks;
    a->blocks = block;
    a->held += block->size;
    a->next = block->bytes;
    a->end = block->bytes + block->size;
}

void *arena_bytes(Arena *a, size_t size)
{
    size_t room = (uintptr_t)a->end - (uintptr_t)a->next;
    if (size >= room || padded(size) > room)
        add_block(a, size);
    char *result = a->next;
    a->next += padded(size);
    UNPOISON(result, size);
    return result;
}

void *arena_alloc(Arena *a, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        total = SIZE_MAX;
    return memset(arena_bytes(a, total), 0, total);
}

void *arena_copy(Arena *a, const void *from, size_t size)
{
    void *to = arena_bytes(a, size);
    return size ? memcpy(to, from, size) : to;
}

void *arena_grow(Arena *a, void *old, size_t old_size, size_t new_size)
{
    char *start = old;
    if (old && start + padded(old_size) == a->next && new_size < (size_t)(a->end - start) &&
        padded(new_size) <= (size_t)(a->end - start)) {
        a->next = start + padded(new_size);
        UNPOISON(start, new_size);
        return old;
    }
    void *moved = arena_bytes(a, new_size);
    return old ? memcpy(moved, old, MIN(old_size, new_size)) : moved;
}

void arena_defer(Arena *a, void (*release)(void *), void *what)
{
    /* If the record cannot be allocated, the resource must still go. */
    GuardCleanup pending;
    guard_push(&pending, release, what);
    ArenaCleanup *cleanup = arena_bytes(a, sizeof *cleanup);
    guard_cancel(&pending);
    *cleanup = (ArenaCleanup){a->cleanups, release, what};
    a->cleanups = cleanup;
}

static void release_arena(void *arena)
{
    arena_release(arena);
}

Arena *arena_child(Arena *parent)
{
    /* A cache line of padding on each side: children are bumped by different threads. */
    Arena *child = NEW_ARRAY(parent, Arena, 5) + 2;
    child->limit = parent->limit;
    arena_defer(parent, release_arena, child);
    return child;
}

Arena *scratch_open(Scratch *scratch)
{
    scratch->arena = (Arena){0};
    guard_push(&scratch->cleanup, release_arena, &scratch->arena);
    return &scratch->arena;
}

void scratch_close(Scratch *scratch)
{
    guard_pop(&scratch->cleanup);
}

ArenaMark arena_mark(const Arena *a)
{
    return (ArenaMark){a->blocks, a->next, a->cleanups};
}

void arena_rewind(Arena *a, ArenaMark mark)
{
    while (a->cleanups != mark.cleanups) {
        ArenaCleanup *cleanup = a->cleanups;
        a->cleanups = cleanup->older;
        cleanup->release(cleanup->what);
    }
    while (a->blocks != mark.block) {
        ArenaBlock *block = a->blocks;
        a->blocks = block->older;
        a->held -= block->size;
        if (block->size > LARGEST_SPARE) {
            free_block(block);
            continue;
        }
        POISON(block->bytes, block->size);
        block->older = a->spare;
        a->spare = block;
    }
    a->next = mark.next;
    a->end = mark.block ? mark.block->bytes + mark.block->size : NULL;
    POISON(a->next, (uintptr_t)a->end - (uintptr_t)a->next);
}

void arena_reset(Arena *a)
{
    arena_rewind(a, (ArenaMark){0});
}

void arena_trim(Arena *a)
{
    take_spare(a, SIZE_MAX);
}

void arena_release(Arena *a)
{
    arena_reset(a);
    arena_trim(a);
}

void *vec_grow(Arena *a, void *items, size_t *cap, size_t item_size)
{
    /* Most vectors stay at one or two items. */
    size_t larger = *cap ? *cap * 2 : MAX(32 / item_size, 1);
    items = arena_grow(a, items, *cap * item_size, larger * item_size);
    *cap = larger;
    return items;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        system_sort(items, count, size, compare);
}
