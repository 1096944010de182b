/* Versions, quantities, names, selectors and the schema view. */
#include "kube/apis.h"
#include "kube/quantity.h"
#include "kube/selector.h"
#include "syntax/yaml/load.h"
#include "tests/unit/unit.h"

static const Node *load(const char *text)
{
    YamlError error;
    return yaml_load(&arena, source_new(&arena, S("f.yaml"), str_from(text)), &error);
}

static void versions_give_their_minor(void **state)
{
    (void)state;
    int minor = 0;
    assert_true(kube_version_minor(S("v1.31.3-eks-1a2b+x"), &minor) && minor == 31);
    assert_true(kube_version_minor(S("1.29+"), &minor) && minor == 29);
    assert_true(kube_version_minor(S("1.9999"), &minor) && minor < KUBE_NEVER);
    assert_false(kube_version_minor(S("2.1"), &minor));
    assert_false(kube_version_minor(S("1."), &minor));
    assert_false(kube_version_minor(S("1.3x"), &minor));
}

static void quantities_are_exact(void **state)
{
    (void)state;
    static const struct {
        const char *yaml;
        int64_t milli;
    } cases[] = {
        {"500m", 500},
        {"1.5", 1500},
        {"'.5'", 500},
        {"0.1", 100},
        {"1Ki", 1024000},
        {"1.5Ki", 1536000},
        {"'1e3'", 1000000},
        {"'1E-3'", 1},
        {"1n", 1},
        {"-2k", -2000000},
        {"0x10", 16000},
        {"' 1 '", 1000},
        {"1E", INT64_MAX},
        {"'1e-999999'", 1},
        {"'9e999999999999'", INT64_MAX},
        {"99999999999999999999999Ei", INT64_MAX},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Quantity q;
        assert_true(node_quantity(load(cases[i].yaml), &q));
        assert_int_equal(quantity_milli(q), cases[i].milli);
    }
    const char *const malformed[] = {"''",    "1K", "1ki",  "1GB", "1 Gi",
                                     "1.2.3", "1e", "true", "[]",  ".inf"};
    for (size_t i = 0; i < COUNT(malformed); i++)
        assert_false(node_quantity(load(malformed[i]), &(Quantity){0}));
}

