/* The `format` keyword, which drafts 4 to 7 enforce. A pattern may be wider than its standard,
 * never narrower: a value that Helm takes must pass. */
#include "helm/schema/rule.h"

#define DATE "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])"
#define TIME "([01]\\d|2[0-3]):[0-5]\\d:([0-5]\\d|60)(\\.\\d+)?([zZ]|[+-]([01]\\d|2[0-3]):[0-5]\\d)"
#define OCTET "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define LABEL "[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?"
#define HOSTNAME LABEL "(\\." LABEL ")*\\.?"
#define POINTER "(/([^~/]|~[01])*)*"
#define URI "^[a-zA-Z][a-zA-Z0-9+.-]*:"

const char *json_format_pattern(Str format)
{
    static const struct {
        const char *name, *pattern;
    } formats[] = {
        {"date", "^" DATE "$"},
        {"time", "^" TIME "$"},
        {"date-time", "^" DATE "[tT]" TIME "$"},
        {"duration", "^P(\\d+W|(\\d+[YMD])+(T(\\d+[HMS])+)?|T(\\d+[HMS])+)$"},
        {"email", "^.+@(\\[.+\\]|" HOSTNAME ")$"},
        {"hostname", "^" HOSTNAME "$"},
        {"ipv4", "^" OCTET "(\\." OCTET "){3}$"},
        {"ipv6", "^[0-9a-fA-F]{0,4}(:[0-9a-fA-F]{0,4}){2,8}(\\.\\d+){0,3}$"},
        {"uri", URI},
        {"iri", URI},
        {"uri-reference", "^[^\\\\]*$"},
        {"iri-reference", "^[^\\\\]*$"},
        {"uuid", "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"},
        {"json-pointer", "^" POINTER "$"},
        {"relative-json-pointer", "^(0|[1-9]\\d*)(#|" POINTER ")$"},
        {"semver", "^(0|[1-9]\\d*)(\\.(0|[1-9]\\d*)){2}(-[0-9a-zA-Z.-]+)?(\\+[0-9a-zA-Z.-]+)?$"},
    };
    for (size_t i = 0; i < COUNT(formats); i++)
        if (str_is(format, formats[i].name))
            return formats[i].pattern;
    return NULL;
}
