/* A finding has lines and columns, and no spans, so the secrets are filed by line. */
#include "input/drivers/kustomization_secrets.h"

#include "base/core/utf8.h"

enum { QUOTED_BYTES = 60 }; /* as lint_quote shortens a value */

typedef struct {
    uint32_t from_column;
    StrVec texts;
} SecretLine;

static Str key_of(Arena *a, Str file, uint32_t line)
{
    return str_format(a, "%u %.*s", line, STR_ARG(file));
}

static void file_secret(Arena *a, Map *lines, const Node *secret)
{
    Span at = secret->span;
    Position start = source_position(at.source, at.start);
    uint32_t last = source_position(at.source, MAX(at.end, at.start + 1) - 1).line;
    for (uint32_t number = start.line; number <= last; number++) {
        SecretLine *line = MAP_ENSURE(a, lines, key_of(a, at.source->path, number), SecretLine);
        uint32_t column = number == start.line ? start.column : 1;
        line->from_column = line->texts.len ? MIN(line->from_column, column) : column;
        VEC_PUSH(a, &line->texts, node_text(secret));
    }
}

static Str with_stars(Arena *a, const Place *place, uint32_t from_column)
{
    Buf out = {.arena = a};
    uint32_t column = place->text_column, rune;
    for (Str rest = place->text; rest.len; column++) {
        size_t size = utf8_decode(rest, &rune);
        buf_add(&out, column < from_column ? str_slice(rest, 0, size) : S("*"));
        rest = str_drop(rest, size);
    }
    return buf_str(&out);
}

static void hide_place(Arena *kept, const Map *lines, Finding *f, Place *place)
{
    const SecretLine *line = map_get(lines, key_of(kept, place->file, place->line));
    if (!line)
        return;
    place->text = with_stars(kept, place, line->from_column);
    f->near_secret = true;
    KnownSecrets known = {.arena = kept};
    VEC_EACH (text, &line->texts) {
        known_add(&known, *text);
        known_add_quoted(&known, str_excerpt(kept, *text, QUOTED_BYTES));
    }
    finding_hide(f, kept, &known);
}

void kustomization_hide_secrets(Arena *a, const KustomizeBuild *build, Report *report)
{
    Map lines = {0};
    if (!report->findings.len)
        return;
    VEC_EACH (secret, &build->secrets)
        file_secret(a, &lines, secret);
    VEC_EACH (f, &report->findings) {
        hide_place(report->arena, &lines, *f, &(*f)->at);
        VEC_EACH (place, &(*f)->related)
            hide_place(report->arena, &lines, *f, place);
    }
}
