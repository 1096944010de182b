/* The set of packs. Parsing every embedded one would take longer than checking a small manifest,
 * so each of their top-level sections waits until it is asked for. */
#include "cluster/packs/pack.h"

#include <pthread.h>

#include "base/core/embedded.h"
#include "base/core/guard.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "cluster/packs/format.h"
#include "syntax/yaml/load.h"

typedef struct {
    Str key;
    Span text;
    const Pack *parsed; /* with this section alone */
} Section;

typedef struct {
    Str name;
    StrVec keywords;
    const Source *source;
    const Pack *whole;     /* a user's pack */
    VEC(Section) sections; /* an embedded one */
} Entry;

typedef struct {
    pthread_mutex_t lock; /* over the arena and each section's `parsed` */
    Arena *arena;
} Parser;

struct Packs {
    VEC(Entry) entries;
    Parser *parser;
};

/* Our own packs are in block style, with `name` and `keywords` on one line each, and no alias
 * leads out of its section. */
static Entry skim(Arena *a, const EmbeddedFile *file)
{
    Source source = {.path = file->path, .text = file->text};
    Entry entry = {.source = arena_copy(a, &source, sizeof source)};
    Str rest = file->text, line, key, value, word;
    while (str_next_line(&rest, &line)) {
        if (!line.len || !char_is_alpha(line.ptr[0]) || !str_cut(line, ':', &key, &value))
            continue;
        Span text = span_of(entry.source, (size_t)(line.ptr - file->text.ptr), file->text.len);
        if (entry.sections.len)
            entry.sections.items[entry.sections.len - 1].text.end = text.start;
        VEC_PUSH(a, &entry.sections, (Section){.key = key, .text = text});
        value = str_trim(value);
        if (str_is(key, "name"))
            entry.name = value;
        value = str_is(key, "keywords") ? str_slice(value, 1, value.len - 1) : S("");
        while (str_next(&value, ',', &word))
            VEC_PUSH(a, &entry.keywords, str_trim(word));
    }
    return entry;
}

static const Pack *parse_once(Parser *parser, Section *section)
{
    GuardCleanup held;
    RecordError error = {0};
    guard_lock(&held, &parser->lock);
    if (!section->parsed)
        section->parsed = pack_read_section(parser->arena, section->text, &error);
    const Pack *pack = section->parsed;
    Str place = pack ? S("") : record_error_place(parser->arena, &error);
    guard_pop(&held);
    if (!pack)
        guard_fail("%.*s: %.*s", STR_ARG(place), STR_ARG(error.message));
    return pack;
}

/* Adds a user's pack as it is, and an embedded one if its section `key` spells out `text`. */
static void add_section(Arena *a, const Packs *packs, const Entry *entry, Str key, Str text,
                        PackList *list)
{
    if (entry->whole)
        VEC_PUSH(a, list, entry->whole);
    VEC_EACH (section, &entry->sections) {
        if (str_eq(section->key, key) &&
            (!text.len || str_contains(span_text(section->text), text)))
            VEC_PUSH(a, list, parse_once(packs->parser, section));
    }
}

static bool pack_failure(Arena *a, Report *report, const RecordError *error)
{
    report_failure(report, record_error_place(a, error), "wrong rule pack: %.*s",
                   STR_ARG(error->message));
    return false;
}

static bool add_file(Arena *a, Packs *packs, Str path, Report *report)
{
    Str why;
    RecordError error;
    const Source *source = file_load(a, path, &why);
    if (!source) {
        report_failure(report, path, "cannot read the rule pack: %.*s", STR_ARG(why));
        return false;
    }
    const Pack *pack = pack_read(a, source, &error);
    if (!pack)
        return pack_failure(a, report, &error);
    VEC_PUSH(
        a, &packs->entries,
        (Entry){.name = pack->name, .keywords = pack->keywords, .source = source, .whole = pack});
    return true;
}

static bool add_folder(Arena *a, Packs *packs, Str folder, Report *report)
{
    DirEntries files = {0};
    Str why;
    if (file_info(folder).kind == FILE_REGULAR)
        return add_file(a, packs, folder, report);
    if (!dir_list(a, folder, &files, &why)) {
        report_failure(report, folder, "cannot read the rule packs: %.*s", STR_ARG(why));
        return false;
    }
    bool sound = true, any = false;
    VEC_EACH (file, &files) {
        /* The Dockerfile reader takes what lies there. */
        any = any || str_is(file->name, "images");
        if (!path_has_extension(file->name, ".yaml") && !path_has_extension(file->name, ".yml"))
            continue;
        any = true;
        sound = add_file(a, packs, path_join(a, folder, file->name), report) && sound;
    }
    if (!any)
        report_failure(report, folder, "this folder holds no rule pack (*.yaml)");
    return sound && any;
}

static bool has_name(const Packs *packs, Str name)
{
    VEC_EACH (entry, &packs->entries) {
        if (str_eq(entry->name, name))
            return true;
    }
    return false;
}

