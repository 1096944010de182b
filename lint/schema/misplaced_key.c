/* A key that its parent does not have, and that a place nearby does have, is in the wrong place.
 * The search goes up through the parents and down from each, and the cheapest place wins: one that
 * a change of indentation reaches costs less than one that has yet to be written. */
#include "lint/schema/near_field.h"
#include "syntax/yaml/line.h"

enum {
    LEVELS_UP = 4,
    LEVELS_DOWN = 3,
    COST_UP = 3,       /* for each level */
    COST_ADJACENT = 1, /* down, into what ends on the line above the key */
    COST_PRESENT = 4,  /* down, into something else in the document */
    COST_ABSENT = 6,   /* down, into a field that is not written */
    COST_FREE_MAP = 6, /* into a map of labels that already has some */
    COST_NEAR = 3,     /* a likelier cause than a one-letter slip */
    COST_MOST = 17,
};

typedef struct {
    int cost; /* 0 while none is found */
    Str path, rival;
    Span key;           /* of the place, if that is written */
    const Node *layout; /* the key or item to line up with, if indentation alone gets there */
    int extra_columns;
    Str sibling;      /* the key of the place, if that is written beside the stray key */
    bool taken;       /* the place has the key already */
    bool left_block;  /* see left_block_behind */
    const Frame *top; /* where the paths of the key and of the place part */
} Home;

typedef struct {
    Walk *walk;
    const Frame *map;
    const Pair *pair;
    Str name;
    /* `port` or `name` fits in many places; `fsGroup`, or a block of known keys, in few. */
    bool distinctive;
    Home best;
} Search;

static bool has_capital(Str name)
{
    for (size_t i = 1; i < name.len; i++)
        if (name.ptr[i] != char_lower(name.ptr[i]))
            return true;
    return false;
}

static bool looks_like_label(Str name)
{
    return str_find_char(name, '/') != STR_NONE || str_find_char(name, '.') != STR_NONE ||
           str_find_char(name, '-') != STR_NONE;
}

/* Judged by the type, and by the first thing inside. */
static bool value_fits(Schema schema, const Node *value)
{
    SchemaType type = schema_type(schema);
    SchemaField field;
    if (!schema_type_fits(type, value))
        return false;
    if (type == SCHEMA_LIST && node_count(value))
        return value_fits(schema_element(schema), node_item(value, 0));
    if (type == SCHEMA_STRUCT && node_count(value))
        return schema_field(schema, node_text(&value->pairs[0].key), &field);
    size_t choices = schema_choice_count(schema);
    for (size_t i = 0; i < choices; i++)
        if (str_eq(schema_choice_at(schema, i), node_text(value)))
            return true;
    return choices == 0 || node_is_null(value);
}

static bool takes(Schema schema, const Pair *pair)
{
    SchemaField field;
    return schema_field(schema, node_text(&pair->key), &field) && field.until == KUBE_NEVER &&
           value_fits(field.schema, &pair->value);
}

static const Pair *last_pair(const Node *map)
{
    return node_pair_at(map, node_count(map) - 1);
}

static const Node *last_item(const Node *list)
{
    return node_item(list, node_count(list) - 1);
}

static bool is_last_child(const Frame *at)
{
    return at->pair ? at->pair == last_pair(at->parent->node)
                    : at->node == last_item(at->parent->node);
}

static const Frame *parent_struct(const Frame *at)
{
    do
        at = at->parent;
    while (at && schema_type(at->schema) != SCHEMA_STRUCT);
    return at;
}

static const Frame *common_ancestor(const Frame *a, const Frame *b)
{
    for (; a->parent; a = a->parent)
        for (const Frame *other = b; other; other = other->parent)
            if (other == a)
                return a;
    return a;
}

static void offer(Search *s, const Frame *place, Home home)
{
    if (home.cost > COST_MOST || (s->best.cost && home.cost > s->best.cost))
        return;
    home.top = common_ancestor(place, s->map);
    home.path = frame_path(s->walk->lint->arena, place, home.top);
    if (home.cost == s->best.cost) {
        s->best.rival = s->best.rival.len ? s->best.rival : home.path;
        return;
    }
    const Frame *named = place->pair || !place->parent ? place : place->parent;
    if (named->pair)
        home.key = named->pair->key.span;
    if (place->parent == s->map && home.key.source)
        home.sibling = node_text(&place->pair->key);
    s->best = home;
}

