/* Checks plain manifests: stdin, one file, or the files of a folder, as one release. */
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/classify.h"
#include "input/discover/helm_output.h"
#include "input/drivers/completion.h"
#include "input/drivers/drivers.h"
#include "input/drivers/fragments.h"
#include "input/drivers/gitops.h"
#include "input/drivers/olm.h"
#include "input/drivers/placeholders.h"
#include "input/drivers/test_suites.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "search/fix/fix.h"

/* A document of a file, parsed or not. */
typedef struct {
    Span text;
    YamlDocuments parsed;
    YamlError *error;
    Str helm_source;
} Piece;

typedef VEC(Piece) Pieces;

typedef struct {
    Arena *arena;
    const Input *input;
    Report *report;
    Lint *lint;
    Release *release;
    Str path;        /* the file being read */
    bool is_named;   /* the user gave that very file */
    bool has_added;  /* something of it to the release */
    Map helm_pieces; /* by path: the Pieces that name their template, in order */
    TestSuites suites;
} Reader;

/* The template that `helm template` names above each document. An address is a person's note. */
static Str find_helm_source(Str text)
{
    for (Str line; str_next_line(&text, &line);) {
        if (str_starts(line, S("# Source: ")) && !str_contains(line, S("://")))
            return str_trim(str_strip_prefix(line, S("# Source: ")));
        if (line.len && line.ptr[0] != '#' && !str_starts(line, S("---")))
            break;
    }
    return (Str){0};
}

/* Only the trees go into `a`. */
static Pieces parse_pieces(Arena *a, Arena *scratch, const Source *source)
{
    YamlKeyCache *keys = NEW(scratch, YamlKeyCache);
    Pieces pieces = {0};
    /* Split first: a list of pieces that grows would leave its own size behind in copies. */
    VEC(Span) texts = {0};
    ManifestSections sections = helm_output_sections(scratch, source);
    VEC_EACH (section, &sections)
        for (Span rest = *section, text; yaml_next_document(&rest, &text);)
            VEC_PUSH(scratch, &texts, text);
    pieces.items = arena_bytes(scratch, (pieces.cap = texts.len) * sizeof(Piece));
    Str helm_source = {0};
    VEC_EACH (each, &texts) {
        Span text = *each;
        /* A crds/ file of several documents is named above its first only. */
        Str named = find_helm_source(span_text(text));
        helm_source = named.len || !str_contains(helm_source, S("/crds/")) ? named : helm_source;
        Piece piece = {text, {NEW(scratch, YamlDocument), 0, 1}, .helm_source = helm_source};
        YamlError error;
        if (!yaml_load_more(a, text, keys, &piece.parsed, &error))
            piece.error = arena_copy(a, &error, sizeof error);
        VEC_PUSH(scratch, &pieces, piece);
    }
    return pieces;
}

typedef struct {
    const char *reason; /* NULL if the file is checked */
    bool looks_meant;   /* for Kubernetes, so that a walk lists it too */
} Skip;

static bool has_broken_object(const Pieces *pieces)
{
    VEC_EACH (piece, pieces)
        if (piece->error && classify_mentions_object(span_text(piece->text)))
            return true;
    return false;
}

