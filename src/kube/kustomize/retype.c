/* Kustomize reads YAML 1.2, and writes each object out and reads it again before it prints it. */
#include "kube/kustomize/retype.h"

#include "base/core/buf.h"
#include "kube/kustomize/tree.h"

static bool is_date(Str text)
{
    uint64_t month, day;
    return text.len == strlen("2006-01-02") && str_leading_digits(text) == 4 &&
           text.ptr[4] == '-' && str_to_u64(str_slice(text, 5, 7), &month) && month - 1 < 12 &&
           text.ptr[7] == '-' && str_to_u64(str_drop(text, 8), &day) && day - 1 < 31;
}

static bool is_indented(Str line)
{
    return line.len && char_is_space(line.ptr[0]);
}

/* Its writer puts a text in quotes if a line ends in a space, or if it has an emoji or its like. */
static bool stays_a_block(Str text)
{
    enum { FIRST_OF_FOUR_BYTES = 0xF0 };
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] >= FIRST_OF_FOUR_BYTES)
            return false;
    return !str_contains(text, S(" \n")) && !str_ends(text, S(" "));
}

/* Its writer gives a `>` text one more line break wherever an indented line follows a flush one. */
static void refold(Arena *a, Node *node)
{
    Str rest = node_text(node), line;
    Buf out = {.arena = a};
    bool is_after_flush = false, goes_on = true;
    if (!stays_a_block(rest) || is_indented(str_drop(rest, str_leading(rest, '\n'))))
        return;
    while (goes_on) {
        goes_on = str_cut(rest, '\n', &line, &rest);
        buf_repeat(&out, '\n', is_after_flush && is_indented(line));
        buf_add(&out, line);
        buf_repeat(&out, '\n', goes_on);
        is_after_flush = line.len ? !is_indented(line) : is_after_flush;
    }
    *node = tree_string(buf_str(&out), node->span);
    node->style = STYLE_QUOTED;
}

static void retype(Arena *a, Node *node)
{
    /* `on` and `no` are words. */
    if (node->kind == NODE_BOOL)
        *node = tree_plain(node_text(node), node->span);
    if (node->style == STYLE_PLAIN && is_date(node_text(node)))
        *node = tree_string(str_concat(a, node_text(node), S(MIDNIGHT)), node->span);
    if (node->style == STYLE_BLOCK_SCALAR && str_starts(span_text(node->span), S(">")))
        refold(a, node);
    TREE_EACH_ITEM (item, node)
        retype(a, item);
    TREE_EACH_PAIR (pair, node) {
        Str written = span_text(pair->key.span);
        bool is_short_word = written.len && written.len < strlen("true");
        if (is_short_word && STR_IN(node_text(&pair->key), "true", "false"))
            pair->key = tree_string(written, pair->key.span);
        retype(a, &pair->value);
    }
}

void retype_object(Arena *a, Node *root)
{
    /* An object's own annotations keep their text. */
    Node *annotations = tree_get(tree_get(root, "metadata"), "annotations");
    TREE_EACH_PAIR (pair, annotations)
        if (node_is_string(&pair->value))
            pair->value.style = STYLE_QUOTED;
    retype(a, root);
}

static const Node *with_annotations(Arena *a, const Node *root, const Node *more)
{
    Node *copy = NEW(a, Node);
    *copy = tree_copy(a, root, NULL);
    Node *all = tree_ensure(a, tree_get(copy, "metadata"), S("annotations"), NODE_MAP, more->span);
    NODE_EACH_PAIR (pair, more)
        if (node_is_map(all))
            tree_set(a, all, node_text(&pair->key), pair->value);
    return copy;
}

void retype_duplicates(Arena *a, KustomizeDocument *read)
{
    YamlDocument *document = &read->parsed;
    const Pair *notes = node_pair_at_path(document->root, "metadata.annotations");
    for (size_t i = 0; i < document->duplicate_count; i++) {
        const YamlDuplicate *twice = &document->duplicates[i];
        uint32_t at = twice->kept.key.span.start;
        bool is_a_note = notes && at > notes->key.span.start && at < notes->value.span.end;
        if (notes && at == notes->key.span.start && !read->joined) {
            document->root = with_annotations(a, document->root, &twice->lost.value);
            read->joined = twice;
        } else if (!is_a_note && !read->refused_key) {
            read->refused_key = &twice->kept.key;
        }
    }
}
