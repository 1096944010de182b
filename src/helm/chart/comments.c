/* Each run of comment lines is cut down to its first `#`. If the parser takes that for a comment,
 * so it would the rest of the run; if it turns up inside a scalar, the attempt is given up. */
#include "helm/chart/comments.h"

#include "base/core/buf.h"

typedef struct {
    uint32_t at;      /* in the copy: just after a `#` */
    uint32_t removed; /* bytes, by this cut and all before it */
} Cut;

typedef struct {
    const Source *whole, *copy;
    VEC(Cut) cuts;
} Excerpt;

/* Other bytes may be line breaks to YAML, or errors. */
static bool is_printable_ascii(Str text)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t word, flags = 0;
    for (; text.len >= sizeof word; text.ptr += sizeof word, text.len -= sizeof word) {
        memcpy(&word, text.ptr, sizeof word);
        flags |= word | (word + ones) | (word - ones * ' ');
    }
    for (size_t i = 0; i < text.len; i++)
        flags |= text.ptr[i] < ' ' || text.ptr[i] > '~' ? 0x80 : 0;
    return !(flags & ones * 0x80);
}

/* A guess, which saves most attempts that would be given up. */
static bool opens_block_scalar(Str line)
{
    line = str_strip_suffix(str_strip_suffix(str_trim_right(line), S("-")), S("+"));
    return str_ends(line, S("|")) || str_ends(line, S(">"));
}

static Str cut_comments(Arena *a, Excerpt *e)
{
    Str text = e->whole->text, rest = text, line;
    Buf out = {.arena = a};
    size_t copied = 0, block_indent = SIZE_MAX;
    bool in_run = false;
    while (str_next_line(&rest, &line)) {
        size_t indent = str_leading(line, ' '), start = (size_t)(line.ptr - text.ptr);
        if (indent == line.len || indent > block_indent)
            continue;
        bool is_comment = line.ptr[indent] == '#';
        block_indent = !is_comment && opens_block_scalar(line) ? indent : SIZE_MAX;
        bool can_cut = is_comment && is_printable_ascii(str_drop(line, indent));
        if (can_cut && !in_run) {
            buf_add(&out, str_slice(text, copied, start + indent + 1));
            VEC_PUSH(a, &e->cuts, (Cut){.at = (uint32_t)out.len});
        }
        if (can_cut) {
            copied = start + line.len;
            e->cuts.items[e->cuts.len - 1].removed = (uint32_t)(copied - out.len);
        }
        in_run = can_cut;
    }
    buf_add(&out, str_drop(text, copied));
    return buf_str(&out);
}

/* How many bytes were removed before an offset of the copy. */
static uint32_t removed_before(const Excerpt *e, uint32_t offset)
{
    size_t passed = COUNT_WHILE(i, e->cuts.len, e->cuts.items[i].at <= offset);
    return passed ? e->cuts.items[passed - 1].removed : 0;
}

static void restore_span(const Excerpt *e, Span *span)
{
    *span = span_of(e->whole, span->start + removed_before(e, span->start),
                    span->end + removed_before(e, span->end));
}

/* The tree is this file's own until it is returned. Aliases reach a node more than once. */
static bool restore(const Excerpt *e, Node *node)
{
    if (node->span.source != e->copy)
        return true;
    uint32_t length = node->span.end - node->span.start;
    restore_span(e, &node->span);
    if (node->kind < NODE_LIST)
        return node->span.end - node->span.start == length;
    for (size_t i = 0; i < node->len; i++) {
        Pair *pair = node_is_map(node) ? (Pair *)&node->pairs[i] : NULL;
        if (pair ? !restore(e, &pair->key) || !restore(e, &pair->value)
                 : !restore(e, (Node *)&node->items[i]))
            return false;
    }
    return true;
}

/* No document mark after the first entry, and no merge key, which can hide a scalar. */
static bool is_simple(Str text)
{
    Str rest = text, line;
    while (str_next_line(&rest, &line) && (line.len == 0 || line.ptr[0] == '#'))
        ;
    rest = str_drop(text, text.len - rest.len - (rest.len < text.len));
    return !str_contains(rest, S("\n---")) && !str_contains(text, S("<<:"));
}

bool comments_skip_and_parse(Arena *a, const Source *source, YamlDocument *out)
{
    Excerpt e = {.whole = source};
    Source *copy = NEW(a, Source);
    *copy = (Source){.path = source->path, .text = cut_comments(a, &e)};
    e.copy = copy;
    YamlDocuments documents = {0};
    YamlError error;
    if (copy->text.len > source->text.len / 4 * 3 || !is_simple(copy->text) ||
        !yaml_load_all(a, source_span(copy), &documents, &error) || documents.len != 1)
        return false;
    *out = documents.items[0];
    restore_span(&e, &out->span);
    return out->duplicate_count == 0 && restore(&e, (Node *)out->root);
}
