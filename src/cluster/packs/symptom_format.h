/* The fields of a pack's symptom. */
#ifndef PREFLIGHT_CLUSTER_PACKS_SYMPTOM_FORMAT_H
#define PREFLIGHT_CLUSTER_PACKS_SYMPTOM_FORMAT_H

#include "syntax/yaml/record.h"

extern const RecordType symptom_type;

#endif
