/* Building and reading the lineage of values. */
#include "template/engine/lineage.h"

#include "base/core/buf.h"
#include "template/engine/format.h"
#include "template/engine/function.h"

Lineage *lineage_key(Arena *arena, const Lineage *parent, Str key, Span key_span, Span span)
{
    Lineage *lineage = arena_bytes(arena, sizeof *lineage);
    *lineage = (Lineage){
        .kind = LINEAGE_PATH,
        .as.step = {.parent = parent,
                    .key = key,
                    .index = LINEAGE_NO_INDEX,
                    .span = span,
                    .key_span = key_span},
    };
    return lineage;
}

Lineage *lineage_item(Arena *arena, const Lineage *parent, size_t index, Span span)
{
    Lineage *lineage = lineage_key(arena, parent, (Str){0}, (Span){0}, span);
    lineage->as.step.index = (int32_t)index;
    return lineage;
}

const Lineage *lineage_path(const Lineage *lineage)
{
    while (lineage && lineage->kind == LINEAGE_CALL)
        lineage = lineage->as.call.result.lineage;
    return lineage && lineage->kind == LINEAGE_PATH ? lineage : NULL;
}

static bool is_identifier(Str key)
{
    return key.len > 0 && str_is_alnum_or(key, "_-");
}

Str lineage_path_text(Arena *arena, const Lineage *path)
{
    VEC(const Lineage *) steps = {0};
    for (; path && path->kind == LINEAGE_PATH; path = path->as.step.parent)
        VEC_PUSH(arena, &steps, path);

    Buf out = {.arena = arena};
    while (steps.len) {
        const Lineage *step = steps.items[--steps.len];
        if (step->as.step.index != LINEAGE_NO_INDEX) {
            buf_printf(&out, "[%d]", step->as.step.index);
        } else if (is_identifier(step->as.step.key)) {
            buf_add_char(&out, '.');
            buf_add(&out, step->as.step.key);
        } else if (step->as.step.parent || step->as.step.key.len) {
            buf_add_char(&out, '[');
            format_append_quoted(&out, step->as.step.key);
            buf_add_char(&out, ']');
        }
    }
    return buf_str(&out);
}

bool lineage_is_call(const Lineage *lineage, const char *name)
{
    return lineage && lineage->kind == LINEAGE_CALL && lineage->as.call.function &&
           strcmp(lineage->as.call.function->name, name) == 0;
}
