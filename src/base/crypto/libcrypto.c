/* Loads libcrypto. */
#include "base/crypto/libcrypto.h"

#include "base/core/guard.h"

DYNLIB_LOADER(static, Libcrypto, load, LIBRARY_CRYPTO, LIBCRYPTO_FUNCTIONS)

const Libcrypto *libcrypto(void)
{
    const Libcrypto *lib = load();

    if (!lib)
        guard_fail("keys, certificates and ciphers need %s, which is not installed",
                   system_library_name(LIBRARY_CRYPTO));
    return lib;
}
