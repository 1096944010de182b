/* Loads a library's functions by name. It stays loaded until the program ends. */
#include "base/os/system/dynlib.h"

#include <dlfcn.h>
#include <string.h>

bool dynlib_load(SystemLibrary library, const char *const *names, void *table)
{
    void *handle = system_library_open(library);
    for (size_t i = 0; handle && names[i]; i++) {
        void *function = dlsym(handle, names[i]);
        if (!function)
            return false;
        memcpy((char *)table + i * sizeof function, &function, sizeof function);
    }
    return handle != NULL;
}
