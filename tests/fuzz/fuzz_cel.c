/* An expression on the first line. The YAML after it is `self`, as written, and `typed`, as a CRD
 * with the schema under its key `schema` sees it, and `pod`, as a policy sees it. */
#include "kube/cel/library.h"
#include "kube/cel/typecheck.h"
#include "kube/cel/view.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    a->limit = 256 << 20;
    Str text, yaml;
    YamlError error;
    KubeApi pod;
    str_cut(input, '\n', &text, &yaml);
    const Node *root = yaml_load(a, source_new(a, S("f.yaml"), yaml), &error);
    View view = {a, .is_written = true, .is_typed = true, .is_pod = true};
    kube_api_find(S("v1"), S("Pod"), &pod);

    CelScope scopes[] = {
        {NULL, S("self"), view_custom(&view, root, NULL)},
        {&scopes[0], S("typed"), view_custom(&view, root, node_get(root, "schema"))},
        {&scopes[1], S("pod"), view_builtin(&view, root, pod.schema, node_get(root, "live"))},
    };
    CelEnvironment *environment = kube_cel_environment(a);
    const CelProgram *program = cel_compile(environment, text);
    cel_evaluate(a, environment, program, &scopes[2]);
    Declared self = {NULL, S("self")}, typed = {&self, S("typed"), node_get(root, "schema")};
    if (program->root)
        typecheck_fault(a, program, &typed, RESULT_BOOL);
}
