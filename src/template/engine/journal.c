/* Saves shared maps before a render changes them, and puts them back. */
#include "template/engine/journal.h"

struct JournalEntry {
    JournalEntry *previous;
    ValueMap *map;
    ValueMap saved;
};

static void share(const Value *v, int depth)
{
    value_check_depth(depth);
    if (v->kind == VALUE_LIST) {
        for (size_t i = 0; i < v->len; i++)
            share(&v->as.items[i], depth + 1);
    } else if (v->kind == VALUE_MAP && !v->as.map->shared) {
        v->as.map->shared = true;
        for (size_t i = 0; i < v->as.map->len; i++)
            share(&v->as.map->entries[i].value, depth + 1);
    }
}

void value_share(Value v)
{
    share(&v, 0);
}

void journal_save(Journal *journal, Arena *arena, ValueMap *map)
{
    JournalEntry *entry = NEW(arena, JournalEntry);
    ValueMap *copy = value_map_copy(arena, map);
    *entry = (JournalEntry){journal->last, map, *map};
    journal->last = entry;
    *map = *copy; /* no longer `shared`, so it is saved only once */
}

void journal_undo(Journal *journal)
{
    for (; journal->last; journal->last = journal->last->previous)
        *journal->last->map = journal->last->saved;
}
