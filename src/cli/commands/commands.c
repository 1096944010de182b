/* What each command is for, with examples. */
#include "cli/commands/commands.h"

const char program_summary[] = "find what will break a Kubernetes install before it runs";

const char exit_status_help[] =
    "0: nothing at or above --fail-on. 1: findings. 2: could not check (wrong usage, unreadable "
    "or empty input, a limit, an unreachable cluster).";

const Subcommand commands[] = {
    {
        .name = "lint",
        .bit = FOR_LINT,
        .operands = OPERANDS_PATHS,
        .usage = "[PATH...]",
        .summary = "check charts on every template branch, manifests, Dockerfiles and images",
        .description = "For authors, hooks and CI; needs no cluster. PATH is a file, a folder, a "
                       "chart, an image or - for stdin, and defaults to the working directory. A "
                       "file inside a chart stands for that chart.",
        .examples = {{"Everything under the working directory", "@ lint"},
                     {"One chart, for an older cluster", "@ lint charts/agent --kube-version 1.29"},
                     {"Mend indentation faults", "@ lint --fix"},
                     {"Accept today's findings, so that only new ones fail",
                      "@ lint --write-baseline"},
                     {"In CI",
                      "@ lint --changed-since origin/main --format sarif --output out.sarif"}},
        .run = command_lint,
    },
    {
        .name = "check",
        .bit = FOR_CHECK,
        .operands = OPERANDS_PATHS,
        .usage = "[PATH...]",
        .summary = "check these values against one cluster, before an install",
        .description = "Says which nodes get pods and what will stop them. Reads the cluster of "
                       "your kubeconfig and changes nothing; with --facts it contacts nothing. "
                       "Other template branches are searched only for remedies.",
        .examples = {{"Against the current cluster", "@ check ./chart -n gpu -f prod.yaml"},
                     {"Against a saved one", "@ check ./chart --facts cluster.yaml"},
                     {"Any tool's output", "jsonnet app.jsonnet | @ check -"},
                     {"Why is something that is installed not running?", "@ check --installed -A"}},
        .run = command_lint,
    },
    {
        .name = "diagnose",
        .bit = FOR_DIAGNOSE,
        .operands = OPERANDS_PATHS,
        .usage = "[FILE...]",
        .summary = "name the likely cause of a failure, from a log, an event or an error",
        .description = "Reads what `kubectl describe`, `kubectl get` and `kubectl logs` print, and "
                       "the errors of Helm and of operators, from FILE or stdin. It contacts "
                       "nothing. Text in which it knows no symptom is exit 2.",
        .examples = {{"A pod that does not start", "kubectl describe pod agent-x7k2p | @ diagnose"},
                     {"One that crashes", "kubectl logs --previous agent-x7k2p | @ diagnose"},
                     {"A whole namespace", "kubectl get pods,events -o yaml | @ diagnose"},
                     {"What someone sent you", "@ diagnose report.txt"}},
        .run = command_lint,
    },
    {
        .name = "render",
        .bit = FOR_RENDER,
        .operands = OPERAND_PATH,
        .usage = "CHART|DIR",
        .summary = "print what `helm template` or `kubectl kustomize` prints",
        .description = "Renders a chart's folder or archive without Helm, or builds a folder's "
                       "kustomization without Kustomize.",
        .examples = {{"With your values", "@ render ./chart --release agent -f prod.yaml"},
                     {"One template, as Helm 4 would",
                      "@ render ./chart -s templates/daemonset.yaml --helm-version 4"},
                     {"An overlay", "@ render overlays/prod"}},
        .run = command_render,
    },
    {
        .name = "facts",
        .bit = FOR_FACTS,
        .operands = OPERANDS_PATHS,
        .usage = "[PATH...]",
        .summary = "print the facts of a cluster or of this machine",
        .description = "Saves what `check` needs to know, for use with --facts. It holds no Secret "
                       "or ConfigMap data and no credentials. With --host and --collector, the "
                       "host paths that the manifests in PATH name are looked at too.",
        .examples = {{"The current cluster", "@ facts > cluster.yaml"},
                     {"This node", "@ facts --host > node.yaml"},
                     {"Every node, through a DaemonSet",
                      "@ facts --collector | kubectl apply -f -"}},
        .run = command_facts,
    },
    {
        .name = "rules",
        .bit = FOR_RULES,
        .usage = "",
        .summary = "list the rules",
        .description = "Prints each rule's id, its highest severity and what it finds.",
        .examples = {{"The rules about mounts", "@ rules | grep mount"}},
        .run = command_rules,
    },
    {
        .name = "explain",
        .bit = FOR_EXPLAIN,
        .operands = OPERAND_RULE,
        .usage = "RULE",
        .summary = "say what a rule finds, and why it matters",
        .description = "Describes one rule, with an example that it reports and one that is fine.",
        .examples = {{"One rule", "@ explain daemonset-zero-pods"}},
        .run = command_explain,
    },
    {
        .name = "completion",
        .bit = FOR_COMPLETION,
        .operands = OPERAND_SHELL,
        .usage = "SHELL",
        .summary = "print completions for bash, zsh or fish",
        .description = "Prints a script that completes commands, flags and rule ids.",
        .examples = {{"For this shell", "source <(@ completion bash)"}},
        .run = command_completion,
    },
    {
        .name = "man",
        .bit = FOR_MAN,
        .usage = "",
        .summary = "print the man page",
        .description = "Prints the reference of every command and flag.",
        .examples = {{"Read it", "@ man | man -l -"}},
        .run = command_man,
    },
};

const size_t command_count = COUNT(commands);

int command_print(Str text)
{
    return output_print(text) ? STATUS_CLEAN : STATUS_NOT_CHECKED;
}

Str example_line(Arena *a, const Example *example, Str program)
{
    return str_replace(a, str_from(example->line), S("@"), program);
}
