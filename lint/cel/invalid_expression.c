/* The server compiles the CEL of a CRD or a policy when that object itself is sent. */
#include "kube/cel/typecheck.h"
#include "kube/placeholder.h"
#include "kube/version.h"
#include "lint/cel/expressions.h"
#include "lint/schema/fields.h"
#include "lint/schema/target.h"

/* A later Kubernetes may have more functions. */
static void report_function(Lint *lint, const Node *text, Str name)
{
    Diag *d = lint_report(lint, text->span,
                          "the expression does not compile: no function `%.*s` is called this way",
                          STR_ARG(name));
    if (target_is_assumed(lint) || lint->release->kube_minor > KUBE_NEWEST_MINOR) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "that holds up to Kubernetes 1.%d", KUBE_NEWEST_MINOR);
    }
}

static void check_expression(Lint *lint, const Node *text, const Declared *variables,
                             WantedResult wanted)
{
    if (!node_text(text).len)
        return;
    const CelProgram *program = expression_compile(lint, text);
    Str fault = program->root ? typecheck_fault(lint->arena, program, variables, wanted) : S("");
    if (program->is_malformed)
        fault = S("its syntax is wrong");
    if (program->root && !fault.len)
        return;
    Str what =
        str_format(lint->arena, "whether the CEL of %.*s compiles", STR_ARG(lint->object->name));
    bool may_be_filled_in = !lint->release->is_chart && placeholder_is_marked(node_text(text));
    if (may_be_filled_in)
        lint_unchecked(lint, what, "an expression may hold a placeholder");
    else if (fault.len)
        lint_report(lint, text->span, "the expression does not compile: %.*s", STR_ARG(fault));
    else if (program->lacked_function.len)
        report_function(lint, text, program->lacked_function);
    else
        lint_unchecked(lint, what, "it has %.*s", STR_ARG(program->problem));
}

static void check_schema(Lint *lint, const Node *schema, bool is_root)
{
    if (!node_is_map(schema))
        return;
    const Node *rules = node_get(schema, "x-kubernetes-validations");
    NODE_EACH_ITEM (rule, rules) {
        bool is_optional = node_is_true(node_get(rule, "optionalOldSelf"));
        Declared self = {NULL, S("self"), schema, is_root};
        Declared old = {&self, S("oldSelf"), is_optional ? NULL : schema, is_root};
        check_expression(lint, node_get(rule, "rule"), &old, RESULT_BOOL);
        check_expression(lint, node_get(rule, "messageExpression"), &old, RESULT_STRING);
    }
    const Node *properties = node_get(schema, "properties");
    NODE_EACH_PAIR (property, properties)
        check_schema(lint, &property->value, false);
    check_schema(lint, node_get(schema, "items"), false);
    check_schema(lint, node_get(schema, "additionalProperties"), false);
}

static void check_crd(Lint *lint, const Object *crd)
{
    const Node *versions = node_at(crd->root, "spec.versions");
    NODE_EACH_ITEM (version, versions)
        check_schema(lint, node_at(version, "schema.openAPIV3Schema"), true);
}

/* The server compiles a policy without the types of the objects that it will match. */
static void check_policy(Lint *lint, const Node *spec)
{
    static const char *const names[] = {"object",    "oldObject",  "request", "namespaceObject",
                                        "variables", "authorizer", "params"};
    static const struct {
        const char *list, *key;
        WantedResult wanted;
    } places[] = {{"matchConditions", "expression", RESULT_BOOL},
                  {"variables", "expression", RESULT_ANY},
                  {"validations", "expression", RESULT_BOOL},
                  {"validations", "messageExpression", RESULT_STRING},
                  {"auditAnnotations", "valueExpression", RESULT_ANY}};
    Declared declared[COUNT(names)];
    for (size_t i = 0; i < COUNT(names); i++)
        declared[i] = (Declared){i ? &declared[i - 1] : NULL, str_from(names[i])};
    const Declared *with_params = &declared[COUNT(names) - 1];
    const Declared *variables = node_get(spec, "paramKind") ? with_params : with_params->outer;
    for (size_t i = 0; i < COUNT(places); i++) {
        const Node *list = node_get(spec, places[i].list);
        NODE_EACH_ITEM (item, list)
            check_expression(lint, node_get(item, places[i].key), variables, places[i].wanted);
    }
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is_new_and_whole(object))
        return;
    if (object_is(object, "apiextensions.k8s.io", "CustomResourceDefinition"))
        check_crd(lint, object);
    else if (object_is(object, "admissionregistration.k8s.io", "ValidatingAdmissionPolicy"))
        check_policy(lint, node_get(object->root, "spec"));
}

const Check check_invalid_expression = {
    .id = "invalid-expression",
    .severity = SEVERITY_ERROR,
    .summary = "the CEL of a CRD or an admission policy does not compile",
    .why = "The API server refuses a CRD or a ValidatingAdmissionPolicy with an expression that "
           "does not parse, names a variable, field or function that does not exist, or has the "
           "wrong types. An unknown function is a warning unless the target version is known, "
           "since a later Kubernetes may have it.",
    .bad = "properties:\n  size: {type: integer}\nx-kubernetes-validations:\n- rule: self.sise > 0",
    .good =
        "properties:\n  size: {type: integer}\nx-kubernetes-validations:\n- rule: self.size > 0",
    .help = "correct the expression",
    .on_given_object = visit,
};
