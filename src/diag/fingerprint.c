/* 64-bit FNV-1a, not str_hash, which is free to change between releases. */
#include "diag/fingerprint.h"
#include "base/core/buf.h"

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

/* The length of the `1.2`, `1.2.3` or digest that `text` begins with; else 0. */
static size_t version_length(Str text)
{
    enum { SHORTEST_DIGEST = 32 };
    size_t hex = 0, end = 0, numbers = 0;
    while (hex < text.len && str_has_char(S("0123456789abcdef"), text.ptr[hex]))
        hex++;
    if (hex >= SHORTEST_DIGEST)
        return hex;
    for (size_t i = 0; i < text.len && char_is_digit(text.ptr[i]); i++) {
        while (i < text.len && char_is_digit(text.ptr[i]))
            i++;
        end = i;
        numbers++;
        if (i == text.len || text.ptr[i] != '.')
            break;
    }
    return numbers > 1 ? end : 0;
}

static Str without_versions(Arena *a, Str text)
{
    Buf out = {.arena = a};
    while (text.len > 0) {
        size_t version = version_length(text);
        buf_add_char(&out, version > 0 ? '0' : text.ptr[0]);
        text = str_drop(text, MAX(version, 1));
    }
    return buf_str(&out);
}

Str fingerprint_shape(Arena *a, const Finding *f, Str file)
{
    Finding bare = {.rule = f->rule, .at.text = without_versions(a, f->at.text)};
    Str name;
    str_cut(f->subject, '/', &bare.subject, &name);
    return fingerprint_of(a, &bare, without_versions(a, file));
}

Str fingerprint_unique(Arena *a, Map *seen, const Finding *f, Str file)
{
    MapEntry *entry = map_entry(a, seen, fingerprint_of(a, f, file));
    if (!entry->value)
        entry->value = NEW(a, size_t);
    return str_format(a, "%.*s:%zu", STR_ARG(entry->key), ++*(size_t *)entry->value);
}