static void formats_have_their_edges(void **state)
{
    (void)state;
    static const struct {
        Format format;
        const char *good, *bad;
    } cases[] = {
        {FORMAT_DNS_LABEL, "1-a", "a.b"},
        {FORMAT_RFC1035_LABEL, "a-1", "1-a"},
        {FORMAT_DNS_SUBDOMAIN, "a.b-c", "a.-b"},
        {FORMAT_DNS_PREFIX, "a-", "-"},
        {FORMAT_QUALIFIED_DOMAIN, "a.b.c", "a.b"},
        {FORMAT_HOST, "*.a", "a.*"},
        {FORMAT_PATH_SEGMENT, "A:b c", "a/b"},
        {FORMAT_CONFIG_KEY, ".env", "..data"},
        {FORMAT_ENV_NAME, "1 a:b", "a=b"},
        {FORMAT_LABEL_KEY, "a.b/C_d", "A.b/c"},
        {FORMAT_ANNOTATION_KEY, "A.b/c", "/c"},
        {FORMAT_LABEL_VALUE, "", "a_"},
        {FORMAT_PORT_NAME, "h2-c", "a--b"},
        {FORMAT_RELATIVE_PATH, "a/..b", "a/../b"},
        {FORMAT_IP, "2001:db8::1", "192.0.2.256"},
        {FORMAT_CIDR, "2001:db8::/64", "192.0.2.0/33"},
        {FORMAT_BASE64, "YQ\n==", "YQ"},
        {FORMAT_DATE_TIME, "2024-01-31T12:00:00.5+01:00", "2024-01-31"},
        {FORMAT_COUNT_OR_PERCENT, "5%", "5"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(format_fault(cases[i].format, str_from(cases[i].good)));
        assert_non_null(format_fault(cases[i].format, str_from(cases[i].bad)));
    }
}

static void selectors_match_labels(void **state)
{
    (void)state;
    const Node *labels = load("{app: a, empty: null}");
    assert_true(selector_matches(load("{}"), labels));
    assert_true(selector_matches(load("matchLabels: {empty: ''}"), labels));
    assert_false(selector_matches(load("matchLabels: {other: ''}"), labels));
    assert_true(
        selector_expression_matches(load("{key: x, operator: NotIn, values: ['']}"), labels));
    assert_false(selector_expression_matches(load("{key: app, operator: DoesNotExist}"), labels));
    assert_false(selector_expression_matches(load("{key: app, operator: Like}"), labels));
}

static void apis_are_dated(void **state)
{
    (void)state;
    KubeApi api;
    assert_true(kube_api_find(S("batch/v1beta1"), S("CronJob"), &api));
    assert_true(kube_api_is_served(&api, 24) && !kube_api_is_served(&api, 25));
    assert_true(kube_api_find_kind(S("Ingress"), 30, &api));
    assert_true(str_is(api.api_version, "networking.k8s.io/v1") && str_is(api.plural, "ingresses"));
    assert_false(kube_api_find_kind(S("Widget"), 30, &api));
    assert_true(kube_group_is_builtin(S("")) && !kube_group_is_builtin(S("metrics.k8s.io")));

    StrVec served = {0};
    kube_api_versions(&arena, 27, &served);
    assert_true(strvec_has(&served, S("apps/v1")) && strvec_has(&served, S("v1/Pod")));
    assert_false(strvec_has(&served, S("autoscaling/v2beta2")));
}

static void every_field_of_the_tables_is_found_by_name(void **state)
{
    (void)state;
    for (size_t i = 0; i < kube_api_count(); i++) {
        KubeApi api = kube_api_at(i), found;
        assert_true(kube_api_find(api.api_version, api.kind, &found));
        Schema spec = schema_child(api.schema, S("spec"));
        for (size_t n = 0; n < schema_field_count(spec); n++)
            assert_true(schema_field(spec, schema_field_at(spec, n).name, &(SchemaField){0}));
    }
}

static void tables_and_json_look_alike(void **state)
{
    (void)state;
    KubeApi service;
    assert_true(kube_api_find(S("v1"), S("Service"), &service));
    const Node *definitions = load("Port: {type: object, required: [port], properties: {\n"
                                   "  port: {type: integer, minimum: 1, maximum: 65535},\n"
                                   "  protocol: {type: string, enum: [SCTP, TCP, UDP]}}}");
    const Node *spec =
        load("properties: {ports: {type: array, items: {$ref: '#/components/schemas/Port'}}}");
    Schema both[] = {schema_child(service.schema, S("spec")), schema_from_json(spec, definitions)};
    for (size_t i = 0; i < COUNT(both); i++) {
        SchemaField port;
        int64_t least, most;
        assert_true(schema_field(schema_at(both[i], S("ports[]")), S("port"), &port));
        schema_bounds(port.schema, &least, &most);
        assert_true((port.flags & FIELD_REQUIRED) && least == 1 && most == 65535);
        assert_true(str_is(schema_choice_at(schema_at(both[i], S("ports[0].protocol")), 1), "TCP"));
        assert_int_equal(schema_type(schema_at(both[i], S("no.such[].field"))), SCHEMA_ANY);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_give_their_minor),
        cmocka_unit_test(quantities_are_exact),
        cmocka_unit_test(formats_have_their_edges),
        cmocka_unit_test(selectors_match_labels),
        cmocka_unit_test(apis_are_dated),
        cmocka_unit_test(every_field_of_the_tables_is_found_by_name),
        cmocka_unit_test(tables_and_json_look_alike),
    };
    return RUN_TESTS(tests);
}
