/* `lint` and `check` on one kustomization: its build is the release. */
#include "input/drivers/kustomization.h"

#include "base/core/watch.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/classify.h"
#include "input/discover/gitignore.h"
#include "input/discover/walk.h"
#include "input/drivers/completion.h"
#include "input/drivers/drivers.h"
#include "input/drivers/gitops.h"
#include "input/drivers/olm.h"
#include "input/drivers/placeholders.h"
#include "input/gitops/catalog.h"
#include "invocation/surroundings.h"
#include "kube/placeholder.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "search/fix/fix.h"

typedef struct {
    KustomizationRun run; /* first, for kustomization_secrets */
    const Context *context;
    Release release;
    Diags diags;
    Lint *lint;
    Map titles; /* of the built objects, to the titles that they were written with */
    Map names;  /* that the build gives to objects and namespaces */
} Checker;

static bool is_ignored_by_git(Arena *a, Str tree, Str path)
{
    /* What is not there may be a file or a folder. */
    for (; path.len > tree.len; path = path_dir(path)) {
        Str dir = path_dir(path);
        const Gitignore *rules = gitignore_enter(a, gitignore_above(a, tree, dir), dir);
        if (gitignore_matches(rules, path, true))
            return true;
    }
    return false;
}

static bool is_in_submodule(Arena *a, Str tree, Str path)
{
    Str text, why, line, key, folder;
    if (!file_read(a, path_join(a, tree, S(".gitmodules")), FILE_SIZE_LIMIT, &text, &why))
        return false;
    while (str_next_line(&text, &line)) {
        if (!str_cut(line, '=', &key, &folder) || !str_is(str_trim(key), "path"))
            continue;
        folder = path_join(a, tree, str_trim(folder));
        bool is_checked_out = file_link_info(path_join(a, folder, S(".git"))).kind != FILE_MISSING;
        if (path_within(path, folder) && !is_checked_out)
            return true;
    }
    return false;
}

/* own.env.example or patch.yaml.in, from which a person or a script makes the file; or empty. */
static Str model_of(Arena *a, Str path)
{
    static const char *const endings[] = {".in", ".template", ".tmpl",   ".tpl", ".envsubst",
                                          ".j2", ".example",  ".sample", ".dist"};
    Str extension = path_extension(path), stem = str_strip_suffix(path, extension);
    for (size_t i = 0; i < COUNT(endings); i++) {
        Str ending = str_from(endings[i]);
        Str models[] = {str_concat(a, path, ending),
                        str_concat(a, str_concat(a, stem, ending), extension)};
        for (size_t m = 0; m < COUNT(models); m++)
            if (file_link_info(models[m]).kind == FILE_REGULAR)
                return path_base(models[m]);
    }
    return (Str){0};
}

/* A script that fills a folder explains why all of it is absent. Where the folder is committed,
 * one file that it lacks is a slip. */
static Str maker_of(Arena *a, Repository *repository, Str path)
{
    Str maker = repository->made_by(repository, path), folder = path_dir(path);
    if (maker.len || file_link_info(folder).kind != FILE_MISSING)
        return maker;
    return repository->made_by(repository, str_concat(a, folder, S("/")));
}

/* Why a path that is not there may be there when the build is run; NULL if nothing says so. */
static const char *why_absent(const Checker *c, const KustomizeFault *fault)
{
    Arena *a = c->run.arena;
    Str tree = c->run.input->tree, path = fault->missing_path;
    if (path.len && placeholder_is_marked(span_text(fault->at)))
        return "this path has a placeholder";
    if (!path.len || !path_within(path, tree))
        return NULL;
    if (is_in_submodule(a, tree, path))
        return "it is in a submodule that is not checked out";
    if (is_ignored_by_git(a, tree, path))
        return "the file is not there, and Git ignores it: make it, then check again";
    Str model = model_of(a, path);
    if (model.len)
        return str_cstr(a,
                        str_format(a, "the file is not there: make it from %.*s, then check again",
                                   STR_ARG(model)));
    Repository *repository = c->context->repository;
    if (!repository)
        return NULL;
    Str copier =
        repository->copied_by(repository, path_resolve(a, dir_current(a), fault->at.source->path));
    if (copier.len)
        return str_cstr(a, str_format(a,
                                      "the file is not there, and %.*s copies this kustomization "
                                      "to another folder, where it may be",
                                      STR_ARG(copier)));
    Str maker = maker_of(a, repository, path);
    if (!maker.len)
        return NULL;
    return str_cstr(
        a, str_format(
               a, "the file is not there, and %.*s seems to make it: run that, then check again",
               STR_ARG(maker)));
}

