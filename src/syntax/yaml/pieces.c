/* Cuts at the lines where an entry of a block map or list starts, and joins the pieces' trees:
 *
 *     kind: Pod            one piece for entries of one line
 *     metadata:            one for a short entry of several
 *       name: a
 *     spec:                a long entry: its key is one, and what is below is cut in turn
 *       containers: ...
 *
 * Indentation only proposes a cut. One that falls inside quotes or brackets leaves a piece that
 * does not parse, and so does an alias whose anchor is in another piece. */
#include "syntax/yaml/pieces.h"

#include "base/core/bytes.h"
#include "syntax/yaml/tree.h"

enum {
    SHORT_BYTES = 192,     /* each piece has a cost of its own, so this much is not cut further */
    LONG_BYTES = 16 << 10, /* a CRD or a dashboard, whose body seldom changes */
    DEEPEST_CUT = 7,       /* down to the items of a Deployment's `env` */
};

/* One that is neither blank nor a comment. Those go with the line above them. */
typedef struct {
    uint32_t start, indent;
} Line;

typedef struct {
    Span range;
    PieceReader *read;
    void *context;
    VEC(Line) lines; /* and one more, for the end of the text */
    Tree tree;
} Cutter;

/* Lines `first` up to `end`, whose entries start at the column `indent`. In an item such as
 * `- name: a`, that is further right than the first line's dash. */
typedef struct {
    size_t first, end;
    uint32_t indent;
    NodeKind kind;
} Block;

/* YAML also ends a line at CR, NEL, LS and PS. One byte is found much faster than three. */
static bool has_other_line_ends(Str text)
{
    static const Str ends[] = {STR_INIT("\r"), STR_INIT("\xC2\x85"), STR_INIT("\xE2\x80\xA8"),
                               STR_INIT("\xE2\x80\xA9")};
    for (size_t i = 0; i < COUNT(ends); i++)
        if (str_has_char(text, ends[i].ptr[ends[i].len - 1]) && str_contains(text, ends[i]))
            return true;
    return false;
}

/* How many of the first bytes surely hold no line break but those before an indented line. */
static size_t count_indented(Str text)
{
    size_t at = 0;
    while (at + sizeof(Bytes) < text.len &&
           !bytes_any((bytes_at(text.ptr + at) == '\n') & (bytes_at(text.ptr + at + 1) != ' ')))
        at += sizeof(Bytes);
    return at;
}

/* Of a long text, only the lines at the margin. */
static void list_lines(Cutter *c)
{
    Str rest = span_text(c->range);
    bool is_long = rest.len > LONG_BYTES;
    while (rest.len) {
        uint32_t indent = 0;
        while (indent < rest.len && rest.ptr[indent] == ' ')
            indent++;
        bool is_blank = indent == rest.len || rest.ptr[indent] == '\n' || rest.ptr[indent] == '#';
        if (!is_blank && !(is_long && indent))
            VEC_PUSH(c->tree.scratch, &c->lines, (Line){c->range.end - (uint32_t)rest.len, indent});
        if (is_long)
            rest = str_drop(rest, count_indented(rest));
        rest = str_drop(str_drop(rest, str_find_char(rest, '\n')), 1);
    }
    VEC_PUSH(c->tree.scratch, &c->lines, (Line){c->range.end});
}

static Span span_of_lines(const Cutter *c, size_t first, size_t end)
{
    return (Span){c->range.source, first ? c->lines.items[first].start : c->range.start,
                  c->lines.items[end].start};
}

static Str text_from(const Cutter *c, size_t line, uint32_t column)
{
    const Line *at = &c->lines.items[line];
    return span_text((Span){c->range.source, at->start + column, at[1].start});
}

/* Of the collection whose entry starts so. NODE_NULL for anchors, tags, `?`, `<<`, `---` and the
 * like, which may bear on other lines. */
static NodeKind kind_at(const Cutter *c, size_t line, uint32_t column)
{
    Str text = text_from(c, line, column);
    if (str_starts(text, S("- ")) || str_starts(text, S("-\n")))
        return NODE_LIST;
    bool is_key = text.len && (char_is_alnum(text.ptr[0]) || text.ptr[0] == '"');
    return is_key ? NODE_MAP : NODE_NULL;
}

static Block block_at(const Cutter *c, size_t first, size_t end, uint32_t indent)
{
    return (Block){first, end, indent, kind_at(c, first, indent)};
}

