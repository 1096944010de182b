/* Walks both arms of every branch with symbols in place of values. */
#include "template/analysis/usage.h"

#include "template/analysis/symbol.h"

typedef struct {
    Usage *usage;
    Cursor *cursor;
    const Symbol *dot;
    const Symbol **variables;
    const Symbol **printed; /* what the running helper has written out */
    int depth;
} UsageReader;

static void walk_body(UsageReader walk, const Statement *statement);
static const Symbol *evaluate(const UsageReader *walk, const Expr *expr);

static bool spend(Usage *usage)
{
    if (++usage->steps > USAGE_STEP_LIMIT)
        usage->complete = false;
    return usage->steps <= USAGE_STEP_LIMIT;
}

static Str address_key(const Template *const *template)
{
    return (Str){(const char *)template, sizeof(const Template *)};
}

static const Symbol *walk_template(Usage *usage, Cursor *cursor, const Template *template,
                                   const Symbol *dot, int depth)
{
    const Symbol *printed = NULL;
    const Symbol **variables = NEW_ARRAY(usage->arena, const Symbol *, template->slot_count + 1);
    variables[0] = dot;
    walk_body((UsageReader){usage, cursor, dot, variables, &printed, depth}, template->body);
    return printed;
}

/* A helper that calls itself walks a tree of any depth, which says nothing of its shape. */
static bool is_running(const Usage *usage, const Template *helper, int depth)
{
    for (int i = 0; i < depth; i++)
        if (usage->running[i] == helper)
            return true;
    return false;
}

/* A helper is followed once for each different argument. */
static const Symbol *call_helper(const UsageReader *walk, Str name, const Symbol *argument)
{
    Usage *usage = walk->usage;
    const Template *helper = template_set_find(usage->set, name);
    if (!helper) {
        usage->lacks_helper = true;
        return NULL;
    }
    if (!usage_reaches(usage, helper))
        map_add(usage->arena, &usage->reached, str_copy(usage->arena, address_key(&helper)));

    uint64_t call[] = {(uintptr_t)helper, symbol_hash(argument, 0)};
    Str key = {(const char *)call, sizeof call};
    if (map_has(&usage->calls, key)) {
        cursor_skip_value(walk->cursor, usage->arena);
        return map_get(&usage->calls, key);
    }
    if (walk->depth >= USAGE_CALL_DEPTH_LIMIT || is_running(usage, helper, walk->depth)) {
        symbol_mark(argument, USE_PASSED_ON);
        return NULL;
    }
    key = str_copy(usage->arena, key);
    map_add(usage->arena, &usage->calls, key);
    usage->running[walk->depth] = helper;
    const Symbol *printed = walk_template(usage, walk->cursor, helper, argument, walk->depth + 1);
    map_put(usage->arena, &usage->calls, key, printed);
    return printed;
}

static const Symbol *call_include(const UsageReader *walk, const Symbol *name,
                                  const Symbol *argument)
{
    Str text;
    if (symbol_text(name, &text))
        return call_helper(walk, text, argument);
    symbol_mark(argument, USE_PASSED_ON);
    return NULL;
}

static void note_nil_guard(const Symbol *guard, const Symbol *guarded)
{
    if (!guard || !guarded || guard->kind != SYMBOL_SLOT || guarded->depth != guard->depth + 1)
        return;
    MAP_EACH (child, &guard->slot->children)
        if (child->value == guarded->slot)
            guard->slot->uses |= USE_NIL_GUARDED;
}

static void note_loose_key(Usage *usage, const Symbol *base, Str key)
{
    bool is_known = false;
    SYMBOL_EACH(each, base)
    is_known |= each->kind == SYMBOL_SLOT || (each->kind == SYMBOL_BUILT && each->members->len);
    if (!is_known)
        map_add(usage->arena, &usage->loose, key);
}

static void note_loose_lookup(Usage *usage, Str function, const Symbol *const *args, size_t count)
{
    bool takes_map_last = STR_IN(function, "dig", "pluck");
    Str key;
    for (size_t i = 0; i < count; i++)
        if (symbol_text(args[i], &key))
            note_loose_key(usage, args[takes_map_last ? count - 1 : 0], key);
}

static const Symbol *evaluate_call(const UsageReader *walk, const Expr *expr)
{
    Str name = expr->as.call.function ? str_from(expr->as.call.function->name) : expr->as.call.name;
    size_t count = expr->arg_count;
    const Symbol **args = NEW_ARRAY(walk->usage->arena, const Symbol *, count);
    for (size_t i = 0; i < count; i++)
        args[i] = evaluate(walk, expr->args[i]);
    if (count == 2 && str_is(name, "include"))
        return call_include(walk, args[0], args[1]);
    if (count > 1 && STR_IN(name, "index", "get", "hasKey", "dig", "pluck"))
        note_loose_lookup(walk->usage, name, args, count);
    if (str_is(name, "and"))
        for (size_t i = 1; i < count; i++)
            note_nil_guard(args[0], args[i]);
    return symbol_call(walk->usage, expr->as.call.function, name, args, count);
}

