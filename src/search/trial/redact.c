/* Takes the inventory of an input's secrets, then goes over all that its report will print. */
#include "search/trial/redact.h"

#include "diag/secrets/mask.h"
#include "diag/secrets/stand_in.h"

void redact_note_secrets(Arena *a, const Objects *objects, StrVec *entries)
{
    VEC_EACH (object, objects)
        if (object_is(*object, "", "Secret"))
            inventory_list_entries(a, (*object)->root, entries);
}

Confidential redact_chart(Arena *a, const HelmEngine *engine, Value given)
{
    Confidential what = {0};
    VEC_PUSH(a, &what.given, given);
    VEC_EACH (unit, &engine->units) {
        VEC_PUSH(a, &what.defaults, (*unit)->defaults);
        if ((*unit)->chart->schema)
            VEC_PUSH(a, &what.schemas, (*unit)->chart->schema);
    }
    /* `render` does not read the templates of a subchart that is switched off. */
    VEC_EACH (template, &engine->templates)
        if (template->source)
            VEC_PUSH(a, &what.templates, template->source);
    return what;
}

static Inventory take_inventory(Arena *a, const Confidential *what, const Report *report)
{
    Map shown = {0};
    VEC_EACH (finding, &report->findings) {
        map_add(a, &shown, (*finding)->at.file);
        VEC_EACH (place, &(*finding)->related)
            map_add(a, &shown, place->file);
    }
    Inventory inventory = inventory_new(a, what->templates, &shown);
    StrVec entries = {0};
    redact_note_secrets(a, &what->rendered, &entries);
    inventory_add_entries(&inventory, &entries);
    inventory_add_entries(&inventory, &what->entries);
    VEC_EACH (entry, &what->looked_up)
        known_add_always(&inventory.known, *entry);
    VEC_EACH (values, &what->given)
        inventory_add_values(&inventory, *values, false);
    VEC_EACH (values, &what->defaults)
        inventory_add_values(&inventory, *values, true);
    VEC_EACH (file, &what->schemas) {
        Str text;
        HelmError error;
        if (chart_file_read(a, *file, &text, &error))
            inventory_add_choices(&inventory, text);
    }
    return inventory;
}

static StrVec mask_flags(Inventory *inventory, Arena *kept, const ValuesOptions *flags)
{
    const struct {
        const char *flag;
        const StrVec *arguments;
        AssignmentSyntax syntax;
    } kinds[] = {{"--set-json", &flags->set_json, ASSIGNMENT_JSON},
                 {"--set", &flags->set, ASSIGNMENT_LIST},
                 {"--set-string", &flags->set_string, ASSIGNMENT_LIST},
                 {"--set-literal", &flags->set_literal, ASSIGNMENT_LITERAL}};
    StrVec words = {0};
    for (size_t i = 0; i < COUNT(kinds); i++)
        VEC_EACH (argument, kinds[i].arguments) {
            VEC_PUSH(kept, &words, str_from(kinds[i].flag));
            VEC_PUSH(kept, &words,
                     str_copy(kept, stand_in_assignments(inventory, kinds[i].syntax, *argument)));
        }
    return words;
}

/* A stand-in may not show the fault. The file that holds the secret does, so it is named instead.
 */
static void mask_setting(Inventory *inventory, Arena *kept, Setting *setting)
{
    Str masked = stand_in_values(inventory, setting->values_json, setting->file.len > 0);
    if (str_eq(masked, str_trim(setting->values_json)))
        return;
    setting->values_json = str_copy(kept, masked);
    if (setting->file.len) {
        VEC_PUSH(kept, &setting->flags, S("-f"));
        VEC_PUSH(kept, &setting->flags, setting->file);
    }
}

static Str mask_source_line(const Inventory *inventory, Arena *kept, Str file, Str line)
{
    if (inventory_has_line(inventory, file, line))
        return mask_value_of_line(kept, line);
    return known_hide(&inventory->known, kept, line);
}

static void mask_finding(Inventory *inventory, Arena *kept, Finding *f)
{
    const KnownSecrets *known = &inventory->known;
    f->near_secret |= known_occurs(known, f->subject) || known_occurs(known, f->message) ||
                      known_occurs(known, f->at.text);
    finding_hide(f, kept, known);
    f->subject = known_hide(known, kept, f->subject);
    VEC_EACH (line, &f->rendered)
        *line = known_hide(known, kept, *line);
    f->at.text = mask_source_line(inventory, kept, f->at.file, f->at.text);
    f->near_secret |= str_has_char(f->at.text, '*');
    VEC_EACH (place, &f->related)
        place->text = mask_source_line(inventory, kept, place->file, place->text);
    VEC_EACH (edit, &f->edits)
        edit->line_after = mask_source_line(inventory, kept, edit->file, edit->line_after);
    mask_setting(inventory, kept, &f->witness);
    mask_setting(inventory, kept, &f->remedy);
}

static void note_secret_lines(const Inventory *inventory, Arena *kept, FileChange *change)
{
    for (Str rest = change->before, line; str_next_line(&rest, &line);)
        if (!str_eq(mask_source_line(inventory, inventory->arena, change->file, line), line))
            VEC_PUSH(kept, &change->secret_lines, str_trim(line));
}

static void drop_findings(void *report)
{
    ((Report *)report)->findings.len = 0;
}

/* Placements and what was not checked are told by name, and a template can make a name of a
 * Secret's data. */
static void mask_gaps(const KnownSecrets *known, Report *report)
{
    VEC_EACH (item, &report->unchecked) {
        item->what = known_hide(known, report->arena, item->what);
        item->why = known_hide(known, report->arena, item->why);
    }
    VEC_EACH (placement, &report->placements)
        placement->name = known_hide(known, report->arena, placement->name);
}

void redact_findings(Arena *a, const Confidential *what, Report *report)
{
    if (report->findings.len == 0 && what->looked_up.len == 0)
        return;
    GuardCleanup unredacted;
    guard_push(&unredacted, drop_findings, report);
    Inventory inventory = take_inventory(a, what, report);
    StrVec assignments =
        what->flags ? mask_flags(&inventory, report->arena, what->flags) : (StrVec){0};
    VEC_EACH (finding, &report->findings) {
        mask_finding(&inventory, report->arena, *finding);
        (*finding)->assignments = assignments;
    }
    VEC_EACH (change, &report->changes)
        note_secret_lines(&inventory, report->arena, change);
    if (what->looked_up.len)
        mask_gaps(&inventory.known, report);
    guard_cancel(&unredacted);
}

void redact_after(void (*check)(void *), Confide *confide, void *context, Report *report)
{
    GuardFailure failure;
    bool finished = guard_run(check, context, &failure);
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Confidential what = confide(a, context);
    redact_findings(a, &what, report);
    scratch_close(&scratch);
    if (!finished)
        guard_raise(failure);
}
