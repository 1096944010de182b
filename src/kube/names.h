/* The forms that Kubernetes demands of names, labels and other short texts. */
#ifndef PREFLIGHT_KUBE_NAMES_H
#define PREFLIGHT_KUBE_NAMES_H

#include "base/core/str.h"

typedef enum {
    FORMAT_NONE,
    FORMAT_DNS_LABEL,
    FORMAT_RFC1035_LABEL, /* a DNS label that starts with a letter */
    FORMAT_DNS_SUBDOMAIN,
    FORMAT_DNS_PREFIX,       /* a subdomain that may end in `-` */
    FORMAT_QUALIFIED_DOMAIN, /* three labels or more */
    FORMAT_HOST,             /* a subdomain that may start with `*.` */
    FORMAT_PATH_SEGMENT,     /* the name of an RBAC object */
    FORMAT_CONFIG_KEY,
    FORMAT_ENV_NAME,
    FORMAT_LABEL_KEY,
    FORMAT_ANNOTATION_KEY,
    FORMAT_LABEL_VALUE,
    FORMAT_PORT_NAME,
    FORMAT_HEADER_NAME,
    FORMAT_ABSOLUTE_PATH,
    FORMAT_RELATIVE_PATH,
    FORMAT_NO_BACKSTEPS, /* a path without `..` */
    FORMAT_IP,
    FORMAT_CIDR,
    FORMAT_BASE64,
    FORMAT_DATE_TIME,
    /* These are of 32-bit numbers, and of the text that an int-or-string may hold instead. */
    FORMAT_INT32,
    FORMAT_FILE_MODE,
    FORMAT_PORT,
    FORMAT_OPTIONAL_PORT, /* 0 stands for none */
    FORMAT_COUNT_OR_PERCENT,
} Format;

/* NULL when `text` has the format; else what is wrong, to follow "it": "is longer than 63
 * characters". */
const char *format_fault(Format format, Str text);

static inline bool format_holds(Format format, Str text)
{
    return !format_fault(format, text);
}

/* What the API server demands of metadata.name. Custom kinds have subdomains. */
Format format_of_object_name(Str group, Str kind);

#endif