static Skip reason_to_skip(const Reader *r, const Source *source, const Pieces *pieces)
{
    const Skip checked = {0};
    const YamlError *error = NULL;
    size_t classes[DOCUMENT_TOOL_INPUT + 1] = {0};
    VEC_EACH (piece, pieces) {
        if (piece->helm_source.len)
            return checked;
        error = error ? error : piece->error;
        VEC_EACH (document, &piece->parsed) {
            if (str_starts(node_text(node_get(document->root, "apiVersion")), S("preflight/")))
                return (Skip){"it is one of preflight's own files; give facts with --facts, packs "
                              "with --rules"};
            classes[classify_document(r->lint->context->packs, document->root)]++;
        }
    }
    bool has_object = classes[DOCUMENT_OBJECT] || (error && classify_mentions_object(source->text));
    /* A tool reads its settings and stops, so notes may follow them after a `---`. */
    if (classes[DOCUMENT_TOOL_INPUT] && !classes[DOCUMENT_OBJECT])
        has_object = has_broken_object(pieces);
    if (classify_is_template(source->text, error ? &error->at : NULL))
        return (Skip){WHY_FOREIGN_TEMPLATE, has_object};
    bool expected =
        r->is_named && (classify_is_data_file(source->path) || !path_extension(source->path).len);
    bool is_damaged = error || classes[DOCUMENT_FRAGMENT];
    if (classes[DOCUMENT_OBJECT] || (is_damaged && expected) || (has_object && !r->is_named))
        return checked;
    if (classes[DOCUMENT_ENCRYPTED])
        return (Skip){WHY_ENCRYPTED, true};
    if (classes[DOCUMENT_FRAGMENT])
        return (Skip){"it has only some fields of a Kubernetes object; name it to check it as one",
                      true};
    if (classes[DOCUMENT_TOOL_INPUT])
        return (Skip){"it configures a tool, and is not applied to a cluster"};
    if (str_trim(source->text).len == 0)
        return (Skip){"it is empty"};
    return (Skip){"it is no Kubernetes manifest, chart, Dockerfile or image"};
}

static void add_document(Reader *r, const Piece *piece, const YamlDocument *document, bool patch)
{
    DocumentClass class = classify_document(r->lint->context->packs, document->root);
    bool json_patch = node_get(node_item(document->root, 0), "op");
    bool is_for_a_tool = class == DOCUMENT_TOOL_INPUT || class == DOCUMENT_ENCRYPTED;
    if (is_for_a_tool || json_patch || (class == DOCUMENT_OTHER && patch))
        return;
    Object *usually_one;
    Objects objects = {&usually_one, 0, 1};
    r->release->incomplete |= !lint_parsed_document(r->lint, r->arena, document, &objects);
    olm_unpack(r->arena, &objects);
    VEC_EACH (object, &objects) {
        (*object)->helm_source = piece->helm_source;
        (*object)->from_crds_folder = str_contains(piece->helm_source, S("/crds/")) &&
                                      !str_contains(piece->helm_source, S("/templates/"));
        (*object)->partial |= patch || fragments_is_kubeadm_patch(*object);
        placeholders_mark_asset(*object, r->report);
        release_add(r->arena, r->release, *object);
    }
}

static void add_file(Reader *r, const Source *source, const Pieces *pieces)
{
    bool piped = str_is(source->path, "-");
    bool patch = !piped && fragments_fill_file(source);
    if (r->input->files.len == 1)
        r->release->namespace = str_or(helm_output_namespace(source->text), r->release->namespace);
    r->report->checked.files++;
    report_add_source(r->report, source);
    VEC_EACH (piece, pieces) {
        if (piece->helm_source.len && (r->is_named || r->input->files.len == 1)) {
            Pieces *kept = MAP_ENSURE(r->arena, &r->helm_pieces, source->path, Pieces);
            VEC_PUSH(r->arena, kept, *piece);
        }
        if (piece->error) {
            lint_yaml_error(r->lint, piece->error);
            r->release->incomplete = true;
            continue;
        }
        VEC_EACH (document, &piece->parsed)
            add_document(r, piece, document, patch);
    }
}

/* Tries again with `name: %s` made parsable. Findings still show the text as it is written. */
static Pieces parse_past_slots(Arena *a, Arena *scratch, const Source **source)
{
    Pieces pieces = parse_pieces(a, scratch, *source);
    bool parses = true;
    VEC_EACH (piece, &pieces)
        parses &= !piece->error || piece->helm_source.len;
    if (parses || str_is((*source)->path, "-"))
        return pieces;
    Str written = (*source)->text, parsable = placeholders_make_parsable(a, written);
    if (parsable.ptr == written.ptr)
        return pieces;
    Source *second = source_new(a, (*source)->path, parsable);
    pieces = parse_pieces(a, scratch, second);
    second->text = written;
    second->is_saved_with_cr = (*source)->is_saved_with_cr;
    *source = second;
    return pieces;
}

