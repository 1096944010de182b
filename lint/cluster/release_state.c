/* Helm looks at the release's history before it does anything else. */
#include "cluster/facts/facts.h"
#include "helm/history/history.h"
#include "lint/chart/chart_run.h"
#include "lint/install/steps.h"

static void check_install(Lint *lint, Span at, const HelmHistory *history)
{
    const Release *release = lint->release;
    bool is_over = STR_IN(history->last_status, "failed", "uninstalled");
    if (history->exists != TRUTH_YES || (is_over && lint->context->options->install.replace))
        return;
    Diag *d = lint_report(lint, at, "the name `%.*s` is in use by a release in namespace `%.*s`",
                          STR_ARG(release->name), STR_ARG(release->namespace));
    diag_note(d, "its revision %lld is %.*s", (long long)history->last_revision,
              STR_ARG(history->last_status));
    diag_help(d, "pass --is-upgrade for `helm upgrade`, or --install for `helm upgrade --install`");
}

/* Helm builds the old manifest's objects too, to see what has changed. */
static void check_old_kinds(Lint *lint, Span at, const HelmHistory *history)
{
    const Node *discovery = facts_discovery(lint->context->facts);
    VEC_EACH (each, &history->manifest) {
        const Object *old = *each;
        const Node *kinds = node_find(discovery, old->api_version);
        bool may_be_served = !discovery || (kinds && !node_is_map(kinds));
        NODE_EACH_PAIR (resource, kinds)
            may_be_served |= str_eq(node_text(&resource->value), old->kind);
        if (may_be_served)
            continue;
        Diag *d = lint_report(lint, at,
                              "the installed release has a %.*s of `%.*s`, which the cluster no "
                              "longer serves, so Helm cannot upgrade it",
                              STR_ARG(old->kind), STR_ARG(old->api_version));
        diag_help(d, "put the CRD back, or rewrite the release's record with `helm mapkubeapis`");
        return;
    }
}

static void check_upgrade(Lint *lint, Span at, const HelmHistory *history)
{
    const Release *release = lint->release;
    if (str_starts(history->last_status, S("pending"))) {
        Diag *d = lint_report(lint, at, "another operation on `%.*s` is in progress: it is %.*s",
                              STR_ARG(release->name), STR_ARG(history->last_status));
        diag_help(d, "wait for it; if it was interrupted, run `helm rollback`");
    } else if (!history->has_current) {
        Diag *d = lint_report(lint, at, "there is no release `%.*s` to upgrade in namespace `%.*s`",
                              STR_ARG(release->name), STR_ARG(release->namespace));
        diag_help(d, "check --release and -n, or pass --install for `helm upgrade --install`");
    } else if (!history->is_read) {
        lint_unchecked(lint, S("what the installed release holds"), "%.*s", STR_ARG(history->why));
    } else if (lint->context->options->install.force_replace && install_is_server_side(lint)) {
        Diag *d = lint_report(lint, at,
                              "Helm 4 cannot replace objects in a release that it applies "
                              "on the server");
        diag_help(d,
                  "use --force-conflicts in place of --force-replace, or add --server-side=false");
    } else {
        check_old_kinds(lint, at, history);
    }
}

/* `lint` is about the chart, whatever is installed. */
static void visit(Lint *lint, const Release *release)
{
    const HelmHistory *history = lint->context->history;
    if (!history || !lint->chart || lint->context->options->mode != MODE_CHECK)
        return;
    const Chart *chart = lint->chart->engine->units.items[0]->chart;
    Span at = node_pair_at(chart->metadata.root, 0)->key.span;
    bool is_named = lint->context->options->release.len > 0;
    if (history->exists == TRUTH_UNKNOWN) {
        if (is_named || release->is_upgrade)
            lint_unchecked(lint, S("whether the release is installed"), "%.*s",
                           STR_ARG(history->why));
    } else if (release->is_upgrade) {
        check_upgrade(lint, at, history);
    } else {
        check_install(lint, at, history);
    }
}

const Check check_release_state = {
    .id = "release-state",
    .severity = SEVERITY_ERROR,
    .summary = "the release that is installed does not allow this install or upgrade",
    .why = "`helm install` refuses a name that is in use. `helm upgrade` refuses a release that is "
           "not there, one on which an operation is pending, and one whose last manifest has a "
           "kind that the cluster no longer serves. It takes `check` with `--release`, and the "
           "right to list Secrets.",
    .bad = "# preflight check ./chart --release web   (web is installed)",
    .good = "# preflight check ./chart --release web --install",
    .on_environment = visit,
};
