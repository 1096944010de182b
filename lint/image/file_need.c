/* An error takes a file that is known to be absent, and known to be needed on these nodes. */
#include "lint/image/file_need.h"

static Str find_fallback(Arena *a, const ImageSubject *subject, const FileNeed *need)
{
    VEC_EACH (path, &need->fallbacks)
        if (image_find(subject->image, a, *path, NULL).presence == PRESENCE_YES)
            return *path;
    return (Str){0};
}

static void explain_virtualization(Arena *a, Virtualization v, const ClusterNodes *nodes, Diag *d)
{
    Str names = nodes->len ? cluster_nodes_text(a, nodes) : S("the node");
    if (v.is_vm == TRUTH_UNKNOWN) {
        d->severity = SEVERITY_NOTE;
        diag_note(d,
                  "whether %.*s %s is unknown; say so with --assume vm or --assume bare-metal, or "
                  "add the output of `preflight facts --host`",
                  STR_ARG(names), nodes->len > 1 ? "are VMs" : "is a VM");
        return;
    }
    diag_note(d, "%.*s %s%s, going by %.*s", STR_ARG(names), nodes->len > 1 ? "are VMs" : "is a VM",
              v.hypervisor.len ? str_format(a, " (%.*s)", STR_ARG(v.hypervisor)).ptr : "",
              STR_ARG(v.evidence));
    if (v.unconfirmed)
        d->severity = SEVERITY_WARNING;
}

void file_need_check(Lint *lint, const ImageSubject *subject, Str needer, const FileNeed *need,
                     ImageFile file)
{
    Arena *a = lint->arena;
    ClusterNodes nodes = {0};
    if (file.presence == PRESENCE_YES)
        return;
    Virtualization v =
        need->only_on_vm ? subject_virtualization(lint, subject, &nodes) : (Virtualization){0};
    if (v.is_vm == TRUTH_NO)
        return;
    Str what =
        need->package.len && !str_contains(need->path, need->package)
            ? str_format(a, "`%.*s` (from %.*s)", STR_ARG(need->path), STR_ARG(need->package))
            : str_format(a, "`%.*s`", STR_ARG(need->path));
    if (file.presence == PRESENCE_UNKNOWN) {
        lint_unchecked(lint,
                       subject->container ? str_concat(a, S("image "), subject->container->image)
                                          : subject->image->name,
                       "whether it holds %s, which %.*s needs%s, is unknown; read the built image "
                       "with --image REF=SOURCE or --pull",
                       what.ptr, STR_ARG(needer), need->only_on_vm ? " on a VM" : "");
        return;
    }
    Diag *d = lint_report(lint, subject->at, "%.*s needs %s%s, and %.*s %slacks it",
                          STR_ARG(needer), what.ptr, need->only_on_vm ? " on a VM" : "",
                          STR_ARG(subject->name), file.presence == PRESENCE_NO ? "" : "probably ");
    Str fallback = find_fallback(a, subject, need);
    if (file.presence != PRESENCE_NO || need->unconfirmed || fallback.len)
        d->severity = SEVERITY_WARNING;
    if (need->why.len)
        diag_note(d, "%.*s", STR_ARG(need->why));
    if (need->only_on_vm)
        explain_virtualization(a, v, &nodes, d);
    if (fallback.len)
        diag_note(d, "the image has `%.*s`, which may serve in its place", STR_ARG(fallback));
    subject_cite(subject, &file, d);
    diag_help(d, "%s",
              need->package.len ? subject_install_advice(a, subject, need->package).ptr
                                : "add the file to the image");
}

void file_needs_check(Lint *lint, const ImageSubject *subject, bool of_systemd)
{
    StrVec seen = {0};
    VEC_EACH (component, &subject->components) {
        VEC_EACH (need, &(*component)->files) {
            bool is_systemd = need->only_on_vm && (str_is(need->package, "systemd") ||
                                                   str_contains(need->path, S("systemd")));
            if (is_systemd != of_systemd || strvec_has(&seen, need->path))
                continue;
            VEC_PUSH(lint->arena, &seen, need->path);
            file_need_check(lint, subject, (*component)->title, need,
                            image_find(subject->image, lint->arena, need->path, &subject->mounts));
        }
    }
}