/* A list may stand at the column of its key. */
static size_t entry_end(const Cutter *c, Block block, size_t line)
{
    while (++line < block.end) {
        uint32_t indent = c->lines.items[line].indent;
        if (indent > block.indent)
            continue;
        if (indent < block.indent || block.kind == NODE_LIST ||
            kind_at(c, line, indent) != NODE_LIST)
            break;
    }
    return line;
}

/* The missing value of `? key` is placed at the next token, which is in another piece. */
static bool ends_in_next_piece(const Node *node, Span piece)
{
    while (node_count(node))
        node = node_is_map(node) ? &node->pairs[node->len - 1].value : &node->items[node->len - 1];
    return node->span.start == piece.end;
}

/* The entries of `block` on these lines, as one collection. */
static const Node *read_piece(Cutter *c, Block block, size_t first, size_t end)
{
    Span piece = span_of_lines(c, first, end);
    const Line *line = &c->lines.items[first];
    const Node *node = c->read(c->context, c->tree.arena, piece);
    if (line->indent < block.indent)
        node = node_item(node, 0);
    bool fits = node && node->kind == block.kind && node->span.start == line->start + block.indent;
    return fits && !(end + 1 < c->lines.len && ends_in_next_piece(node, piece)) ? node : NULL;
}

static void add_node(Cutter *c, const Node *node)
{
    VEC_PUSH(c->tree.scratch, &c->tree.pending, *node);
}

static bool add_piece(Cutter *c, Block block, size_t first, size_t end)
{
    if (first == end)
        return true;
    const Node *piece = read_piece(c, block, first, end);
    NODE_EACH_ITEM (item, piece)
        add_node(c, item);
    NODE_EACH_PAIR (pair, piece) {
        add_node(c, &pair->key);
        add_node(c, &pair->value);
    }
    return piece != NULL;
}

/* The key of a line such as `spec:`, which has nothing after its colon. */
static const Node *bare_key(Cutter *c, Block block, size_t line)
{
    if (!str_ends(str_trim_right(text_from(c, line, block.indent)), S(":")))
        return NULL;
    const Pair *pair = node_pair_at(read_piece(c, block, line, line + 1), 0);
    return pair && !span_text(pair->value.span).len ? &pair->key : NULL;
}

static bool add_block(Cutter *c, Block block);

static bool is_short(const Cutter *c, size_t first, size_t end)
{
    return span_text(span_of_lines(c, first, end)).len <= SHORT_BYTES;
}

static bool add_entry(Cutter *c, Block block, size_t first, size_t end)
{
    if (end == first + 1 || is_short(c, first, end) || c->tree.open.len == DEEPEST_CUT)
        return add_piece(c, block, first, end);
    if (block.kind == NODE_LIST) {
        Block item = block_at(c, first, end, block.indent + 2);
        return item.kind == NODE_MAP ? add_block(c, item) : add_piece(c, block, first, end);
    }
    Block value = block_at(c, first + 1, end, c->lines.items[first + 1].indent);
    const Node *key = value.kind == NODE_NULL ? NULL : bare_key(c, block, first);
    if (!key)
        return add_piece(c, block, first, end);
    add_node(c, key);
    return add_block(c, value);
}

static bool add_block(Cutter *c, Block block)
{
    uint32_t start = c->lines.items[block.first].start + block.indent;
    *tree_next(&c->tree) = (Node){{c->range.source, start, start}, .kind = (uint8_t)block.kind};
    tree_open(&c->tree, S(""));
    size_t waiting = block.first; /* the first of the entries of one line that are not added yet */
    for (size_t line = block.first, end; line < block.end; line = end) {
        if (line > block.first && (c->lines.items[line].indent != block.indent ||
                                   kind_at(c, line, block.indent) != block.kind))
            return false;
        end = entry_end(c, block, line);
        if (end == line + 1 && is_short(c, line, end))
            continue;
        if (!add_piece(c, block, waiting, line) || !add_entry(c, block, line, end))
            return false;
        waiting = end;
    }
    return add_piece(c, block, waiting, block.end) && tree_close(&c->tree, start) &&
           !c->tree.duplicates.len;
}

const Node *pieces_load(Arena *a, Span range, PieceReader *read, void *context)
{
    if (has_other_line_ends(span_text(range)))
        return NULL;
    Scratch scratch;
    Cutter c = {range, read, context, .tree = {a, scratch_open(&scratch)}};
    list_lines(&c);
    const Node *root = NULL;
    if (c.lines.len > 1) {
        Block top = block_at(&c, 0, c.lines.len - 1, c.lines.items[0].indent);
        if (top.kind != NODE_NULL && add_block(&c, top))
            root = tree_finish(&c.tree).root;
    }
    scratch_close(&scratch);
    return root;
}