static void bind(const UsageReader *walk, const Expr *group, size_t index, const Symbol *value)
{
    int slot = group->as.group.variables[index].slot;
    if (slot == SLOT_UNDEFINED)
        return;
    if (group->as.group.assigns)
        value = symbol_either(walk->usage, walk->variables[slot], value);
    walk->variables[slot] = value;
}

static const Symbol *evaluate(const UsageReader *walk, const Expr *expr)
{
    const Symbol *result = NULL;
    if (!expr || !spend(walk->usage))
        return NULL;
    switch ((ExprKind)expr->kind) {
    case EXPR_DOT:
        return walk->dot;
    case EXPR_NIL:
        return NULL;
    case EXPR_CONSTANT:
        return symbol_new(walk->usage, (Symbol){SYMBOL_CONSTANT, .constant = expr->as.constant});
    case EXPR_VARIABLE:
        return expr->as.variable.slot < 0 ? NULL : walk->variables[expr->as.variable.slot];
    case EXPR_FIELD:
        result = expr->as.field.base ? evaluate(walk, expr->as.field.base) : walk->dot;
        for (size_t i = 0; i < expr->as.field.count; i++) {
            note_loose_key(walk->usage, result, expr->as.field.names[i].name);
            result = symbol_field(walk->usage, result, expr->as.field.names[i].name);
        }
        for (size_t i = 0; i < expr->arg_count; i++)
            symbol_mark(evaluate(walk, expr->args[i]), USE_AS_TEXT);
        return result;
    case EXPR_CALL:
        return evaluate_call(walk, expr);
    case EXPR_GROUP:
        result = evaluate(walk, expr->as.group.inner);
        if (expr->as.group.variable_count)
            bind(walk, expr, 0, result);
        return result;
    }
    return NULL;
}

/* For an expression whose helpers do not write to the document. */
static const Symbol *evaluate_aside(UsageReader walk, const Expr *expr)
{
    Cursor aside = {.len = 1, .line = "#"};
    walk.cursor = &aside;
    return evaluate(&walk, expr);
}

/* Moves the cursor as the indent or nindent at the end of a pipeline will. */
static void apply_indent(Cursor *cursor, Arena *a, const Expr *expr)
{
    bool trimmed = false;
    while (expr->kind == EXPR_GROUP || (expr->kind == EXPR_CALL && expr->arg_count)) {
        if (expr->kind == EXPR_GROUP) {
            expr = expr->as.group.inner;
            continue;
        }
        Str name = expr->as.call.name;
        const Expr *width = expr->args[0];
        trimmed |= function_has(expr->as.call.function, TRAIT_TRIMS);
        if (function_has(expr->as.call.function, TRAIT_INDENTS) && width->kind == EXPR_CONSTANT &&
            width->as.constant.kind == VALUE_INT) {
            int columns = (int)MIN(MAX(width->as.constant.as.i, 0), 200);
            /* Nothing is meant to go on behind other text, so take indent as a new line too. */
            if (!trimmed || !cursor->len) {
                cursor_write(cursor, a, S("\n"));
                cursor->column += columns;
            }
            cursor->margin += columns;
            cursor->indented = true;
            return;
        }
        expr = expr->args[str_is(name, "tpl") ? 0 : expr->arg_count - 1];
    }
}

static int landing_rank(const Landing *landing)
{
    if (!landing->level)
        return landing->kind == LANDING_LINES;
    return landing->kind == LANDING_FRAGMENT ? 1 : 2 + (landing->object_kind.len > 0);
}

/* `{{ .type }}:` is a key, and `{{ .host }}.example` half a value. */
static bool line_goes_on(const Statement *print)
{
    if (!print->next || print->next->kind != STATEMENT_TEXT)
        return false;
    Str rest = print->next->as.text;
    rest = str_trim(str_slice(rest, 0, str_find_char(rest, '\n')));
    return rest.len && !STR_IN(rest, "\"", "'") && rest.ptr[0] != '#';
}

static void walk_print(const UsageReader *walk, const Statement *print)
{
    const Expr *expr = print->expr;
    Cursor *cursor = walk->cursor;
    Arena *a = walk->usage->arena;
    int margin = cursor->margin;
    bool indented = cursor->indented;
    apply_indent(cursor, a, expr);
    Cursor start = *cursor;
    const Symbol *value = evaluate(walk, expr);
    symbol_mark(value, USE_PRINTED);
    if (value && start.line[0] != '#') {
        Landing landing = cursor_landing(&start, a);
        if (line_goes_on(print))
            landing.kind = LANDING_FRAGMENT;
        landing.indented &= landing.kind > LANDING_VALUE || start.margin > margin;
        SYMBOL_EACH(each, value)
        if (each->slot && landing_rank(&landing) > landing_rank(&each->slot->landing))
            each->slot->landing = landing;
    }
    /* Only a helper that hands one value on lets its caller say where that value lands. */
    if (walk->depth && !start.level)
        *walk->printed = symbol_either(walk->usage, *walk->printed,
                                       symbol_derived(walk->usage, start.len > 1 ? NULL : value));
    cursor->margin = margin;
    cursor->indented = indented;
    cursor_skip_value(cursor, a);
}