const Packs *packs_load(Arena *a, const StrVec *dirs, Report *report)
{
    Packs *packs = NEW(a, Packs);
    packs->parser = NEW(a, Parser);
    packs->parser->arena = arena_child(a);
    pthread_mutex_init(&packs->parser->lock, NULL);

    bool sound = true;
    VEC_EACH (folder, dirs)
        sound = add_folder(a, packs, *folder, report) && sound;
    for (size_t i = 0; sound && i < embedded_pack_count; i++) {
        /* What base images hold is in another format, which the Dockerfile reader knows. */
        if (str_starts(embedded_packs[i].path, S("rules/images/")))
            continue;
        Entry entry = skim(a, &embedded_packs[i]);
        if (!has_name(packs, entry.name))
            VEC_PUSH(a, &packs->entries, entry);
    }
    VEC_EACH (entry, &packs->entries) {
        RecordError error;
        if (sound && entry->whole &&
            !pack_check_references(a, packs, entry->whole, entry->source, &error))
            sound = pack_failure(a, report, &error);
    }
    return sound ? packs : NULL;
}

PackList packs_naming(Arena *a, const Packs *packs, const char *section, Str text)
{
    PackList list = {0};
    Str key = str_from(section);
    VEC_EACH (entry, &packs->entries)
        add_section(a, packs, entry, key, text, &list);
    return list;
}

PackList packs_with(Arena *a, const Packs *packs, const char *section)
{
    return packs_naming(a, packs, section, S(""));
}

PackList packs_mentioned(Arena *a, const Packs *packs, Str text)
{
    PackList list = {0};
    VEC_EACH (entry, &packs->entries) {
        bool wanted = !entry->keywords.len;
        VEC_EACH (keyword, &entry->keywords)
            wanted = wanted || str_contains(text, *keyword);
        if (wanted)
            add_section(a, packs, entry, S("components"), S(""), &list);
    }
    return list;
}

/* A match may stand under any `when` or `unless`, so the tree is walked rather than the records. */
static void add_word_patterns(Arena *a, const Node *node, bool is_pattern, StrVec *patterns)
{
    if (is_pattern && node_is_scalar(node))
        VEC_PUSH(a, patterns, str_copy(a, node_text(node)));
    NODE_EACH_ITEM (item, node)
        add_word_patterns(a, item, is_pattern, patterns);
    NODE_EACH_PAIR (pair, node)
        add_word_patterns(a, &pair->value, STR_IN(node_text(&pair->key), "arg", "command"),
                          patterns);
}

StrVec packs_word_patterns(Arena *a, const Packs *packs)
{
    StrVec patterns = {0};
    VEC_EACH (entry, &packs->entries) {
        Str text = entry->source->text;
        if (!entry->whole && !str_contains(text, S("arg:")) && !str_contains(text, S("command:")))
            continue;
        Scratch scratch;
        YamlError error;
        add_word_patterns(a, yaml_load(scratch_open(&scratch), entry->source, &error), false,
                          &patterns);
        scratch_close(&scratch);
    }
    return patterns;
}

const Component *packs_component(Arena *a, const Packs *packs, Str id)
{
    PackList list = packs_naming(a, packs, "components", id);
    VEC_EACH (pack, &list) {
        VEC_EACH (component, &(*pack)->components) {
            if (str_eq(component->id, id))
                return component;
        }
    }
    return NULL;
}

const Hardware *packs_hardware(Arena *a, const Packs *packs, Str id)
{
    PackList list = packs_naming(a, packs, "hardware", id);
    VEC_EACH (pack, &list) {
        VEC_EACH (hardware, &(*pack)->hardware) {
            if (str_eq(hardware->id, id))
                return hardware;
        }
    }
    return NULL;
}

static const KnownLabel *best_label(const PackList *list, Str key, size_t *best)
{
    const KnownLabel *found = NULL;
    VEC_EACH (pack, list) {
        VEC_EACH (label, &(*pack)->labels) {
            size_t fit = pattern_specificity(&label->keys, key);
            if (fit > *best) {
                *best = fit;
                found = label;
            }
        }
    }
    return found;
}

const KnownLabel *packs_label(Arena *a, const Packs *packs, Str key)
{
    size_t best = 0;
    PackList list = packs_naming(a, packs, "labels", key);
    const KnownLabel *found = best_label(&list, key, &best);
    if (best > key.len)
        return found;
    list = packs_with(a, packs, "labels");
    best = 0;
    return best_label(&list, key, &best);
}

const KnownApi *packs_api(Arena *a, const Packs *packs, Str group)
{
    const KnownApi *found = NULL;
    size_t best = 0;
    PackList list = packs_with(a, packs, "apis");
    VEC_EACH (pack, &list) {
        VEC_EACH (api, &(*pack)->apis) {
            size_t fit = pattern_specificity(&api->groups, group);
            if (fit > best) {
                best = fit;
                found = api;
            }
        }
    }
    return found;
}

const Outline *packs_outline(Arena *a, const Packs *packs, Str api_version, Str kind)
{
    PackList list = packs_naming(a, packs, "outlines", api_version);
    VEC_EACH (pack, &list) {
        VEC_EACH (outline, &(*pack)->outlines) {
            if (str_eq(outline->api_version, api_version) && str_eq(outline->kind, kind))
                return outline;
        }
    }
    return NULL;
}

const Hardware *packs_pci_vendor_in(Arena *a, const Packs *packs, Str text)
{
    PackList list = packs_with(a, packs, "hardware");
    VEC_EACH (pack, &list) {
        VEC_EACH (hardware, &(*pack)->hardware) {
            if (hardware->pci_vendor.len && str_contains(text, hardware->pci_vendor))
                return hardware;
        }
    }
    return NULL;
}
