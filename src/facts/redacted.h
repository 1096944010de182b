/* What a snapshot holds in place of a string that may be a credential. It equals anything. */
#ifndef PREFLIGHT_FACTS_REDACTED_H
#define PREFLIGHT_FACTS_REDACTED_H

#define FACTS_REDACTED "<redacted>"

#endif