/* A place below. `adjacent` says that indenting the key further would put it there. */
static void offer_below(Search *s, const Frame *place, int cost, bool adjacent)
{
    Home home = {.cost = cost};
    adjacent &= place->node && place->node->style != STYLE_FLOW;
    if (adjacent && node_pair_at(place->node, 0)) {
        home.layout = &place->node->pairs[0].key;
    } else if (adjacent && place->pair) {
        home.layout = &place->pair->key;
        home.extra_columns = 2;
    }
    offer(s, place, home);
}

static void search_below(Search *s, const Frame *from, const Pair *above, int cost, int levels);

static void search_field(Search *s, const Frame *field, bool adjacent, int cost, int levels)
{
    SchemaType type = schema_type(field->schema);
    if (type == SCHEMA_MAP && adjacent) {
        bool vacant = node_is_null(field->node);
        Schema values = schema_element(field->schema);
        bool plausible =
            looks_like_label(s->name) || ((field->parent == s->map || !s->map->parent) &&
                                          (vacant || node_is_string(&s->pair->value)));
        /* A map that is left empty does want something, whatever the key's name. */
        plausible = plausible && (vacant || !key_passes_for_field(field, s->name));
        if (plausible && (vacant || field->node->style != STYLE_FLOW) &&
            schema_type_fits(schema_type(values), &s->pair->value))
            offer_below(s, field, vacant ? cost : cost + COST_FREE_MAP, true);
        return;
    }
    Frame item = {field, NULL, last_item(field->node), schema_element(field->schema)};
    const Frame *place = type == SCHEMA_LIST ? &item : field;
    if (place == s->map || place->node == s->map->node ||
        schema_type(place->schema) != SCHEMA_STRUCT)
        return;
    bool taken = node_find(place->node, s->name) != NULL;
    /* In a list, the key may start an item of its own. */
    if (takes(place->schema, s->pair) && (!taken || (type == SCHEMA_LIST && adjacent)))
        offer_below(s, place, cost, adjacent && !taken);
    if (levels > 1 && (adjacent || s->distinctive))
        search_below(s, place, adjacent ? last_pair(place->node) : NULL, cost, levels - 1);
}

/* `above` is the pair of `from` that ends just above the key, if one does. */
static void search_below(Search *s, const Frame *from, const Pair *above, int cost, int levels)
{
    for (size_t i = 0, count = schema_field_count(from->schema); i < count; i++) {
        walk_count_steps(s->walk, 1 + (count + node_count(from->node)) / 16);
        SchemaField field = schema_field_at(from->schema, i);
        const Pair *pair = node_pair(from->node, field.name);
        bool adjacent = pair && pair == above;
        int total = cost + (adjacent ? COST_ADJACENT : pair ? COST_PRESENT : COST_ABSENT);
        if (total > COST_MOST || (s->best.cost && total > s->best.cost) ||
            STR_IN(field.name, "status", "managedFields", "ownerReferences", "ephemeralContainers"))
            continue;
        Pair unwritten = {
            .key = {.kind = NODE_STRING, .text = field.name.ptr, .len = (uint32_t)field.name.len}};
        Frame child = {from, pair ? pair : &unwritten, pair ? &pair->value : NULL, field.schema};
        search_field(s, &child, adjacent, total, levels);
    }
}

/* Whether nothing but the key's own map ends where the map at `ancestor` could take the key. */
static bool is_at_end(const Frame *map, const Frame *ancestor)
{
    for (; map->parent != ancestor; map = map->parent)
        if (!is_last_child(map))
            return false;
    return true;
}

static int column_of(Span span)
{
    return (int)span_offset_in_line(span);
}

/* Whether the lines below an empty key become its value once it lines up with `other`. Until then
 * they seem to be strays too. */
static bool left_block_behind(const Pair *pair, const Pair *other)
{
    Span key = pair->key.span;
    Str rest = str_drop(key.source->text, source_line_at(key.source, key.start).end);
    for (Str line; node_is_null(&pair->value) && str_next_line(&rest, &line);) {
        YamlLine next = yaml_line_read(line);
        if (!next.blank)
            return (int)next.indent + next.item > column_of(other->key.span);
    }
    return false;
}

