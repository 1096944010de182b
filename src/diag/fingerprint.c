/* 64-bit FNV-1a, not str_hash, which is free to change between releases. */
#include "diag/fingerprint.h"

#include <inttypes.h>

#define FNV_OFFSET UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

static uint64_t add_field(uint64_t hash, Str field)
{
    for (size_t i = 0; i < field.len; i++)
        hash = (hash ^ (unsigned char)field.ptr[i]) * FNV_PRIME;
    return (hash ^ 0xFF) * FNV_PRIME;
}

Str fingerprint_of(Arena *a, const Finding *f, Str file)
{
    uint64_t hash =
        add_field(add_field(add_field(FNV_OFFSET, str_from(f->rule)), file), f->subject);
    /* A comment at the end of the line is no part of the fault. */
    for (Str rest = f->at.text, word; str_next_word(&rest, &word) && word.ptr[0] != '#';)
        hash = add_field(hash, word);
    return str_format(a, "%016" PRIx64, hash);
}

Str fingerprint_unique(Arena *a, Map *seen, const Finding *f, Str file)
{
    MapEntry *entry = map_entry(a, seen, fingerprint_of(a, f, file));
    if (!entry->value)
        entry->value = NEW(a, size_t);
    return str_format(a, "%.*s:%zu", STR_ARG(entry->key), ++*(size_t *)entry->value);
}
