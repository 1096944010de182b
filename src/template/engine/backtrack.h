/* Private to the source map: one step back from a byte of a computed value towards its cause. */
#ifndef TEMPLATE_BACKTRACK_H
#define TEMPLATE_BACKTRACK_H

#include "template/engine/text_memo.h"

/* A byte of a value as it prints. */
typedef struct {
    Value value;
    size_t offset;
    bool on_key; /* not in the value itself but in the key that it has in its map */
} Spot;

/* From the result of a call (spot->value.lineage) to the argument that supplied the byte.
 * False when the function made it up, or is not one that hands text on. */
bool backtrack_call(Arena *arena, TextMemo *memo, Spot *spot);

/* From a dump such as toYaml's (`spot`) to the key or scalar inside the `dumped` value. */
bool backtrack_dump(Arena *arena, TextMemo *memo, Value dumped, Spot *spot);

/* From a member of a computed value (LINEAGE_MEMBER) to where that member came from. */
bool backtrack_member(Arena *arena, TextMemo *memo, Spot *spot);

#endif