static void search_above(Search *s, int levels, bool sideways)
{
    int cost = COST_UP;
    for (const Frame *up = parent_struct(s->map); up && levels--; up = parent_struct(up)) {
        bool taken = node_find(up->node, s->name) != NULL;
        const Node *layout = !taken && is_at_end(s->map, up) ? &up->node->pairs[0].key : NULL;
        if (takes(up->schema, s->pair) &&
            (!taken || (sideways && cost == COST_UP && has_capital(s->name))))
            offer(s, up,
                  (Home){cost, .layout = layout, .taken = taken,
                         .left_block = !taken && left_block_behind(s->pair, &up->node->pairs[0])});
        if (sideways)
            search_below(s, up, NULL, cost, 2);
        cost += COST_UP;
    }
}

static Span lines_of(Span first, Span last)
{
    uint32_t end = MAX(last.end, first.end);
    while (end > first.end && char_is_space(first.source->text.ptr[end - 1]))
        end--;
    return span_of(first.source, source_line_at(first.source, first.start).start,
                   source_line_at(first.source, end).end);
}

/* A block that one action printed whole is laid out by its values, not by the template. */
static Blame blame_between(Arena *a, Span moved, Span neighbour)
{
    Origin first, second;
    if (span_trace(moved, a, &first) && span_trace(neighbour, a, &second) && !first.literal &&
        first.template.source == second.template.source &&
        first.template.start == second.template.start)
        return BLAME_CONTENT;
    return BLAME_LAYOUT;
}

static void add_shift(Diag *d, Span first, Span last, int columns, Span neighbour)
{
    d->blame = blame_between(d->arena, first, neighbour);
    diag_shift(d, lines_of(first, last), columns);
    diag_help(d, "indent it by %d %s %s", columns < 0 ? -columns : columns,
              columns < 0 ? "fewer" : "more", columns * columns == 1 ? "space" : "spaces");
}

static Str place_name(Walk *w, Str path)
{
    if (path.len == 0)
        return S("at the top level");
    return str_format(w->lint->arena, "under `%.*s`", STR_ARG(path));
}

static bool joins_last_finding(Search *s)
{
    Walk *w = s->walk;
    if (w->moved_from != s->map->node || !str_eq(w->moved_to, s->best.path))
        return false;
    Str shown = str_excerpt(w->lint->arena, s->name, 60);
    diag_label(w->moved, s->pair->key.span, "`%.*s` goes with it", STR_ARG(shown));
    if (w->moved->shifts.len)
        w->moved->shifts.items[0].lines.end = lines_of(s->pair->key.span, s->pair->value.span).end;
    return true;
}

static void report_key(Search *s, bool proven)
{
    Walk *w = s->walk;
    const Home *home = &s->best;
    if (joins_last_finding(s))
        return;
    Arena *a = w->lint->arena;
    Span at = s->pair->key.span;
    Str name = str_excerpt(a, s->name, 60), here = place_name(w, frame_path(a, s->map, home->top));
    Str there = place_name(w, home->path);
    Diag *d = home->sibling.len
                  ? lint_report_as(w->lint, &check_misplaced_key, at,
                                   "`%.*s` is beside `%.*s`, not inside it", STR_ARG(name),
                                   STR_ARG(home->sibling))
                  : lint_report_as(w->lint, &check_misplaced_key, at, "`%.*s` is %.*s, but %s %.*s",
                                   STR_ARG(name), STR_ARG(here),
                                   proven ? "belongs" : "is also a field", STR_ARG(there));
    d->is_stray_key = proven;
    if (!proven)
        d->severity = SEVERITY_WARNING;
    if (home->key.source)
        diag_label(d, home->key, "it belongs in here");
    if (home->layout && s->map->node->style != STYLE_FLOW) {
        int columns = column_of(home->layout->span) + home->extra_columns - column_of(at);
        add_shift(d, at, s->pair->value.span, columns,
                  columns < 0 && s->map->pair ? s->map->pair->key.span : home->layout->span);
    } else if (home->taken) {
        diag_help(d, "it is set there already: keep one of the two values");
    } else if (!home->key.source && home->path.len && !has_capital(s->name)) {
        /* `name` or `to` fits many places that the author has never thought of. */
        diag_help(d, "move it there if that was meant; otherwise rename or remove it");
    } else if (home->rival.len) {
        diag_help(d, "move it there, or under `%.*s`", STR_ARG(home->rival));
    } else {
        diag_help(d, "move it there");
    }
    if (proven && home->left_block && !w->derailed_at)
        w->derailed_at = w->lint->diags->list.len;
    w->moved_from = s->map->node;
    w->moved_to = home->path;
    w->moved = d;
}

