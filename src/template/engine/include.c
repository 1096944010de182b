/* Sets of templates, and running one for its text: the work behind `include` and `tpl`. */
#include "base/core/suggest.h"
#include "template/engine/evaluator.h"
#include "template/engine/kept_regex.h"

#define NO_VALUE S("<no value>")

/* Past this, texts are parsed into the render's arena: generated ones would fill the cache. */
enum { TEXT_CACHE_MAX_BYTES = 4 << 20, TEXT_CACHE_MAX_PATTERNS = 64 };

struct TextCache {
    Arena *arena;
    Map files, patterns;
    size_t bytes;
};

TextCache *text_cache_new(Arena *arena)
{
    TextCache *cache = NEW(arena, TextCache);
    cache->arena = arena;
    return cache;
}

const Regex *call_compile_regex(Call *call, Str pattern, uint64_t *meter, Str *error)
{
    TextCache *cache = call->evaluator->texts;
    const Regex *kept = cache ? map_get(&cache->patterns, pattern) : NULL;
    if (kept)
        return regex_with_meter(call->arena, kept, meter);
    const Regex *regex = regex_compile_metered(call->arena, pattern, meter, error);
    if (regex && cache && cache->patterns.len < TEXT_CACHE_MAX_PATTERNS)
        map_put(cache->arena, &cache->patterns, str_copy(cache->arena, pattern),
                regex_compile(cache->arena, pattern, error));
    return regex;
}

TemplateSet *template_set_new(Arena *arena, const ParseOptions *options)
{
    TemplateSet *set = NEW(arena, TemplateSet);
    set->arena = arena;
    set->options = *options;
    return set;
}

static void add_template(TemplateSet *set, Str name, const Template *template)
{
    MapEntry *entry = map_entry(set->arena, &set->templates, name);
    if (!entry->value || !template->is_empty)
        entry->value = (void *)template;
}

TemplateSet *template_set_copy(Arena *arena, const TemplateSet *set)
{
    TemplateSet *copy = template_set_new(arena, &set->options);
    MAP_EACH (entry, &set->templates)
        add_template(copy, entry->key, entry->value);
    return copy;
}

void template_set_add(TemplateSet *set, const TemplateFile *file, Str name)
{
    add_template(set, name, file->root);
    for (size_t i = 0; i < file->define_count; i++)
        add_template(set, file->defines[i]->name.name, file->defines[i]);
}

const Template *template_set_find(const TemplateSet *set, Str name)
{
    return map_get(&set->templates, name);
}

const Template *evaluator_find_template(Evaluator *ev, Str name, Span at)
{
    const Template *found = template_set_find(ev->set, name);
    for (const TextScope *scope = ev->text_scope; scope; scope = scope->outer) {
        evaluator_spend(ev, scope->file->define_count);
        for (size_t i = 0; i < scope->file->define_count; i++) {
            const Template *local = scope->file->defines[i];
            if (!str_eq(local->name.name, name))
                continue;
            if (!local->is_empty)
                return local;
            found = found ? found : local;
        }
    }
    if (found)
        return found;
    Suggestion near = {.wanted = name};
    MAP_EACH (entry, &ev->set->templates)
        suggest_offer(&near, entry->key);
    TemplateError error = {
        .kind = TEMPLATE_ERROR_UNKNOWN_TEMPLATE, .span = at, .name = name, .suggestion = near.best};
    evaluator_fail(ev, error, "template \"%.*s\" not defined", STR_ARG(name));
}

/* Removes each "<no value>" in place, moves the segments along, and returns the new length. */
static size_t remove_no_value(char *text, size_t length, Segment *segments, size_t count)
{
    size_t read = 0, written = 0, next = 0;
    for (;;) {
        size_t found = str_find((Str){text + read, length - read}, NO_VALUE);
        if (found == STR_NONE && read == 0)
            return length;
        size_t kept = found == STR_NONE ? length - read : found;
        for (; next < count && segments[next].start <= read + kept; next++)
            segments[next].start = (uint32_t)(written + MAX(segments[next].start, read) - read);
        memmove(text + written, text + read, kept);
        written += kept;
        if (found == STR_NONE)
            return written;
        read += kept + NO_VALUE.len;
    }
}

