/* Keeps a copy of each text with its tree, and hands out copies whose spans are moved. */
#include "syntax/yaml/memo.h"

#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/core/map.h"
#include "syntax/yaml/dialect.h"
#include "syntax/yaml/pieces.h"

enum { MEMO_BYTES = 32 << 20, LONGEST_TEXT = 2 << 20 }; /* past these, text is parsed each time */
enum { SHELVES = 8 };
enum { START_EFFORT = 2000 }; /* what starting the parser may cost, which a few bytes do not pay */

typedef struct {
    pthread_mutex_t lock;
    Arena *arena;
    Map entries; /* by text */
} Shelf;

/* A text's length picks its shelf, so that threads seldom wait for each other. */
struct YamlMemo {
    Shelf shelves[SHELVES];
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

static bool recall(YamlMemo *memo, Arena *a, Span range, YamlDocuments *out)
{
    Shelf *shelf = &memo->shelves[span_text(range).len % SHELVES];
    GuardCleanup locked;
    guard_lock(&locked, &shelf->lock);
    const Entry *entry = map_get(&shelf->entries, span_text(range));
    guard_pop(&locked);
    if (entry)
        VEC_PUSH(a, out, moved_document((Move){a, entry->range, range}, &entry->document));
    return entry != NULL;
}

static void remember(YamlMemo *memo, Span range, const YamlDocument *document)
{
    Shelf *shelf = &memo->shelves[span_text(range).len % SHELVES];
    Arena *a = shelf->arena;
    GuardCleanup locked;
    guard_lock(&locked, &shelf->lock);
    if (a->held < MEMO_BYTES / SHELVES) {
        Entry *entry = NEW(a, Entry);
        Source *source = NEW(a, Source);
        source->text = str_copy(a, span_text(range));
        entry->range = source_span(source);
        entry->document = moved_document((Move){a, range, entry->range, true}, document);
        map_put(a, &shelf->entries, source->text, entry);
    }
    guard_pop(&locked);
}

/* Aliases can make a copy far larger than its text. */
static bool can_be_copied(const YamlDocument *document, Span range)
{
    return !document->duplicate_count && scalar_bytes(document->root) <= span_text(range).len;
}

typedef enum { READ_FAILED, READ_PLAIN, READ_UNUSUAL } Result;

/* One plain document is kept, and never charged. Any other text is parsed and charged every time,
 * so that the sum is the same at any -j. */
static Result read_text(YamlMemo *memo, Arena *a, Span range, YamlDocuments *out, YamlError *error)
{
    if (recall(memo, a, range, out))
        return READ_PLAIN;
    size_t first = out->len;
    uint64_t before = effort_spent();
    if (!yaml_load_all(a, range, out, error))
        return READ_FAILED;
    uint64_t effort = effort_spent() - before;
    if (out->len != first + 1 || effort > START_EFFORT || !can_be_copied(&out->items[first], range))
        return READ_UNUSUAL;
    effort_earn(effort);
    remember(memo, range, &out->items[first]);
    return READ_PLAIN;
}

static const Node *read_piece(void *memo, Arena *a, Span piece)
{
    YamlDocument first;
    YamlDocuments documents = {&first, 0, 1};
    YamlError error;
    return read_text(memo, a, piece, &documents, &error) == READ_PLAIN ? first.root : NULL;
}

YamlMemo *yaml_memo_new(Arena *a)
{
    YamlMemo *memo = NEW(a, YamlMemo);
    for (size_t i = 0; i < SHELVES; i++)
        memo->shelves[i] = (Shelf){.lock = PTHREAD_MUTEX_INITIALIZER, .arena = arena_child(a)};
    return memo;
}

static bool may_keep(const YamlMemo *memo, Span range)
{
    /* The same text is read otherwise where it may be JSON. */
    return memo && span_text(range).len <= LONGEST_TEXT && !reading_start(range).json;
}

bool yaml_memo_load(YamlMemo *memo, Arena *a, Span range, YamlDocuments *out, YamlError *error)
{
    if (!may_keep(memo, range))
        return yaml_load_all(a, range, out, error);
    const Node *root = pieces_load(a, range, read_piece, memo);
    if (!root)
        return read_text(memo, a, range, out, error) != READ_FAILED;
    VEC_PUSH(a, out, (YamlDocument){root, root->span});
    return true;
}

const Node *yaml_memo_load_first(YamlMemo *memo, Arena *a, const Source *source, YamlError *error)
{
    Span range = source_span(source);
    const Node *root = may_keep(memo, range) ? pieces_load(a, range, read_piece, memo) : NULL;
    return root ? root : yaml_load(a, source, error);
}
