/* Helm 2 had `.Release.Time`. `.Release` is a map, so reading it is no error now. */
#include "lint/template/static.h"

static bool reads_release_time(const Expr *e)
{
    for (size_t i = 0; i + 1 < e->as.field.count; i++)
        if (str_is(e->as.field.names[i].name, "Release") &&
            str_is(e->as.field.names[i + 1].name, "Time"))
            return true;
    return false;
}

static void visit(Lint *lint, const FieldReads *reads)
{
    VEC_EACH (read, &reads->list)
        if (!read->is_value && !read->keys.len && reads_release_time(read->expr))
            lint_report(lint, read->expr->span,
                        "`.Release.Time` went with Helm 2, and has no value");
}

const Check check_release_time = {
    .id = "release-time",
    .severity = SEVERITY_WARNING,
    .summary = "a template reads `.Release.Time`",
    .why = "Helm 3 removed it. It prints as nothing, and Helm 3's `helm lint` fails the chart.",
    .bad = "deployed: {{ .Release.Time | quote }}",
    .good = "deployed: {{ now | quote }}",
    .help = "use `now`",
    .on_reads = visit,
};