static bool names_a_counter(Str name)
{
    return STR_IN(name, "$i", "$j", "$_", "$n", "$idx", "$index", "$ix", "$num") ||
           str_ends(name, S("Index")) || str_ends(name, S("Idx"));
}

static const Symbol *enter_range(const UsageReader *walk, const Expr *expr)
{
    size_t variables = expr->kind == EXPR_GROUP ? expr->as.group.variable_count : 0;
    const Symbol *collection = evaluate_aside(*walk, variables ? expr->as.group.inner : expr);
    const Symbol *element = symbol_element(walk->usage, collection);
    symbol_mark(collection, USE_RANGED | USE_TESTED);
    if (variables == 2 && !names_a_counter(expr->as.group.variables[0].name))
        symbol_mark(collection, USE_AS_MAP);
    if (variables == 2)
        bind(walk, expr, 0, NULL);
    if (variables)
        bind(walk, expr, variables - 1, element);
    return element;
}

static void walk_branch(const UsageReader *walk, const Statement *branch)
{
    UsageReader inside = *walk;
    if (branch->kind == STATEMENT_RANGE) {
        inside.dot = enter_range(walk, branch->expr);
    } else {
        const Symbol *condition = evaluate_aside(*walk, branch->expr);
        symbol_mark(condition, USE_TESTED | USE_OPTIONAL);
        if (branch->as.branch.otherwise)
            symbol_note_fallback(condition);
        if (branch->kind == STATEMENT_WITH)
            inside.dot = condition;
    }
    if (!branch->as.branch.otherwise) {
        walk_body(inside, branch->as.branch.body);
        return;
    }
    Cursor before = *walk->cursor;
    walk_body(inside, branch->as.branch.body);
    before.object_kind = before.object_kind.len ? before.object_kind : walk->cursor->object_kind;
    *walk->cursor = before;
    walk_body(*walk, branch->as.branch.otherwise);
}

static void walk_body(UsageReader walk, const Statement *statement)
{
    for (; statement && spend(walk.usage); statement = statement->next) {
        switch ((StatementKind)statement->kind) {
        case STATEMENT_TEXT:
            cursor_write(walk.cursor, walk.usage->arena, statement->as.text);
            break;
        case STATEMENT_PRINT:
            walk_print(&walk, statement);
            break;
        case STATEMENT_SET:
            evaluate_aside(walk, statement->expr);
            break;
        case STATEMENT_IF:
        case STATEMENT_WITH:
        case STATEMENT_RANGE:
            walk_branch(&walk, statement);
            break;
        case STATEMENT_TEMPLATE:
            call_helper(&walk, statement->as.callee.name, evaluate_aside(walk, statement->expr));
            break;
        case STATEMENT_BREAK:
        case STATEMENT_CONTINUE:
            break;
        }
    }
}

Usage *usage_new(Arena *a, const TemplateSet *set, bool is_chart)
{
    Usage *usage = NEW(a, Usage);
    *usage = (Usage){.arena = a, .set = set, .is_chart = is_chart, .complete = true};
    return usage;
}

/* Every subchart shares the root's globals. */
static const Symbol *chart_root(Usage *usage, const Symbol *root, KeyPath prefix)
{
    const Symbol *values = root;
    for (PathStep step; values && keypath_next(&prefix, &step);)
        values = symbol_field(usage, values, step.key);
    if (values && values != root) {
        Slot *globals = symbol_field(usage, root, S("global"))->slot;
        map_put(usage->arena, &values->slot->children, S("global"), globals);
        values = symbol_new(usage, (Symbol){SYMBOL_SLOT, .slot = values->slot});
    }
    Members *members = NEW(usage->arena, Members);
    VEC_PUSH(usage->arena, members, (Member){S("Values"), values});
    return symbol_new(usage, (Symbol){SYMBOL_BUILT, .members = members});
}

void usage_add(Usage *usage, const Template *template, KeyPath prefix)
{
    Cursor cursor = {0};
    const Symbol *root = symbol_new(usage, (Symbol){SYMBOL_SLOT, .slot = &usage->root});
    walk_template(usage, &cursor, template,
                  usage->is_chart ? chart_root(usage, root, prefix) : root, 0);
}

const Slot *slot_child(const Slot *slot, Str key)
{
    const Slot *child = slot ? map_get(&slot->children, key) : NULL;
    return child || !slot ? child : slot->element;
}

const Slot *usage_find(const Usage *usage, KeyPath path)
{
    const Slot *slot = &usage->root;
    for (PathStep step; slot && keypath_next(&path, &step);)
        slot = step.index < 0 ? slot_child(slot, step.key) : slot->element;
    return slot;
}

bool usage_reaches(const Usage *usage, const Template *helper)
{
    return map_has(&usage->reached, address_key(&helper));
}
