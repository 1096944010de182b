/* Checks a Dockerfile, and the image that it builds. */
#include "base/os/file.h"
#include "diag/unknowns.h"
#include "image/store/image_store.h"
#include "input/discover/classify.h"
#include "input/drivers/drivers.h"
#include "kube/placeholder.h"
#include "lint/engine.h"

static void not_understood(const Input *input, const char *why, Report *report)
{
    (input->named ? report_failure : report_unchecked)(report, input->path, "%s", why);
}

static void note_unknowns(Arena *a, const Dockerfile *dockerfile, Report *report)
{
    Str path = dockerfile->syntax.source->path, base = dockerfile->target->reference;
    VEC_EACH (unread, &dockerfile->unreadable)
        report_failure(report, str_concat(a, S("image "), unread->reference), "%.*s",
                       STR_ARG(unread->why));
    if (!text_is_known(base))
        report_unchecked(
            report, path,
            "its base image depends on an ARG with no default; give it with --build-arg");
    else if (!dockerfile->target->base_known)
        report_unchecked(report,
                         str_format(a, "the base `%.*s` of %.*s", STR_ARG(base), STR_ARG(path)),
                         WHY_NO_BASE_IMAGE);
}

/* Whether a tool will add or remove lines: cpp's `#include`, Jinja's or Go's tags. */
static bool has_directives(Str text)
{
    for (Str line; str_next_line(&text, &line);) {
        Str rest = line, word = {0};
        str_next_word(&rest, &word);
        if (STR_IN(word, "#include", "#define", "#if", "#ifdef", "#ifndef") ||
            STR_IN(str_slice(word, 0, 2), "{{", "{%", "<%"))
            return true;
    }
    return false;
}

/* A placeholder such as @PACKAGES@ may bring what another line seems to lack. `$NAME` is not
 * counted for that, since the shell and Docker use it too. */
static void excuse_placeholders(const Source *source, Diags *diags, Report *report)
{
    bool has_placeholders = false;
    for (Str rest = source->text, word; str_next_word(&rest, &word);)
        has_placeholders |= placeholder_is_marked(word) && !str_has_char(word, '$');
    size_t kept = 0;
    VEC_EACH (each, &diags->list) {
        Diag *d = *each;
        if (has_placeholders)
            d->severity = MIN(d->severity, SEVERITY_WARNING);
        if (!placeholder_is_marked(span_text(d->at)))
            diags->list.items[kept++] = d;
    }
    if (has_placeholders || kept < diags->list.len)
        report_unchecked(report, source->path, "it has placeholders; check the file made from it");
    diags->list.len = kept;
}

void dockerfile_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    Str why;
    const Source *source = file_load(a, input->path, &why);
    if (!source) {
        report_failure(report, input->path, "%.*s", STR_ARG(why));
        return;
    }
    if (str_has_char(source->text, '\r') && !str_has_char(source->text, '\n')) {
        report_failure(report, input->path,
                       "its lines end in CR alone, so Docker sees one line; save it with LF");
        return;
    }
    const Dockerfile *dockerfile =
        image_store_dockerfile(context, a, source, (Str){0}, (Platform){0});
    const DockerfileSyntax *syntax = &dockerfile->syntax;
    bool is_template = classify_is_dockerfile_template(input->path);
    bool needs_its_tool = syntax->faults.len || classify_is_for_another_engine(input->path);
    if (is_template && (needs_its_tool || has_directives(source->text))) {
        not_understood(input, "it is a template for another tool; check the file made from it",
                       report);
        return;
    }
    if (syntax->faults.len ? syntax->foreign : !dockerfile->stages.len) {
        not_understood(input,
                       "it is not a whole Dockerfile: it has no FROM, is a template, or is written "
                       "for another front end",
                       report);
        return;
    }
    if (!dockerfile->target && !syntax->faults.len) {
        not_understood(input,
                       str_format(a, "it has no stage named `%.*s`, which --target asks for",
                                  STR_ARG(dockerfile->options.target))
                           .ptr,
                       report);
        return;
    }
    Diags diags = {.arena = a};
    Lint *lint = lint_new(context, NULL, &diags);
    lint_dockerfile(lint, dockerfile);
    if (!syntax->faults.len) {
        lint_image(lint, &dockerfile->target->image);
        note_unknowns(a, dockerfile, report);
    }
    if (is_template)
        excuse_placeholders(source, &diags, report);
    report_add_diags(report, &diags);
    report_add_source(report, source);
    report->checked.dockerfiles++;
}
