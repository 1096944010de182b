/* Reads from a helper's text whether it writes YAML, and divides the arms that are left. */
#include "search/branches/search/helpers.h"

enum { PAGES_PER_ARM = 2, HELPER_MAX_DEPTH = 8 };

static bool computes(Search *search, const Template *helper, int depth);

static bool calls_computing_helper(Search *search, Str name, int depth)
{
    const Template *helper = template_set_find(search->worker->subject->set, name);
    return helper && computes(search, helper, depth + 1);
}

static bool prints_no_lines(Search *search, const Expr *e, int depth)
{
    if (e->kind == EXPR_GROUP)
        return prints_no_lines(search, e->as.group.inner, depth);
    if (e->kind != EXPR_CALL)
        return true;
    if (function_has(e->as.call.function, TRAIT_ONE_LINE) || str_is(e->as.call.name, "fail"))
        return true;
    if (function_has(e->as.call.function, TRAIT_INDENTS | TRAIT_YAML_BLOCK) ||
        str_is(e->as.call.name, "tpl"))
        return false;
    if (str_is(e->as.call.name, "include") && e->arg_count) {
        const Expr *name = e->args[0];
        return name->kind == EXPR_CONSTANT && name->as.constant.kind == VALUE_STRING &&
               calls_computing_helper(search, value_str(name->as.constant), depth);
    }
    for (size_t i = 0; i < e->arg_count; i++)
        if (!prints_no_lines(search, e->args[i], depth))
            return false;
    return true;
}

static bool statement_computes(Search *search, const Statement *s, int depth);

static bool list_computes(Search *search, const Statement *s, int depth)
{
    for (; s; s = s->next)
        if (!statement_computes(search, s, depth))
            return false;
    return true;
}

static bool statement_computes(Search *search, const Statement *s, int depth)
{
    switch ((StatementKind)s->kind) {
    case STATEMENT_TEXT:
        return !str_trim(s->as.text).len;
    case STATEMENT_PRINT:
        return prints_no_lines(search, s->expr, depth);
    case STATEMENT_TEMPLATE:
        return calls_computing_helper(search, s->as.callee.name, depth);
    case STATEMENT_IF:
    case STATEMENT_WITH:
    case STATEMENT_RANGE:
        return list_computes(search, s->as.branch.body, depth) &&
               list_computes(search, s->as.branch.otherwise, depth);
    default:
        return true;
    }
}

/* Asked again while it is being read, a helper that calls itself counts as writing. */
static bool computes(Search *search, const Template *helper, int depth)
{
    uint64_t key = (uintptr_t)helper;
    if (depth < HELPER_MAX_DEPTH && keyset_add(search->arena, &search->helpers_read, key) &&
        list_computes(search, helper->body, depth))
        keyset_add(search->arena, &search->computing_helpers, key);
    return keyset_has(&search->computing_helpers, key);
}

bool helpers_only_compute(Search *search, const Trail *arm)
{
    for (const Trail *at = arm; at; at = at->outer) {
        bool is_helper = at->kind == TRAIL_TEMPLATE && at->template->name.name.len &&
                         !at->template->file->is_text;
        if (is_helper && computes(search, at->template, 0))
            return true;
    }
    return false;
}

void helpers_share_out(Arena *a, Search *const *searches, size_t count, KeySet *taken)
{
    KeySet assigned = {0};
    for (size_t i = 0; i < count; i++)
        VEC_EACH (key, &searches[i]->taken)
            keyset_add(a, taken, *key);
    for (size_t i = 0; i < count; i++) {
        Search *search = searches[i];
        KeySet own = {0};
        size_t kept = 0;
        VEC_EACH (pending, &search->deferred) {
            if (keyset_has(taken, pending->key))
                continue;
            if (keyset_has(&own, pending->key) ||
                keyset_add_up_to(a, &assigned, pending->key, PAGES_PER_ARM)) {
                keyset_add(a, &own, pending->key);
                search->deferred.items[kept++] = *pending;
            }
        }
        search->deferred.len = kept;
    }
}
