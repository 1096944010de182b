/* Growable arrays in an arena. A zeroed one is empty. Growth moves the items. */
#ifndef PREFLIGHT_BASE_CORE_VEC_H
#define PREFLIGHT_BASE_CORE_VEC_H

#include "base/core/arena.h"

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

/* Pushes each item of `more`, which must be another vector. */
#define VEC_APPEND(arena, vec, more)            \
    do {                                        \
        VEC_EACH (appended_, more)              \
            VEC_PUSH((arena), vec, *appended_); \
    } while (0)

/* Binary search: how many of the indexes below `count` meet `test`, an expression in `index` that
 * holds up to some point and never after it. */
#define COUNT_WHILE(index, count, test)               \
    __extension__({                                   \
        size_t low_ = 0, high_ = (count);             \
        while (low_ < high_) {                        \
            size_t index = low_ + (high_ - low_) / 2; \
            if (test)                                 \
                low_ = (index) + 1;                   \
            else                                      \
                high_ = (index);                      \
        }                                             \
        low_;                                         \
    })

void *vec_grow(Arena *a, void *items, size_t *cap, size_t item_size);

/* qsort that also takes an empty, NULL array. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

#endif
