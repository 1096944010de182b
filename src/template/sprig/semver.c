/* semverCompare, and the version objects that `semver` makes. */
#include "syntax/semver/semver.h"

#include "template/sprig/family.h"

/* Helm 4 refuses more than these. */
enum { MAX_VERSION_BYTES = 256, MAX_CONSTRAINT_BYTES = 512, MAX_CONSTRAINT_GROUPS = 32 };

/* `semver` gives a pointer; the methods that make a new version give a struct. */
static const GoType version_pointer, version_struct;

static const Semver *version_of(Value value)
{
    static const Semver zero;

    return value.as.object && value.as.object->data ? value.as.object->data : &zero;
}

static Value version_value(Arena *a, const GoType *type, Semver version)
{
    GoObject *object = NEW(a, GoObject);

    object->data = arena_copy(a, &version, sizeof version);
    return value_object(type, object);
}

static bool parse_version(Call *call, Str text, Semver *out)
{
    const char *error;

    if (call->helm_version >= 4 && text.len > MAX_VERSION_BYTES)
        call_fail(call, "version string is too long (max %d bytes)", MAX_VERSION_BYTES);
    else if (!semver_parse(text, out, &error))
        call_fail(call, "%s", error);
    return !call->failed;
}

static bool parse_constraint(Call *call, Str text, SemverConstraint *out)
{
    Str error;

    if (call->helm_version >= 4 && text.len > MAX_CONSTRAINT_BYTES)
        call_fail(call, "constraint string is too long (max %d bytes)", MAX_CONSTRAINT_BYTES);
    else if (!semver_constraint_parse(call->arena, text, out, &error))
        call_fail(call, "%.*s", STR_ARG(error));
    else if (call->helm_version >= 4 && out->items[out->len - 1].group >= MAX_CONSTRAINT_GROUPS)
        call_fail(call, "too many constraint groups (max %d)", MAX_CONSTRAINT_GROUPS);
    return !call->failed;
}

static Value semver(Call *call)
{
    Semver version;

    if (!parse_version(call, arg_scanned(call, 0), &version))
        return value_nil();
    return version_value(call->arena, &version_pointer, version);
}

static Value satisfies(Call *call)
{
    SemverConstraint constraint;
    Semver version;

    return value_bool(parse_constraint(call, arg_scanned(call, 0), &constraint) &&
                      parse_version(call, arg_scanned(call, 1), &version) &&
                      semver_satisfies(&version, &constraint));
}

static Str version_string(Arena *a, Value self)
{
    return semver_format(a, version_of(self));
}

static Value version_marshal(Arena *a, Value self)
{
    return value_string(version_string(a, self));
}

static Value as_string(Call *call)
{
    return version_marshal(call->arena, call->receiver);
}

static Value major_number(Call *call)
{
    return value_uint(&go_uint64, version_of(call->receiver)->major);
}

static Value minor_number(Call *call)
{
    return value_uint(&go_uint64, version_of(call->receiver)->minor);
}

static Value patch_number(Call *call)
{
    return value_uint(&go_uint64, version_of(call->receiver)->patch);
}

static Value prerelease(Call *call)
{
    return value_string(version_of(call->receiver)->prerelease);
}

static Value metadata(Call *call)
{
    return value_string(version_of(call->receiver)->metadata);
}

static Value original(Call *call)
{
    return value_string(version_of(call->receiver)->original);
}

static int order(const Call *call)
{
    return semver_compare(version_of(call->receiver), version_of(call->args[0]));
}

static Value compare(Call *call)
{
    return value_int(order(call));
}

static Value equal(Call *call)
{
    return value_bool(order(call) == 0);
}

static Value less(Call *call)
{
    return value_bool(order(call) < 0);
}

static Value less_or_equal(Call *call)
{
    return value_bool(order(call) <= 0);
}

static Value greater(Call *call)
{
    return value_bool(order(call) > 0);
}

static Value greater_or_equal(Call *call)
{
    return value_bool(order(call) >= 0);
}

/* The new version keeps the receiver's "v". */
static Value derive(Call *call, Semver next)
{
    Str prefix = str_starts(version_of(call->receiver)->original, S("v")) ? S("v") : S("");
    Semver checked;

    next.original = str_concat(call->arena, prefix, semver_format(call->arena, &next));
    if (!parse_version(call, next.original, &checked))
        return value_nil();
    if (!str_eq(checked.prerelease, next.prerelease))
        return call_fail(call, "invalid prerelease string");
    return version_value(call->arena, &version_struct, next);
}

static Value next_major(Call *call)
{
    return derive(call, (Semver){.major = version_of(call->receiver)->major + 1});
}

static Value next_minor(Call *call)
{
    const Semver *v = version_of(call->receiver);

    return derive(call, (Semver){.major = v->major, .minor = v->minor + 1});
}

/* What follows a prerelease is its release. */
static Value next_patch(Call *call)
{
    const Semver *v = version_of(call->receiver);

    return derive(call, (Semver){.major = v->major,
                                 .minor = v->minor,
                                 .patch = v->patch + (v->prerelease.len == 0)});
}

static Value set_prerelease(Call *call)
{
    Semver next = *version_of(call->receiver);

    next.prerelease = arg_str(call, 0);
    return derive(call, next);
}

static Value set_metadata(Call *call)
{
    Semver next = *version_of(call->receiver);

    next.metadata = arg_str(call, 0);
    return derive(call, next);
}

/* Those that a struct has too come first. */
enum { STRUCT_METHODS = 11 };

static const Function methods[] = {
    FUNCTION("IncMajor", next_major, NULL),
    FUNCTION("IncMinor", next_minor, NULL),
    FUNCTION("IncPatch", next_patch, NULL),
    FUNCTION("Major", major_number, NULL),
    FUNCTION("Metadata", metadata, NULL),
    FUNCTION("Minor", minor_number, NULL),
    FUNCTION("Patch", patch_number, NULL),
    FUNCTION("Prerelease", prerelease, NULL),
    FUNCTION("SetMetadata", set_metadata, &go_string),
    FUNCTION("SetPrerelease", set_prerelease, &go_string),
    FUNCTION("String", as_string, NULL),
    FUNCTION("Compare", compare, &version_pointer),
    FUNCTION("Equal", equal, &version_pointer),
    FUNCTION("GreaterThan", greater, &version_pointer),
    FUNCTION("GreaterThanEqual", greater_or_equal, &version_pointer),
    FUNCTION("LessThan", less, &version_pointer),
    FUNCTION("LessThanEqual", less_or_equal, &version_pointer),
    FUNCTION("Original", original, NULL),
};

static const GoType version_pointer = {"*semver.Version",
                                       "ptr",
                                       VALUE_OBJECT,
                                       .methods = methods,
                                       .method_count = COUNT(methods),
                                       .string = version_string,
                                       .marshal = version_marshal};
static const GoType version_struct = {"semver.Version",
                                      "struct",
                                      VALUE_OBJECT,
                                      .methods = methods,
                                      .method_count = STRUCT_METHODS,
                                      .string = version_string,
                                      .marshal = version_marshal};

static const Function functions[] = {
    FUNCTION("semver", semver, &go_string),
    FUNCTION("semverCompare", satisfies, &go_string, &go_string),
};

const FunctionTable funcs_semver = FUNCTION_TABLE(functions);
