/* Drafts, and their translation into edits of the original files. */
#include "search/fix/draft.h"

#include "search/fix/advice.h"

const Source *draft_source(const Draft *draft, const Source *original)
{
    for (; draft; draft = draft->previous)
        if (str_eq(draft->after->path, original->path))
            return draft->after;
    return original;
}

Draft *draft_add(Arena *a, const Draft *previous, const Source *before, Str text, Finding *owner)
{
    Draft *draft = NEW(a, Draft);
    *draft = (Draft){.previous = previous,
                     .before = before,
                     .after = source_new(a, before->path, text),
                     .owner = owner};
    return draft;
}

static const Source *original_of(const Draft *draft, Str path)
{
    const Source *original = NULL;
    for (; draft; draft = draft->previous)
        if (str_eq(draft->before->path, path))
            original = draft->before;
    return original;
}

static bool has_edit(const Finding *f, Str file, uint32_t line)
{
    VEC_EACH (edit, &f->edits)
        if (edit->line == line && str_eq(edit->file, file))
            return true;
    return false;
}

/* The smallest replacement that turns the line `old` into `new`. */
static Edit line_edit(Arena *a, const Source *original, Str old, const Source *final, Str new,
                      uint32_t line)
{
    size_t head = 0, tail = 0, shorter = MIN(old.len, new.len);
    while (head < shorter && old.ptr[head] == new.ptr[head])
        head++;
    while (head + tail < shorter && old.ptr[old.len - 1 - tail] == new.ptr[new.len - 1 - tail])
        tail++;
    size_t start = (size_t)(old.ptr - original->text.ptr);
    size_t new_start = (size_t)(new.ptr - final->text.ptr);
    return (Edit){
        .file = str_copy(a, original->path),
        .start = (uint32_t)(start + head),
        .end = (uint32_t)(start + old.len - tail),
        .replacement = str_copy(a, str_slice(new, head, new.len - tail)),
        .line = line,
        .line_after = place_from_span(a, span_of(final, new_start, new_start)).text,
    };
}

static int compare_edits(const void *a, const void *b)
{
    const Edit *left = a, *right = b;
    int by_file = str_cmp(left->file, right->file);
    return by_file ? by_file : (left->line > right->line) - (left->line < right->line);
}

/* A cure that was rendered knows better than a parser where the slip is. */
static void point_at_edit(Arena *a, Finding *f, const Source *original)
{
    if (!f->edits.len || !str_eq(f->edits.items[0].file, original->path) ||
        has_edit(f, f->at.file, f->at.line))
        return;
    VEC_EACH (place, &f->related)
        if (has_edit(f, place->file, place->line))
            return;
    Place place = place_from_span(a, span_of(original, f->edits.items->start, f->edits.items->end));
    place.message = S("an edit here cures it");
    VEC_PUSH(a, &f->related, place);
}

static void publish_step(const Draft *step, const Source *original, const Source *final, Arena *a)
{
    Str texts[] = {step->before->text, step->after->text, original->text, final->text}, lines[4];
    Finding *f = step->owner;
    bool first_step = f->edits.len == 0;
    for (uint32_t line = 1; texts[0].len; line++) {
        for (size_t i = 0; i < COUNT(texts); i++)
            if (!str_next_line(&texts[i], &lines[i]))
                lines[i] = texts[i];
        if (!str_eq(lines[0], lines[1]) && !str_eq(lines[2], lines[3]) &&
            (first_step || !has_edit(f, original->path, line)))
            VEC_PUSH(a, &f->edits, line_edit(a, original, lines[2], final, lines[3], line));
    }
    sort_items(f->edits.items, f->edits.len, sizeof(Edit), compare_edits);
    point_at_edit(a, f, original);
}

/* Its later steps mend other faults, which the first one hid. */
static bool is_first_of_its_owner(const Draft *step)
{
    for (const Draft *earlier = step->previous; earlier; earlier = earlier->previous)
        if (earlier->owner == step->owner)
            return false;
    return true;
}

void draft_publish(Arena *scratch, const Draft *draft, Report *report, bool with_changes)
{
    Arena *a = report->arena;
    Map originals = {0};
    for (const Draft *step = draft; step; step = step->previous) {
        MapEntry *entry = map_entry(scratch, &originals, step->before->path);
        const Source *final = draft_source(draft, step->before);
        if (!entry->value) {
            const Source *original = original_of(step, final->path);
            entry->value = (void *)original;
            if (with_changes)
                VEC_PUSH(a, &report->changes,
                         (FileChange){str_copy(a, final->path), str_copy(a, original->text),
                                      str_copy(a, final->text)});
        }
        publish_step(step, entry->value, final, a);
        Str advice = is_first_of_its_owner(step) ? advice_for(a, step) : (Str){0};
        if (advice.len)
            step->owner->help = advice;
    }
}
