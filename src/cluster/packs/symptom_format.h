/* The fields of a pack's symptoms and recoveries. */
#ifndef PREFLIGHT_CLUSTER_PACKS_SYMPTOM_FORMAT_H
#define PREFLIGHT_CLUSTER_PACKS_SYMPTOM_FORMAT_H

#include "syntax/yaml/record.h"

extern const RecordType symptom_type, recovery_type;

#endif