static void take_file(Reader *r, const Source *source)
{
    Scratch scratch;
    Pieces pieces = parse_past_slots(r->arena, scratch_open(&scratch), &source);
    VEC_EACH (piece, &pieces)
        VEC_EACH (document, &piece->parsed)
            test_suites_read(&r->suites, r->path, document->root);
    Skip skip = reason_to_skip(r, source, &pieces);
    r->has_added = !skip.reason;
    if (!skip.reason)
        add_file(r, source, &pieces);
    else if (r->is_named || skip.looks_meant)
        report_unchecked(r->report, r->path, "%s", skip.reason);
    scratch_close(&scratch);
}

static void read_file(void *reader)
{
    Reader *r = reader;
    Arena *a = r->arena;
    Str why;
    const Source *source =
        r->is_named ? file_load_argument(a, r->path, &why) : file_load(a, r->path, &why);
    if (!source) {
        report_failure(r->report, r->path, "%.*s", STR_ARG(why));
        r->release->incomplete = true;
        return;
    }
    if (r->is_named || classify_may_hold_object(source->text))
        take_file(r, source);
}

static const Piece *helm_piece_at(const Reader *r, Span at)
{
    const Pieces *pieces = at.source ? map_get(&r->helm_pieces, at.source->path) : NULL;
    if (!pieces)
        return NULL;
    size_t next = COUNT_WHILE(i, pieces->len, pieces->items[i].text.end <= at.start);
    const Piece *piece = next < pieces->len ? &pieces->items[next] : NULL;
    return piece && piece->text.source == at.source && piece->text.start <= at.start ? piece : NULL;
}

/* What Helm has rendered holds no placeholder. */
static void report_diags(const Reader *r, Diags *diags)
{
    Diags written = {.arena = r->arena};
    size_t kept = 0;
    VEC_EACH (each, &diags->list) {
        Diag *d = *each;
        const Piece *piece = helm_piece_at(r, d->at);
        if (!piece) {
            VEC_PUSH(r->arena, &written.list, d);
            continue;
        }
        d->message = str_format(r->arena, "%.*s (in %.*s)", STR_ARG(d->message),
                                STR_ARG(piece->helm_source));
        diags->list.items[kept++] = d;
    }
    diags->list.len = kept;
    placeholders_excuse(r->lint->context, &written, r->report);
    completion_doubt_missing_fields(r->input, r->release, &written);
    VEC_APPEND(r->arena, &diags->list, &written.list);
    report_add_diags(r->report, diags);
}

void manifests_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    Release release = release_new(context);
    Diags diags = {.arena = a};
    Reader reader = {a, input, report, lint_new_frugal(context, &release, &diags), &release};
    release.loose_files = !input->named || input->files.len > 1;
    /* `a` is rewound after a file that only defines a test. */
    reader.suites = test_suites_new(arena_child(a), input->tree);
    Map named = {0};
    VEC_EACH (path, &input->named_paths)
        map_add(a, &named, *path);
    VEC_EACH (path, &input->files) {
        GuardFailure failure;
        ArenaMark before = arena_mark(a);
        reader.path = *path;
        reader.is_named = map_has(&named, *path);
        reader.has_added = false;
        if (!guard_run(read_file, &reader, &failure)) {
            report_failure(report, *path, "%s", failure.message);
            release.incomplete = true;
        }
        /* Also after a limit: a file that filled the arena must not fail those after it. */
        if (!reader.has_added)
            arena_rewind(a, before);
    }
    test_suites_apply(&reader.suites, &release, &diags, report);
    fragments_drop(a, context, &release, report);
    report->checked.objects += release.objects.len;
    if (release.objects.len)
        lint_all(reader.lint, report);
    report_diags(&reader, &diags);
    gitops_check_objects(a, context, input, &release.objects, report);
    fix_manifests(a, context, &release, &diags, report);
}
