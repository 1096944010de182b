/* The fields of a pack's `operators`. Private to the pack reader. */
#ifndef PREFLIGHT_CLUSTER_PACKS_OPERATOR_FORMAT_H
#define PREFLIGHT_CLUSTER_PACKS_OPERATOR_FORMAT_H

#include "syntax/yaml/record.h"

extern const RecordType operator_type;
/* Other sections match nodes too, so format.c has this one. */
extern const RecordType node_match_type;

#endif
