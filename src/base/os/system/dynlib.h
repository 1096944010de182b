/* Libraries that most runs never need are loaded on first use: linking them costs every start
 * several milliseconds.
 *
 *     #define CURL_FUNCTIONS(X) X(curl_easy_init) X(curl_easy_perform)
 *     DYNLIB_DEFINE(Curl, curl_load, LIBRARY_CURL, CURL_FUNCTIONS)
 *
 * defines the table type `Curl` and `static const Curl *curl_load(void)`, which is thread-safe
 * and gives NULL when the library or one of its functions is missing. */
#ifndef PREFLIGHT_BASE_OS_SYSTEM_DYNLIB_H
#define PREFLIGHT_BASE_OS_SYSTEM_DYNLIB_H

#include <pthread.h>
#include <stdbool.h>

#include "base/os/system/system.h"

/* Fills `table`, a struct of function pointers, from the NULL-terminated `names`. */
bool dynlib_load(SystemLibrary library, const char *const *names, void *table);

#define DYNLIB_MEMBER(name) __typeof__(name) *name;
#define DYNLIB_NAME(name) #name,

/* For a table that several files share: the type goes in a header, the loader in one file. */
#define DYNLIB_TYPE(Type, FUNCTIONS) \
    typedef struct {                 \
        FUNCTIONS(DYNLIB_MEMBER)     \
    } Type;

#define DYNLIB_LOADER(linkage, Type, loader, library, FUNCTIONS)          \
    static Type loader##_table;                                           \
    static bool loader##_ok;                                              \
    static void loader##_once(void)                                       \
    {                                                                     \
        static const char *const names[] = {FUNCTIONS(DYNLIB_NAME) NULL}; \
        loader##_ok = dynlib_load(library, names, &loader##_table);       \
    }                                                                     \
    linkage const Type *loader(void)                                      \
    {                                                                     \
        static pthread_once_t once = PTHREAD_ONCE_INIT;                   \
        pthread_once(&once, loader##_once);                               \
        return loader##_ok ? &loader##_table : NULL;                      \
    }

#define DYNLIB_DEFINE(Type, loader, library, FUNCTIONS) \
    DYNLIB_TYPE(Type, FUNCTIONS)                        \
    DYNLIB_LOADER(static, Type, loader, library, FUNCTIONS)

#endif
