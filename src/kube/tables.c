/* Compiles in the tables that tools/kube_tables.py generates. */
#include "kube/tables.h"

#pragma GCC diagnostic ignored "-Woverlength-strings"
#include "kube/tables.inc"
