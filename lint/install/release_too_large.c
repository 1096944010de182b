/* Helm keeps a revision in one Secret: the top chart's files, the values and all that was rendered,
 * as JSON, gzipped and in base64. This builds the same text, but for a few short fields. */
#include "base/archive/gzip.h"
#include "base/archive/stream.h"
#include "base/core/buf.h"
#include "base/core/encoding.h"
#include "lint/chart/chart_run.h"
#include "template/marshal/codec.h"

enum { SECRET_LIMIT = 1 << 20 };
enum { MARGIN = SECRET_LIMIT / 40 }; /* Go's gzip and zlib's differ a little */

static void add_json(Buf *out, Value value)
{
    Str text, why;
    if (codec_to_json(out->arena, value, CODEC_JSON_COMPACT, &text, &why))
        buf_add(out, text);
}

/* Gives the largest of them. */
static const ChartFile *add_files(Buf *out, const ChartFiles *files)
{
    const ChartFile *largest = NULL;
    size_t most = 0;
    VEC_EACH (file, files) {
        Str bytes;
        HelmError error;
        if (!chart_file_read(out->arena, file, &bytes, &error))
            continue;
        buf_printf(out, "{\"name\":\"%.*s\",\"data\":\"", STR_ARG(file->name));
        buf_add(out, base64_encode(out->arena, bytes));
        buf_add(out, S("\"},"));
        largest = bytes.len > most ? file : largest;
        most = MAX(most, bytes.len);
    }
    return largest;
}

static void add_manifests(Buf *out, const Release *release)
{
    Map added = {0}; /* by address: two aliases of a subchart render one path twice */
    VEC_EACH (object, &release->objects) {
        const Source *source = (*object)->document.source;
        Str address = {(const char *)&(*object)->document.source, sizeof(const Source *)};
        if (!(*object)->from_crds_folder && map_add(out->arena, &added, address))
            add_json(out, value_string(source->text));
    }
}

static void report(Lint *lint, size_t size, const ChartFile *largest)
{
    Arena *a = lint->arena;
    const Chart *chart = lint->chart->engine->units.items[0]->chart;
    bool is_certain = size > SECRET_LIMIT + MARGIN;
    Diag *d =
        lint_report(lint, node_pair_at(chart->metadata.root, 0)->key.span,
                    "Helm's record of the release takes about %s, and %s in a Secret of 1 MiB",
                    size_text(a, size).ptr, is_certain ? "does not fit" : "may not fit");
    if (!is_certain)
        d->severity = SEVERITY_WARNING;
    if (largest)
        diag_note(d,
                  "it holds the chart's files, of which %.*s is the largest, and all that is "
                  "rendered",
                  STR_ARG(largest->name));
}

/* Compressing megabytes takes longer than all the rest of `lint`, so only `check` does it. */
static void visit(Lint *lint, const Release *release)
{
    const Options *options = lint->context->options;
    const ChartRun *run = lint->chart;
    if (!run || options->mode != MODE_CHECK || options->install.is_template_only)
        return;
    const HelmUnit *top = run->engine->units.items[0];
    Scratch scratch;
    Buf record = {.arena = scratch_open(&scratch)};
    const ChartFile *largest = add_files(&record, &top->chart->files);
    add_files(&record, &top->chart->templates);
    add_json(&record, top->defaults);
    add_json(&record, run->given);
    add_manifests(&record, release);
    size_t packed = record.len;
    bool could_overflow = packed / 3 * 4 > SECRET_LIMIT - MARGIN;
    bool is_measured = !could_overflow || gzip_size(buf_str(&record), &packed);
    scratch_close(&scratch);
    if (!is_measured)
        lint_unchecked(lint, S("the size of Helm's record of the release"), "it takes libarchive");
    else if (packed / 3 * 4 > SECRET_LIMIT - MARGIN)
        report(lint, packed / 3 * 4, largest);
}

const Check check_release_too_large = {
    .id = "release-too-large",
    .severity = SEVERITY_ERROR,
    .summary = "Helm's record of the release does not fit in a Secret",
    .why = "Helm stores the top chart's files, the values and all that it renders in one Secret, "
           "which holds 1 MiB after compression. A file counts even if no template reads it, and "
           "twice if one prints it. Only `check` measures this. Near the limit it is a warning.",
    .bad = "# .helmignore is empty, and the chart's folder holds docs/demo.gif",
    .good = "# .helmignore\ndocs/",
    .help = "list the files that the install does not need in .helmignore, or split the release",
    .on_environment = visit,
};
