/* The sections of a pack whose fields have a file of their own. Private to the pack reader. */
#ifndef PREFLIGHT_CLUSTER_PACKS_SECTIONS_H
#define PREFLIGHT_CLUSTER_PACKS_SECTIONS_H

#include "cluster/packs/pack.h"
#include "syntax/yaml/record.h"

/* component_format.c */
extern const RecordType component_type;
/* operator_format.c */
extern const RecordType operator_type;
/* symptom_format.c */
extern const RecordType symptom_type, recovery_type;
/* node_format.c */
extern const RecordType node_match_type, virtualization_type, place_type, distribution_type;
bool pack_paths_are_absolute(const StrVec *paths);

#endif