/* Whether a list with this schema would take the item, judged up to and including `stray`. */
static bool list_takes(Schema list, const Node *item, const Pair *stray)
{
    if (schema_type(list) != SCHEMA_LIST)
        return false;
    if (!stray)
        return !node_is_null(item) && value_fits(schema_element(list), item);
    for (const Pair *pair = item->pairs; pair <= stray; pair++)
        if (!takes(schema_element(list), pair))
            return false;
    return true;
}

/* The first keys of a stray item have been judged as those of something that it is not. */
static void withdraw_within(Walk *w, Span item)
{
    for (Diags *diags = w->lint->diags; diags->list.len > w->first_diag; diags->list.len--) {
        uint32_t start = diags->list.items[diags->list.len - 1]->at.start;
        if (start < item.start || start >= item.end)
            return;
    }
}

static void report_item(Walk *w, const Frame *item, const Pair *stray, const Frame *list)
{
    Arena *a = w->lint->arena;
    const Frame *top = common_ancestor(list, item->parent);
    Str here = frame_path(a, item->parent, top), there = frame_path(a, list, top);
    Span at = field_span(item->node);
    withdraw_within(w, item->node->span);
    Diag *d = lint_report_as(w->lint, &check_misplaced_key, at,
                             "this list item is in `%.*s`, but belongs in `%.*s`", STR_ARG(here),
                             STR_ARG(there));
    diag_label(d, list->pair->key.span, "it belongs in this list");
    const Node *sibling = node_item(list->node, 0);
    int columns = (sibling ? column_of(field_span(sibling)) : column_of(list->pair->key.span) + 4) -
                  column_of(at);
    while (stray && stray < last_pair(item->node) && takes(schema_element(list->schema), stray + 1))
        stray++;
    if (columns && item->parent->node->style != STYLE_FLOW)
        add_shift(d, at, stray ? stray->value.span : item->node->span, columns,
                  list->pair->key.span);
    d->is_stray_key = true;
    w->moved_from = item->node;
    w->moved_to = S("[]");
    w->moved = d;
}

/* The lists that are still open where the item starts: those that end the item before it. */
static bool item_belongs_below(Walk *w, const Frame *item, const Pair *stray, const Frame *open)
{
    const Pair *pair = last_pair(open->node);
    if (!pair)
        return false;
    Frame child = frame_of_pair(open, pair, schema_child(open->schema, node_text(&pair->key)));
    if (list_takes(child.schema, item->node, stray) &&
        (node_is_null(child.node) || child.node->style != STYLE_FLOW)) {
        report_item(w, item, stray, &child);
        return true;
    }
    Frame inner = {&child, NULL, last_item(child.node), schema_element(child.schema)};
    return item_belongs_below(w, item, stray, inner.node ? &inner : &child);
}

static bool find_item_home(Walk *w, const Frame *item, const Pair *stray)
{
    if (item->pair || !item->parent)
        return false;
    Frame before = *item;
    before.node = item->node == item->parent->node->items ? NULL : item->node - 1;
    if (item_belongs_below(w, item, stray, &before))
        return true;
    /* Going up takes more evidence, for a single key may simply be indented too far. */
    for (const Frame *up = item->parent->parent; up && stray; up = up->parent) {
        if (up->pair || !up->parent || !up->parent->pair)
            continue;
        if (node_find(up->node, node_text(&stray->key)) && is_at_end(item->parent, up) &&
            list_takes(up->parent->schema, item->node, last_pair(item->node))) {
            report_item(w, item, stray, up->parent);
            return true;
        }
    }
    return false;
}

