/* Kubernetes' CEL library for named formats: `format.dns1123Label().validate(self)` is none, or
 * what is wrong. The complaints are in our words. */
#include "kube/cel/library.h"
#include "kube/names.h"
#include "syntax/url/url.h"

static bool is_uri(CelRun *run, Str text)
{
    return !url_split(run->arena, text, URL_REQUEST, (Str[URL_PARTS]){0});
}

static bool is_uuid(CelRun *run, Str text)
{
    static const size_t groups[] = {8, 4, 4, 4, 12};
    (void)run;
    for (size_t i = 0; i < COUNT(groups); i++) {
        if (i > 0)
            str_take_prefix(&text, S("-"));
        for (size_t n = 0; n < groups[i]; n++, text = str_drop(text, 1))
            if (!text.len || char_hex_value(text.ptr[0]) < 0)
                return false;
    }
    return !text.len;
}

static bool is_base64(CelRun *run, Str text)
{
    (void)run;
    return text.len && str_is_alnum_or(text, "+/=") && format_holds(FORMAT_BASE64, text);
}

static bool is_date(CelRun *run, Str text)
{
    (void)run;
    return datetime_parse(S("2006-01-02"), text, &zone_utc, &(Time){0}, NULL);
}

static bool is_date_time(CelRun *run, Str text)
{
    Str clock = str_slice(text, strlen("2006-01-02T"), strlen("2006-01-02T15:04:05"));
    return format_holds(FORMAT_DATE_TIME, text) && is_date(run, str_slice(text, 0, 10)) &&
           datetime_parse(S("15:04:05"), clock, &zone_utc, &(Time){0}, NULL);
}

static const struct {
    const char *name;
    Format format;
    bool is_prefix; /* of a generated name, so it may end in `-` */
    bool (*holds)(CelRun *run, Str text);
} formats[] = {
    {"dns1123Label", FORMAT_DNS_LABEL},
    {"dns1123Subdomain", FORMAT_DNS_SUBDOMAIN},
    {"dns1035Label", FORMAT_RFC1035_LABEL},
    {"dns1123LabelPrefix", FORMAT_DNS_LABEL, true},
    {"dns1123SubdomainPrefix", FORMAT_DNS_SUBDOMAIN, true},
    {"dns1035LabelPrefix", FORMAT_RFC1035_LABEL, true},
    {"qualifiedName", FORMAT_LABEL_KEY},
    {"labelValue", FORMAT_LABEL_VALUE},
    {"uri", .holds = is_uri},
    {"uuid", .holds = is_uuid},
    {"byte", .holds = is_base64},
    {"date", .holds = is_date},
    {"datetime", .holds = is_date_time},
};

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static const CelOpaqueType format_type = {"kubernetes.NamedFormat", 'F', compare};

/* The variant is the row in `formats`. */
static CelValue fixed(const CelCall *call)
{
    return cel_opaque(call->arena, &format_type, &call->variant, sizeof(int));
}

static CelValue named(const CelCall *call)
{
    for (int i = 0; i < (int)COUNT(formats); i++)
        if (str_is(call->args[0].text, formats[i].name))
            return cel_some(call->arena, cel_opaque(call->arena, &format_type, &i, sizeof i));
    return cel_none();
}

static CelValue validate(const CelCall *call)
{
    int row = *(const int *)call->args[0].opaque.data;
    Str text = call->args[1].text;
    /* The server puts one letter in the place of the last two characters. */
    if (formats[row].is_prefix && text.len > 1 && str_ends(text, S("-")))
        text = str_concat(call->arena, str_slice(text, 0, text.len - 2), S("a"));
    const char *fault = format_fault(formats[row].format, text);
    if (formats[row].holds && !formats[row].holds(call->run, text))
        fault = "is not in that format";
    if (!fault)
        return cel_none();
    StrVec complaints = {0};
    VEC_PUSH(call->arena, &complaints, str_from(fault));
    return cel_some(call->arena, cel_list_of_strings(call->arena, &complaints));
}

const CelFunction cel_formats[] = {
    {"format.dns1123Label", "", fixed, 0},
    {"format.dns1123Subdomain", "", fixed, 1},
    {"format.dns1035Label", "", fixed, 2},
    {"format.dns1123LabelPrefix", "", fixed, 3},
    {"format.dns1123SubdomainPrefix", "", fixed, 4},
    {"format.dns1035LabelPrefix", "", fixed, 5},
    {"format.qualifiedName", "", fixed, 6},
    {"format.labelValue", "", fixed, 7},
    {"format.uri", "", fixed, 8},
    {"format.uuid", "", fixed, 9},
    {"format.byte", "", fixed, 10},
    {"format.date", "", fixed, 11},
    {"format.datetime", "", fixed, 12},
    {"format.named", "s", named},
    {"validate", "F.s", validate},
    {0},
};
