/* The fields of a Go time layout, for formatting and parsing. */
#ifndef PREFLIGHT_SYNTAX_TIME_LAYOUT_H
#define PREFLIGHT_SYNTAX_TIME_LAYOUT_H

#include "base/core/str.h"

typedef enum {
    LAYOUT_LITERAL, /* one byte */
    LAYOUT_YEAR,
    LAYOUT_SHORT_YEAR,
    LAYOUT_MONTH,
    LAYOUT_DAY,
    LAYOUT_YEAR_DAY,
    LAYOUT_HOUR,
    LAYOUT_HOUR12,
    LAYOUT_MINUTE,
    LAYOUT_SECOND,
    LAYOUT_MONTH_NAME,
    LAYOUT_WEEKDAY_NAME,
    LAYOUT_FRACTION, /* .000 keeps trailing zeros, .999 drops them */
    LAYOUT_HALF_DAY,
    LAYOUT_ZONE_NAME,
    LAYOUT_ZONE_OFFSET, /* -07:00; with a Z in front, UTC is written Z */
} LayoutKind;

/* A number is as wide as its `text`, which pads it with spaces if it starts with an underscore. */
typedef struct {
    LayoutKind kind;
    Str text;
} LayoutField;

/* Takes the next field off `*rest`; false once that is empty. */
bool layout_next(Str *rest, LayoutField *field);

#endif