Output evaluator_take_output(Evaluator *ev, size_t start, size_t first_segment, bool strip_no_value)
{
    size_t length = ev->out.len - start, count = ev->segments.len - first_segment;
    char *text = length ? ev->out.ptr + start : NULL;
    Segment *segments = count ? ev->segments.items + first_segment : NULL;
    if (strip_no_value && length)
        length = remove_no_value(text, length, segments, count);
    ev->out.len = start;
    ev->segments.len = first_segment;
    if (ev->depth > 0) {
        text = length ? arena_copy(ev->arena, text, length) : NULL;
        segments = count ? arena_copy(ev->arena, segments, count * sizeof *segments) : NULL;
    }
    return (Output){{text ? text : "", length}, segments, count};
}

static Value capture(Evaluator *ev, const Template *template, TrailKind kind, Value dot,
                     Value shown)
{
    const Expr *call = ev->call;
    size_t outer_base = ev->out_base, first_segment = ev->segments.len;
    ev->out_base = ev->out.len;
    exec_template(ev, template, kind, call->span, dot, shown);
    Output output = evaluator_take_output(ev, ev->out_base, first_segment,
                                          kind == TRAIL_TEXT && ev->options->strip_no_value);
    ev->out_base = outer_base;
    ev->call = call;
    if (ev->traced)
        ev->included = arena_copy(ev->arena, &output, sizeof output);
    return value_string(output.text);
}

static void check_self_includes(Evaluator *ev, const Template *template)
{
    int count = 0;
    evaluator_spend(ev, (uint64_t)ev->depth);
    for (const Trail *trail = ev->trail; trail; trail = trail->outer)
        count += trail->template == template;
    if (count >= TEMPLATE_MAX_SELF_INCLUDES)
        evaluator_fail(
            ev, (TemplateError){.kind = TEMPLATE_ERROR_LIMIT, .is_endless = true, .expr = ev->call},
            "a template includes itself without end, or deeper than the %d that Helm allows",
            TEMPLATE_MAX_SELF_INCLUDES);
}

Value call_template(Call *call, Str name, Value dot)
{
    Evaluator *ev = call->evaluator;
    if (!ev->set)
        return call_fail(call, "there is no template to include from");
    const Template *template = evaluator_find_template(ev, name, ev->call->span);
    if (ev->depth > TEMPLATE_MAX_SELF_INCLUDES)
        check_self_includes(ev, template);
    return capture(ev, template, TRAIL_TEMPLATE, dot, dot);
}

static const TemplateFile *parse_text(Evaluator *ev, Str name, Value text)
{
    if (!ev->texts)
        ev->texts = text_cache_new(ev->arena);
    TextCache *cache = ev->texts;
    TemplateFile *file = map_get(&cache->files, value_str(text));
    if (file)
        return file;

    bool keep = cache->bytes < TEXT_CACHE_MAX_BYTES;
    Arena *arena = keep ? cache->arena : ev->arena;
    const Source *source =
        source_new(arena, str_copy(arena, name), str_copy(arena, value_str(text)));
    TemplateError error;
    cache->bytes += text.len;
    file = template_parse(arena, source, &ev->set->options, &error);
    if (!file) {
        Trail trail = {
            .kind = TRAIL_TEXT, .outer = ev->trail, .span = ev->call->span, .value = text};
        ev->trail = arena_copy(ev->arena, &trail, sizeof trail);
        evaluator_fail(ev, error, "%.*s", STR_ARG(error.message));
    }
    file->is_text = true;
    if (keep)
        map_put(arena, &cache->files, source->text, file);
    return file;
}

Value call_text(Call *call, Str name, Value text, Value dot)
{
    Evaluator *ev = call->evaluator;
    if (!ev->set)
        return call_fail(call, "there is no template to run the text in");
    if (!str_contains(value_str(text), S("{{")) && !str_contains(value_str(text), NO_VALUE))
        return text;
    evaluator_spend(ev, 16); /* for parsing it, whether or not that is remembered */
    TextScope scope = {parse_text(ev, name, text), ev->text_scope};
    if (scope.file->define_count)
        ev->text_scope = &scope;
    Value result = capture(ev, scope.file->root, TRAIL_TEXT, dot, text);
    ev->text_scope = scope.outer;
    return result;
}
