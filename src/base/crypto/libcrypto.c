/* Loads libcrypto. */
#include "base/crypto/libcrypto.h"

#include "base/core/guard.h"

DYNLIB_LOADER(static, Libcrypto, load, "libcrypto.so.3", LIBCRYPTO_FUNCTIONS)

const Libcrypto *libcrypto(void)
{
    const Libcrypto *lib = load();

    if (!lib)
        guard_fail("keys, certificates and ciphers need libcrypto.so.3, which is not installed");
    return lib;
}