bool misplaced_item(Walk *w, const Frame *item)
{
    return w->searches++ < WALK_SEARCH_LIMIT && find_item_home(w, item, NULL);
}

static Search search_new(Walk *w, const Frame *map, const Pair *pair)
{
    Str name = node_text(&pair->key);
    bool distinctive = has_capital(name) || name.len >= 10 || node_count(&pair->value) > 0;
    return (Search){w, map, pair, name, distinctive, .best = {0}};
}

/* The nearest pair before the key that is a field of the map. */
static const Pair *known_pair_before(const Frame *map, const Pair *key)
{
    SchemaField field;
    while (key-- != map->node->pairs)
        if (schema_field(map->schema, node_text(&key->key), &field))
            return key;
    return NULL;
}

/* The schema of a custom resource says nothing of what `metadata` holds. */
static void search_metadata(Search *s)
{
    const Pair *metadata = node_pair(s->map->node, S("metadata"));
    if (s->map->parent || !metadata || s->pair <= metadata)
        return;
    bool adjacent = s->pair == metadata + 1 || s->walk->moved_from == s->map->node;
    Frame frame = frame_of_pair(s->map, metadata, schema_of_metadata());
    if (adjacent)
        search_field(s, &frame, true, COST_ADJACENT, 2);
}

void misplaced_at_top(Walk *w, const Frame *root, const Pair *key)
{
    Search s = search_new(w, root, key);
    if (w->searches++ < WALK_SEARCH_LIMIT)
        search_metadata(&s);
    /* Some kinds keep their settings at the top, and any of those could pass for a label. */
    if (s.best.cost && (looks_like_label(s.name) || takes(schema_of_metadata(), key))) {
        report_key(&s, true);
        w->moved->severity = SEVERITY_WARNING;
    }
}

bool misplaced_in_struct(Walk *w, const Frame *map, const Pair *key, bool near_only)
{
    if (w->moved_from == map->node && str_is(w->moved_to, "[]"))
        return true; /* part of an item that was reported whole */
    if (!near_only && find_item_home(w, map, key))
        return true;
    Search s = search_new(w, map, key);
    search_below(&s, map, known_pair_before(map, key), 0, LEVELS_DOWN);
    if (!s.best.cost && !near_only)
        search_metadata(&s);
    search_above(&s, s.distinctive ? LEVELS_UP : 2, s.distinctive);
    if (!s.best.cost || (near_only && s.best.cost > COST_NEAR))
        return false;
    /* A field that a newer Kubernetes added may well have a namesake elsewhere. */
    report_key(&s, !w->uncertain || s.best.layout);
    return true;
}

/* The server takes it, so only what nobody would write as a label or an annotation is suspect. */
static bool is_odd_label(const Frame *entry)
{
    Format keys = schema_format(entry->parent->schema);
    Str name = node_text(&entry->pair->key);
    return (keys == FORMAT_LABEL_KEY || keys == FORMAT_ANNOTATION_KEY) &&
           (has_capital(name) || node_is_null(entry->node)) && !looks_like_label(name);
}

bool misplaced_in_free_map(Walk *w, const Frame *entry, bool proven)
{
    const Frame *map = entry->parent;
    if (!proven && !is_odd_label(entry))
        return false;
    if (schema_type(map->schema) != SCHEMA_MAP || w->searches >= WALK_SEARCH_LIMIT)
        return false;
    Search s = search_new(w, map, entry->pair);
    search_above(&s, proven ? LEVELS_UP : 1, false);
    if (!s.best.cost)
        return false;
    w->searches++;
    report_key(&s, proven);
    return true;
}

const Check check_misplaced_key = {
    .id = "misplaced-key",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_MISPLACED_KEY,
    .fix = FIX_LAYOUT,
    .summary = "a key or a list item sits under the wrong parent",
    .why = "The YAML parses, but its indentation puts a key where Kubernetes has no such field, "
           "and a place nearby has one. kubectl refuses the object; a client that does not "
           "validate drops the setting in silence. It is a warning where the server takes the key "
           "as one more label or annotation.",
    .bad = "resources:\nlimits:\n  memory: 512Mi",
    .good = "resources:\n  limits:\n    memory: 512Mi",
    .on_schema = walk_object,
};
