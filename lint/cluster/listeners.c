/* Reads `--health-port=9809` and `--http-endpoint=localhost:8080`. */
#include "lint/cluster/listeners.h"

/* False for port 0, which turns a server off, and for what is not known, such as `$(PORT)`. */
static bool read_address(Str text, Listener *out)
{
    size_t colon = str_find_last_char(text, ':');
    Str host = colon == STR_NONE ? S("") : str_slice(text, 0, colon);
    uint64_t port;
    if (!str_to_u64(colon == STR_NONE ? text : str_drop(text, colon + 1), &port))
        return false;
    out->port = (unsigned)port;
    if (str_is(host, "localhost"))
        out->address = S("127.0.0.1");
    else if (!STR_IN(host, "0.0.0.0", "[::]"))
        out->address = host;
    return port >= 1 && port <= UINT16_MAX;
}

static bool find_listener(const Part *part, const ListenPort *port, Listener *out)
{
    *out = (Listener){part, .flag = port->flags.len ? port->flags.items[0] : S("")};
    VEC_EACH (flag, &port->flags) {
        Str value = program_flag(part->program, *flag);
        if (value.len) {
            out->flag = *flag;
            return read_address(value, out);
        }
    }
    return read_address(port->port, out);
}

Listeners workload_listeners(Arena *a, const Workload *workload)
{
    Listeners listeners = {0};
    /* What completes it may add the flag, and the default would be taken for the port. */
    if (workload->object->partial)
        return listeners;
    VEC_EACH (part, &workload->parts) {
        VEC_EACH (port, &part->component->ports) {
            Listener listener;
            if (program_meets(part->program, &port->condition) &&
                find_listener(part, port, &listener))
                VEC_PUSH(a, &listeners, listener);
        }
    }
    return listeners;
}
