#include "lint/engine.h"