static bool is_allowed_by_repository(const Checker *c, const KustomizeFault *fault)
{
    Repository *repository = c->context->repository;
    return fault->kind == KUSTOMIZE_RESTRICTED && repository &&
           repository->lifts_restrictor(repository);
}

static void check_faults(Checker *c, const KustomizeBuild *build)
{
    VEC_EACH (fault, &build->faults) {
        if (is_allowed_by_repository(c, fault))
            continue;
        const char *excuse = why_absent(c, fault);
        Str place = kustomization_place(c->run.arena, fault->at);
        if (fault->kind == KUSTOMIZE_UNREADABLE)
            report_failure(c->run.report, place, "%.*s", STR_ARG(fault->message));
        else if (excuse || fault->kind == KUSTOMIZE_UNKNOWN)
            report_unchecked(c->run.report, place, "%.*s",
                             STR_ARG(excuse ? str_from(excuse) : fault->message));
        else
            lint_kustomize_fault(c->lint, fault);
    }
    VEC_EACH (error, &build->syntax_errors) {
        const Source *source = error->at.source;
        if (!source->trace && classify_is_template(source->text, &error->at))
            report_unchecked(c->run.report, source->path, WHY_FOREIGN_TEMPLATE);
        else
            lint_yaml_error(c->lint, error);
    }
}

/* Kustomize joins two maps of annotations, and where both have a key it keeps the first. */
static void explain_joined(Diag *d, const YamlDuplicate *twice, Arena *a)
{
    d->labels.len = 0;
    diag_label(d, twice->lost.key.span, "first set here");
    NODE_EACH_PAIR (second, &twice->kept.value) {
        const Node *first = node_find(&twice->lost.value, node_text(&second->key));
        if (!first || node_equal(first, &second->value))
            continue;
        d->message =
            str_format(a, "`annotations` is set twice in one map, and the second `%.*s` is lost",
                       STR_ARG(str_excerpt(a, node_text(&second->key), 60)));
        return;
    }
    d->severity = SEVERITY_WARNING;
    d->message = S("`annotations` is set twice in one map");
    diag_help(d, "merge the two under one key: Kustomize joins them, but `kubectl apply -f` keeps "
                 "only the last");
}

/* kubectl lets the last of two equal keys stand, and Kustomize refuses the object. */
static void check_document(Checker *c, const KustomizeDocument *document)
{
    Objects unused = {0};
    size_t first = c->diags.list.len;
    if (!node_is_map(document->parsed.root))
        return;
    lint_parsed_document(c->lint, c->run.arena, &document->parsed, &unused);
    for (size_t i = first; i < c->diags.list.len; i++) {
        Diag *d = c->diags.list.items[i];
        if (check_of(d->rule)->finds != FINDS_REPEATED_KEY)
            continue;
        if (document->joined && d->at.start == document->joined->kept.key.span.start)
            explain_joined(d, document->joined, c->run.arena);
        else if (document->refused_key)
            d->severity = SEVERITY_ERROR;
    }
}

static void add_object(Checker *c, const KustomizeObject *built)
{
    Arena *a = c->run.arena;
    DocumentClass class = classify_document(c->context->packs, built->root);
    if (class == DOCUMENT_ENCRYPTED) {
        report_unchecked(c->run.report, built->document.source->path, WHY_ENCRYPTED);
        c->release.incomplete = true;
    }
    if (class == DOCUMENT_ENCRYPTED || class == DOCUMENT_TOOL_INPUT)
        return;
    Objects objects = {0};
    Object *object = object_new(a, built->root, built->document), written = *object;
    written.name = built->original_name;
    Str title = object_title(a, &written);
    map_put(a, &c->titles, object_title(a, object), arena_copy(a, &title, sizeof title));
    map_add(a, &c->names, object->name);
    map_add(a, &c->names, object->namespace);
    VEC_PUSH(a, &objects, object);
    olm_unpack(a, &objects);
    VEC_EACH (each, &objects) {
        (*each)->partial |= built->is_open;
        placeholders_mark_asset(*each, c->run.report);
        release_add(a, &c->release, *each);
    }
}

static uint64_t gist_of(const Checker *c, Str message)
{
    uint64_t gist = 0;
    while (message.len) {
        size_t end = 0;
        while (end < message.len && str_is_alnum_or(str_slice(message, end, end + 1), "-."))
            end++;
        Str word = str_slice(message, 0, end);
        if (word.len && !map_has(&c->names, word))
            gist = gist * 31 + str_hash(word);
        message = str_drop(message, end + 1);
    }
    return gist | 1;
}

