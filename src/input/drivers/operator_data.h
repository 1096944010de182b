/* The data of an operator's template, which only its uses tell us about. */
#ifndef PREFLIGHT_INPUT_DRIVERS_OPERATOR_DATA_H
#define PREFLIGHT_INPUT_DRIVERS_OPERATOR_DATA_H

#include "search/branches/values/subject.h"

/* Sets the subject's values: everything that is read without a test is there, with the type of
 * what it is compared with. Everything else is absent. */
void operator_make_data(Arena *a, Subject *subject);

/* eq, gt and the others for such data, whose numbers are all floats. */
FunctionTable operator_comparisons(void);

#endif
