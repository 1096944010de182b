/* Respelling and refusing, to read YAML exactly as Helm and kubectl do. */
#include "syntax/yaml/dialect.h"

#include "base/core/buf.h"

/* Each attempt reads the text again. */
enum { ATTEMPT_LIMIT = 64 };

Reading reading_start(Span range)
{
    if (str_starts(span_text(range), S("\xEF\xBB\xBF")))
        range.start += 3;
    Str text = span_text(range), first = str_slice(str_trim_left(text), 0, 1);
    /* kubectl reads a file that opens with a bracket as JSON; Helm reads all it renders as YAML. */
    bool json = STR_IN(first, "{", "[") && !range.source->trace && range.source->path.len;
    return (Reading){range, text.ptr ? text : S(""), json};
}

uint32_t reading_source_offset(const Reading *reading, size_t offset)
{
    size_t passed =
        COUNT_WHILE(i, reading->respellings.len, reading->respellings.items[i].at <= offset);
    ptrdiff_t shift = passed ? reading->respellings.items[passed - 1].shift : 0;
    size_t at = reading->range.start + (size_t)((ptrdiff_t)offset + shift);
    return (uint32_t)MIN(at, reading->range.end);
}

typedef struct {
    Reading *reading;
    Buf out;
    size_t copied; /* of the old text */
} Rewrite;

/* Problems are met in order, so each replacement lies after all earlier ones. */
static void replace(Rewrite *r, size_t start, size_t end, Str with)
{
    Reading *reading = r->reading;
    size_t count = reading->respellings.len;
    ptrdiff_t shift = count ? reading->respellings.items[count - 1].shift : 0;
    buf_add(&r->out, str_slice(reading->text, r->copied, start));
    buf_add(&r->out, with);
    r->copied = end;
    shift += (ptrdiff_t)(end - start) - (ptrdiff_t)with.len;
    VEC_PUSH(r->out.arena, &reading->respellings, (Respelling){r->out.len, shift});
}

static uint32_t escaped_unit(Str text)
{
    uint32_t unit = 0;
    if (text.len < 6 || !str_starts(text, S("\\u")))
        return 0;
    for (size_t i = 2; i < 6; i++) {
        if (char_hex_value(text.ptr[i]) < 0)
            return 0;
        unit = unit * 16 + (uint32_t)char_hex_value(text.ptr[i]);
    }
    return unit;
}

/* JSON writes a large character as two escapes. Go reads a lone one as U+FFFD. */
static void join_surrogates(Rewrite *r, size_t from)
{
    Str text = r->reading->text;
    for (size_t at = from; at < text.len; at += text.ptr[at] == '\\' ? 2 : 1) {
        uint32_t high = escaped_unit(str_drop(text, at)),
                 low = escaped_unit(str_drop(text, at + 6));
        if (at < r->copied || (high & 0xF800) != 0xD800)
            continue;
        bool paired = high < 0xDC00 && (low & 0xFC00) == 0xDC00;
        uint32_t rune = paired ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)) : 0xFFFD;
        replace(r, at, at + (paired ? 12 : 6), str_format(r->out.arena, "\\U%08X", rune));
    }
}

/* Every `\'` from here to the end of the double-quoted scalar. */
static void unescape_apostrophes(Rewrite *r, size_t from)
{
    Str text = r->reading->text;
    for (size_t at = from; at < text.len && text.ptr[at] != '"'; at += text.ptr[at] == '\\' ? 2 : 1)
        if (str_starts(str_drop(text, at), S("\\'")))
            replace(r, at, at + 2, S("'"));
}

bool reading_respell(Arena *a, Reading *reading, Str problem, size_t context_at, size_t problem_at)
{
    Rewrite rewrite = {reading, {a}};
    Str text = reading->text;
    if (reading->attempts++ == ATTEMPT_LIMIT || context_at > problem_at)
        return false;

    if (str_is(problem, "found unknown escape character")) {
        unescape_apostrophes(&rewrite, problem_at);
    } else if (str_is(problem, "found invalid Unicode character escape code") && reading->json) {
        join_surrogates(&rewrite, context_at);
    } else if (str_is(problem, "found unexpected ':'")) {
        /* In `{b:}` and `[b:]`, go-yaml takes the colon as part of the scalar. */
        Str plain = str_replace(a, str_slice(text, context_at, problem_at + 1), S("'"), S("''"));
        replace(&rewrite, context_at, problem_at + 1, str_format(a, "'%.*s'", STR_ARG(plain)));
    }
    if (rewrite.copied == 0)
        return false;
    buf_add(&rewrite.out, str_drop(text, rewrite.copied));
    reading->text = buf_str(&rewrite.out);
    return true;
}

Str dialect_refusal(const Reading *reading, const Node *scalar, bool in_flow, Span *at)
{
    Str written = span_text(scalar->span);
    size_t offset = STR_NONE;
    Str problem = {0};
    if (scalar->style == STYLE_PLAIN && in_flow) {
        offset = str_find_char(written, '?');
        problem = S("found '?' in an unquoted value inside brackets");
    } else if (scalar->len + 2 < written.len && written.ptr[0] == '"' && !reading->json) {
        for (size_t i = 0; i + 1 < written.len && offset == STR_NONE; i++)
            if (written.ptr[i] == '\\' && written.ptr[++i] == '/')
                offset = i - 1;
        problem = S("found unknown escape character");
    }
    if (offset == STR_NONE)
        return (Str){0};
    *at =
        span_of(scalar->span.source, scalar->span.start + offset, scalar->span.start + offset + 1);
    return problem;
}
