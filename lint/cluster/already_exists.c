/* Helm 3 sends a hook, and each object that it did not find at the start, as a create. Server-side
 * apply does not mind what is there. */
#include "base/core/effort.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"

static Diag *report(Lint *lint, const Object *object, const char *since)
{
    lint_focus(lint, object);
    Diag *d = lint_report(lint, object_span(object), "Helm cannot create %.*s, since %s",
                          STR_ARG(object_title(lint->arena, object)), since);
    diag_note(d, "Helm 3 stops at \"already exists\"; Helm 4's server-side apply updates it");
    return d;
}

static void advise_hook(Diag *d, const Object *hook)
{
    if (str_is(hook->kind, "CustomResourceDefinition"))
        diag_help(d,
                  "Helm never deletes a CRD that is a hook: move it to crds/ or make it no hook");
    else
        diag_help(d, "add `before-hook-creation` to its `helm.sh/hook-delete-policy`");
}

/* Another object of the release with the same identity, which is in the cluster by then. */
static const Object *find_earlier_twin(Lint *lint, const Objects *twins, const Object *object)
{
    Moment sent = install_sends(lint, object);
    VEC_EACH (twin, twins) {
        bool either_is_hook = object->hooks.len || (*twin)->hooks.len;
        if (*twin != object && either_is_hook && install_provides(lint, *twin, sent) == IN_TIME)
            return *twin;
    }
    return NULL;
}

static void check_hook(Lint *lint, const Objects *twins, const Object *hook)
{
    if (install_clears_way_for(hook))
        return;
    const Object *twin = find_earlier_twin(lint, twins, hook);
    Existing existing = existing_read(lint, hook);
    if (twin) {
        Diag *d = report(lint, hook, "the release has made one of that name by then");
        diag_label(d, object_span(twin), "this one");
        advise_hook(d, hook);
    } else if (install_meets_itself(lint, hook)) {
        advise_hook(report(lint, hook, "the hook runs twice, and is not deleted in between"), hook);
    } else if (existing.exists == TRUTH_YES) {
        advise_hook(report(lint, hook, "it exists and the hook's policy does not delete it"), hook);
    } else if (existing.exists == TRUTH_UNKNOWN) {
        lint_unchecked(lint, S("whether a hook's object is left from an earlier run"), "%.*s",
                       STR_ARG(existing.why));
    }
}

static void check_plain(Lint *lint, const Objects *twins, const Object *object)
{
    const Release *release = lint->release;
    const Object *twin = find_earlier_twin(lint, twins, object);
    bool is_made_by_flag = lint->context->options->create_namespace && !release->is_upgrade &&
                           object_is(object, "", "Namespace") &&
                           str_eq(object->name, release->namespace);
    if (!twin && !is_made_by_flag)
        return;
    /* What is there from the start is updated, or belongs to foreign-object. */
    Truth exists = existing_read(lint, object).exists;
    if (exists == TRUTH_YES || (exists == TRUTH_UNKNOWN && release->is_upgrade))
        return;
    Diag *d = report(lint, object,
                     twin ? "a hook has made one of that name by then"
                          : "--create-namespace has made it by then");
    if (twin)
        diag_label(d, object_span(twin), "the hook");
    diag_help(d, twin ? "rename one, or give the hook the delete policy `hook-succeeded`"
                      : "leave the Namespace out of the chart");
}

static void visit(Lint *lint, const Release *release)
{
    Map by_identity = {0};
    if (!release->is_chart || lint->context->options->install.is_template_only ||
        install_is_server_side(lint))
        return;
    VEC_EACH (object, &release->objects)
        objects_file_under(lint->arena, &by_identity, install_identity(lint, *object), *object);
    MAP_EACH (entry, &by_identity) {
        const Objects *twins = entry->value;
        effort_spend(twins->len * twins->len, "ordering the install");
        VEC_EACH (object, twins) {
            InstallStep step = install_sends(lint, *object).step;
            if (!(*object)->name.len || step == STEP_CRDS || step == STEP_NEVER)
                continue;
            (step == STEP_APPLY ? check_plain : check_hook)(lint, twins, *object);
        }
    }
}

const Check check_already_exists = {
    .id = "already-exists",
    .severity = SEVERITY_ERROR,
    .summary = "Helm creates an object that is there by then",
    .why = "Helm 3 creates a hook anew each time, and deletes the old one first only if the delete "
           "policy is `before-hook-creation` or none is given. It also fails on an object that a "
           "hook or `--create-namespace` has made a moment before. Helm 4 updates them.",
    .bad = "# the Job failed last time, and is still there\nhelm.sh/hook-delete-policy: "
           "hook-succeeded",
    .good = "helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded",
    .on_environment = visit,
};
