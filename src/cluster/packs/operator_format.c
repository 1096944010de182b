/* The fields of a pack's `operators`, and what must hold between them. */
#include "cluster/packs/sections.h"

#include "base/os/path.h"

static const RecordField test_fields[] = {
    RECORD_FIELD(SettingTest, "path", path, RECORD_TEXT, .required = true),
    RECORD_FIELD(SettingTest, "is", values, RECORD_TEXTS),
    {0},
};
static const RecordType test_type = {"a test of a setting", sizeof(SettingTest), test_fields};

#define SETTING_FIELDS(Type)                                \
    RECORD_FIELD(Type, "from", setting.from, RECORD_TEXTS), \
        RECORD_FIELD(Type, "env", setting.env, RECORD_TEXT)
#define CONDITION_FIELDS(Type)                                                    \
    RECORD_FIELD(Type, "when", condition.when, RECORD_SEVERAL, .of = &test_type), \
        RECORD_FIELD(Type, "unless", condition.unless, RECORD_SEVERAL, .of = &test_type)
#define NODE_FIELDS(Type)                                                              \
    RECORD_FIELD(Type, "onNodes", nodes.only, RECORD_SEVERAL, .of = &node_match_type), \
        RECORD_FIELD(Type, "exceptNodes", nodes.except, RECORD_SEVERAL, .of = &node_match_type)

static const char *verify_path(const void *record)
{
    const OperandPath *path = record;
    return path_is_absolute(path->fallback) ? NULL : "takes an absolute path as `default`";
}

static const RecordField path_fields[] = {
    SETTING_FIELDS(OperandPath),
    CONDITION_FIELDS(OperandPath),
    NODE_FIELDS(OperandPath),
    RECORD_FIELD(OperandPath, "default", fallback, RECORD_TEXT, .required = true),
    RECORD_FIELD(OperandPath, "below", below, RECORD_TEXT),
    RECORD_FIELD(OperandPath, "type", type, RECORD_TEXT),
    RECORD_FIELD(OperandPath, "degrades", degrades, RECORD_FLAG),
    RECORD_FIELD(OperandPath, "advice", advice, RECORD_TEXT),
    {0},
};
static const RecordType path_type = {"an operand's host path", sizeof(OperandPath), path_fields,
                                     verify_path};

static const char *verify_tolerations(const void *record)
{
    const OperandTolerations *tolerations = record;
    if (!tolerations->setting.from.len)
        return "needs `from`";
    bool is_listed = !tolerations->own || node_is_list(node_get(tolerations->own, "tolerations"));
    return is_listed ? NULL : "takes `{tolerations: [...]}` as `own`";
}

static const RecordField tolerations_fields[] = {
    SETTING_FIELDS(OperandTolerations),
    RECORD_FIELD(OperandTolerations, "merges", merges, RECORD_FLAG),
    RECORD_FIELD(OperandTolerations, "own", own, RECORD_MAP),
    RECORD_FIELD(OperandTolerations, "replaces", replaces, RECORD_FLAG),
    {0},
};
static const RecordType tolerations_type = {"`tolerations`", sizeof(OperandTolerations),
                                            tolerations_fields, verify_tolerations};

static const RecordField setting_fields[] = {
    RECORD_FIELD(OperatorSetting, "from", from, RECORD_TEXTS, .required = true),
    RECORD_FIELD(OperatorSetting, "env", env, RECORD_TEXT),
    {0},
};
static const RecordType setting_type = {"a setting", sizeof(OperatorSetting), setting_fields};

static const RecordField spread_fields[] = {
    RECORD_FIELD(OperandSpread, "from", setting.from, RECORD_TEXTS, .required = true),
    RECORD_FIELD(OperandSpread, "default", fallback, RECORD_TEXT),
    CONDITION_FIELDS(OperandSpread),
    {0},
};
static const RecordType spread_type = {"`onePerNode`", sizeof(OperandSpread), spread_fields};

static const RecordField source_fields[] = {
    RECORD_FIELD(OperandSource, "group", group, RECORD_TEXT),
    RECORD_FIELD(OperandSource, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(OperandSource, "name", name, RECORD_TEXT),
    {0},
};
static const RecordType source_type = {"`madeFrom`", sizeof(OperandSource), source_fields};

static const char *verify_operand(const void *record)
{
    const KnownOperand *operand = record;
    return STR_IN(operand->kind, "DaemonSet", "Deployment", "StatefulSet", "Job")
               ? NULL
               : "is a DaemonSet, a Deployment, a StatefulSet or a Job";
}

static const RecordField operand_fields[] = {
    RECORD_FIELD(KnownOperand, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(KnownOperand, "name", name, RECORD_TEXT, .required = true),
    RECORD_FIELD(KnownOperand, "madeFrom", source, RECORD_ONE, .of = &source_type,
                 .required = true),
    CONDITION_FIELDS(KnownOperand),
    NODE_FIELDS(KnownOperand),
    RECORD_FIELD(KnownOperand, "hardware", hardware, RECORD_TEXT),
    RECORD_FIELD(KnownOperand, "tolerations", tolerations, RECORD_ONE, .of = &tolerations_type,
                 .required = true),
    RECORD_FIELD(KnownOperand, "nodeAffinity", node_affinity, RECORD_ONE, .of = &setting_type),
    RECORD_FIELD(KnownOperand, "nodeSelector", node_selector, RECORD_ONE, .of = &setting_type),
    RECORD_FIELD(KnownOperand, "nodeNames", node_names, RECORD_ONE, .of = &setting_type),
    RECORD_FIELD(KnownOperand, "onePerNode", spread, RECORD_ONE, .of = &spread_type),
    RECORD_FIELD(KnownOperand, "hostPaths", host_paths, RECORD_SEVERAL, .of = &path_type),
    RECORD_FIELD(KnownOperand, "unconfirmed", unconfirmed, RECORD_FLAG),
    {0},
};
static const RecordType operand_type = {"an operand", sizeof(KnownOperand), operand_fields,
                                        verify_operand};

static const char *verify_operator(const void *record)
{
    return ((const KnownOperator *)record)->operands.len ? NULL : "needs at least one operand";
}

static const RecordField operator_fields[] = {
    RECORD_FIELD(KnownOperator, "title", title, RECORD_TEXT, .required = true),
    RECORD_FIELD(KnownOperator, "image", images, RECORD_TEXTS, .required = true),
    RECORD_FIELD(KnownOperator, "operands", operands, RECORD_SEVERAL, .of = &operand_type),
    {0},
};
const RecordType operator_type = {"an operator", sizeof(KnownOperator), operator_fields,
                                  verify_operator};
