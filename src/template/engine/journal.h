/* Lets one values tree serve many renders although templates change maps in place.
 *
 * Mark the tree once with value_share. A render that is given a Journal saves each shared map
 * before its first change, and journal_undo puts them all back. A shared tree belongs to one thread
 * at a time: give each thread its own value_deep_copy. */
#ifndef TEMPLATE_JOURNAL_H
#define TEMPLATE_JOURNAL_H

#include "template/engine/value.h"

typedef struct JournalEntry JournalEntry;

/* Start from {0}. */
typedef struct {
    JournalEntry *last; /* NULL when no shared map has changed */
} Journal;

/* Marks every map below `v`. Subtrees that are already marked are skipped. */
void value_share(Value v);

/* Gives a shared `map` private storage in `arena`, and remembers the old one. */
void journal_save(Journal *journal, Arena *arena, ValueMap *map);

/* Call it before the render's arena is released, also after a budget has unwound the render, and
 * after the last question to that render's source map. */
void journal_undo(Journal *journal);

#endif
