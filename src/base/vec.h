/* Growable arrays in an arena. A zeroed one is empty. Growth moves the items. */
#ifndef PREFLIGHT_BASE_VEC_H
#define PREFLIGHT_BASE_VEC_H

#include "base/arena.h"

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t len, cap; \
    }

/* The value comes last, so that it may be a compound literal. */
#define VEC_PUSH(arena, vec, ...)                                                                \
    do {                                                                                         \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                       \
        if ((vec)->len == (vec)->cap)                                                            \
            (vec)->items = vec_grow((arena), (void *)(vec)->items, &(vec)->cap, sizeof pushed_); \
        (vec)->items[(vec)->len++] = pushed_;                                                    \
    } while (0)

/* Declares `item`, a pointer to each element in turn. */
#define VEC_EACH(item, vec)                                                                        \
    for (__typeof__(*(vec)->items) *item = (vec)->items; item && item < (vec)->items + (vec)->len; \
         item++)

void *vec_grow(Arena *a, void *items, size_t *cap, size_t item_size);

/* qsort that also takes an empty, NULL array. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
