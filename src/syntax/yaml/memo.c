/* Keeps a copy of each text with its tree, and hands out copies whose spans are moved. */
#include "syntax/yaml/memo.h"

#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/core/map.h"
#include "syntax/yaml/dialect.h"

enum { MEMO_BYTES = 32 << 20, LONGEST_TEXT = 2 << 20 }; /* past these, text is parsed each time */

struct YamlMemo {
    pthread_mutex_t lock;
    Arena *arena;
    Map entries; /* by text */
};

typedef struct {
    Span range; /* all of a source of its own */
    YamlDocument document;
} Entry;

/* From one place of a text to another. */
typedef struct {
    Arena *arena;
    Span from, to;
    bool copies_scalars; /* those that do not stand in the text as they are, such as "a\nb" */
} Move;

static Span moved_span(const Move *move, Span span)
{
    uint32_t shift = move->to.start - move->from.start;
    return span.source ? (Span){move->to.source, span.start + shift, span.end + shift} : span;
}

static const char *moved_text(const Move *move, const Node *scalar)
{
    Str from = span_text(move->from);
    uintptr_t offset = (uintptr_t)scalar->text - (uintptr_t)from.ptr;
    if (offset < from.len)
        return span_text(move->to).ptr + offset;
    if (!scalar->len)
        return "";
    return move->copies_scalars ? arena_copy(move->arena, scalar->text, scalar->len) : scalar->text;
}

/* `node` is a copy already; what it points to is not. */
static void move_node(const Move *move, Node *node)
{
    node->span = moved_span(move, node->span);
    if (node->kind < NODE_LIST) {
        node->text = moved_text(move, node);
    } else if (!node->len) {
        node->items = NULL;
    } else if (node->kind == NODE_LIST) {
        Node *items = arena_copy(move->arena, node->items, node->len * sizeof *items);
        for (size_t i = 0; i < node->len; i++)
            move_node(move, &items[i]);
        node->items = items;
    } else {
        Pair *pairs = arena_copy(move->arena, node->pairs, node->len * sizeof *pairs);
        for (size_t i = 0; i < node->len; i++) {
            move_node(move, &pairs[i].key);
            move_node(move, &pairs[i].value);
        }
        node->pairs = pairs;
    }
}

static YamlDocument moved_document(Move move, const YamlDocument *document)
{
    Node *root = arena_copy(move.arena, document->root, sizeof *root);
    move_node(&move, root);
    return (YamlDocument){root, moved_span(&move, document->span)};
}

static size_t scalar_bytes(const Node *node)
{
    size_t bytes = node_text(node).len;
    NODE_EACH_ITEM (item, node)
        bytes += scalar_bytes(item);
    NODE_EACH_PAIR (pair, node)
        bytes += pair->key.len + scalar_bytes(&pair->value);
    return bytes;
}

static const Entry *recall(YamlMemo *memo, Str text)
{
    GuardCleanup locked;
    guard_lock(&locked, &memo->lock);
    const Entry *entry = map_get(&memo->entries, text);
    guard_pop(&locked);
    return entry;
}

static void remember(YamlMemo *memo, Span range, const YamlDocument *document)
{
    /* Aliases can make a copy far larger than its text. */
    if (document->duplicate_count || scalar_bytes(document->root) > span_text(range).len)
        return;
    Arena *a = memo->arena;
    GuardCleanup locked;
    guard_lock(&locked, &memo->lock);
    if (a->held < MEMO_BYTES) {
        Entry *entry = NEW(a, Entry);
        Source *source = NEW(a, Source);
        source->text = str_copy(a, span_text(range));
        entry->range = source_span(source);
        entry->document = moved_document((Move){a, range, entry->range, true}, document);
        map_put(a, &memo->entries, source->text, entry);
    }
    guard_pop(&locked);
}

YamlMemo *yaml_memo_new(Arena *a)
{
    YamlMemo *memo = NEW(a, YamlMemo);
    *memo = (YamlMemo){.lock = PTHREAD_MUTEX_INITIALIZER, .arena = arena_child(a)};
    return memo;
}

bool yaml_memo_load(YamlMemo *memo, Arena *a, Span range, YamlDocuments *out, YamlError *error)
{
    Str text = span_text(range);
    /* The same text is read otherwise where it may be JSON. */
    if (!memo || text.len > LONGEST_TEXT || reading_start(range).json)
        return yaml_load_all(a, range, out, error);
    const Entry *entry = recall(memo, text);
    if (entry) {
        VEC_PUSH(a, out, moved_document((Move){a, entry->range, range}, &entry->document));
        return true;
    }
    size_t first = out->len;
    uint64_t effort = effort_spent();
    if (!yaml_load_all(a, range, out, error))
        return false;
    /* A costly text is parsed and charged every time, so that the sum is the same at any -j. */
    if (out->len == first + 1 && effort_spent() == effort)
        remember(memo, range, &out->items[first]);
    return true;
}