static bool is_among(Arena *a, Span at, const Map *files)
{
    Str real;
    return at.source && file_real_path(a, at.source->path, &real) && map_has(files, real);
}

/* The user asked about some files of the build, and not about the whole. */
static void keep_named(Checker *c)
{
    Arena *a = c->run.arena;
    Map files = {0};
    size_t kept = 0;
    Str real;
    VEC_EACH (path, &c->run.input->named_paths)
        if (file_real_path(a, *path, &real))
            map_add(a, &files, real);
    VEC_EACH (d, &c->diags.list) {
        /* A build that is refused leaves those files unapplied too. */
        bool stops_build =
            check_of((*d)->rule)->on_kustomize_fault && (*d)->severity == SEVERITY_ERROR;
        bool is_named = is_among(a, (*d)->at, &files);
        VEC_EACH (label, &(*d)->labels)
            is_named |= is_among(a, label->at, &files);
        if (is_named || stops_build)
            c->diags.list.items[kept++] = *d;
    }
    c->diags.list.len = kept;
}

/* A build reads the files that the config excludes, such as a vendor's base, and says nothing of
 * them. */
static void drop_excluded(Checker *c)
{
    Arena *a = c->run.arena;
    const StrVec *skip = &c->context->options->skip;
    Str here = dir_current(a);
    size_t kept = 0;
    VEC_EACH (d, &c->diags.list) {
        const Source *source = diag_blamed_span(*d, a).source;
        if (!source || !walk_skips(skip, path_resolve(a, here, source->path)))
            c->diags.list.items[kept++] = *d;
    }
    c->diags.list.len = kept;
}

/* A subject is the object as it was written, so that a baseline's entry outlives a new prefix. */
static void report_findings(Checker *c)
{
    Report *report = c->run.report;
    if (c->run.input->named_paths.len)
        keep_named(c);
    drop_excluded(c);
    placeholders_excuse(c->context, &c->diags, report);
    completion_doubt_missing_fields(c->run.input, &c->release, &c->diags);
    VEC_EACH (d, &c->diags.list) {
        const Str *title = map_get(&c->titles, (*d)->subject);
        (*d)->subject = title ? *title : (*d)->subject;
    }
    size_t first = report->findings.len;
    report_add_diags(report, &c->diags);
    for (size_t i = first; i < report->findings.len; i++) {
        Finding *finding = report->findings.items[i];
        finding->build = str_copy(report->arena, c->run.input->path);
        finding->gist = gist_of(c, finding->message);
    }
}

/* `--fix` edits files as they are written, and no chart's templates. */
static void propose_fixes(Checker *c)
{
    Diags written = {.arena = c->run.arena};
    VEC_EACH (d, &c->diags.list)
        if ((*d)->at.source && !(*d)->at.source->trace)
            VEC_PUSH(written.arena, &written.list, *d);
    fix_manifests(written.arena, c->context, &c->release, &written, c->run.report);
}

static void check_build(void *checker)
{
    Checker *c = checker;
    Report *report = c->run.report;
    KustomizeBuild *build = kustomization_build(&c->run);
    gitops_check_build(c->run.arena, c->context, c->run.input, build, report);
    VEC_EACH (source, &build->sources)
        report_add_source(report, *source);
    check_faults(c, build);
    VEC_EACH (document, &build->documents)
        check_document(c, document);
    c->release.incomplete = build->is_incomplete;
    VEC_EACH (object, &build->objects)
        add_object(c, object);
    c->run.secrets.rendered = c->release.objects;
    report->checked.files += build->sources.len;
    report->checked.objects += c->release.objects.len;
    if (c->release.objects.len)
        lint_all(c->lint, report);
    report_findings(c);
    /* Not before: the rules ask the repository for CRDs, and so read more files. */
    if (!watch_is_untouched())
        propose_fixes(c);
}

void kustomization_check_run(const Context *context, KustomizationRun *run)
{
    Checker c = {*run, context, release_new(context), {.arena = run->arena}};
    c.lint = lint_new_frugal(context, &c.release, &c.diags);
    redact_after(check_build, kustomization_secrets, &c, run->report);
}

void kustomization_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    KustomizationRun run = {a, context->options, input, report};
    if (input->deployment) {
        run.extra = input->deployment->extra;
        run.is_built_by_flux = gitops_kind(input->deployment->owner) == GITOPS_KUSTOMIZATION;
    } else if (input->catalog) {
        run.is_built_by_flux = input->catalog->is_for_flux;
    }
    kustomization_check_run(context, &run);
}
