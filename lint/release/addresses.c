/* Reads outwards from each colon. */
#include "lint/release/addresses.h"

/* Below it, `postgres:15` is an image rather than an address. */
enum { LOWEST_LIKELY_PORT = 80, HIGHEST_PORT = 65535 };

static bool is_in_host(char c)
{
    return char_is_alnum(c) || c == '-' || c == '.';
}

/* `http://db`, `--db=db` and `user@db`, but not `registry/db` or `${PREFIX}db`. */
static bool may_precede(Str before)
{
    return !before.len || str_ends(before, S("//")) ||
           str_has_char(S("=@,; \n\t\"'"), before.ptr[before.len - 1]);
}

/* Not the password in `db:1234@host`, nor the tag in `db:2024.1`. */
static bool may_follow(Str after)
{
    return !after.len || str_has_char(S("/,;? \n\t\"'"), after.ptr[0]);
}

/* `db`, `db.shop`, `db.shop.svc` or `db.shop.svc.cluster.local`. */
static bool read_host(Str host, Address *out)
{
    Str rest;
    str_cut(host, '.', &out->service, &rest);
    str_cut(rest, '.', &out->namespace, &rest);
    return out->service.len && (!rest.len || str_is(rest, "svc") || str_starts(rest, S("svc.")));
}

static bool read_at(Str text, size_t colon, Address *out)
{
    Str after = str_drop(text, colon + 1);
    uint64_t port;
    out->port = str_slice(after, 0, str_leading_digits(after));
    if (!str_to_u64(out->port, &port) || port < LOWEST_LIKELY_PORT || port > HIGHEST_PORT)
        return false;
    size_t start = colon;
    while (start > 0 && is_in_host(text.ptr[start - 1]))
        start--;
    return may_precede(str_slice(text, 0, start)) && may_follow(str_drop(after, out->port.len)) &&
           read_host(str_slice(text, start, colon), out);
}

static void add_text(Arena *a, const Node *node, Addresses *out)
{
    Str text = node_text(node);
    for (size_t i = 0; i < text.len; i++) {
        Address address = {.text = node, .at = node->span};
        if (text.ptr[i] == ':' && read_at(text, i, &address))
            VEC_PUSH(a, out, address);
    }
}

Addresses addresses_of(Arena *a, const Pod *pod)
{
    Addresses addresses = {0};
    VEC_EACH (container, &pod->containers) {
        const Node *command = node_get(container->node, "command"),
                   *args = node_get(container->node, "args");
        const Node *variables = node_get(container->node, "env");
        NODE_EACH_ITEM (word, command)
            add_text(a, word, &addresses);
        NODE_EACH_ITEM (word, args)
            add_text(a, word, &addresses);
        NODE_EACH_ITEM (variable, variables)
            add_text(a, node_get(variable, "value"), &addresses);
    }
    return addresses;
}

bool address_trace(Arena *a, const Address *address, Origin *host, Origin *port)
{
    Str whole = {address->service.ptr,
                 address->port.ptr + address->port.len - address->service.ptr};
    size_t offset = str_find(span_text(address->at), whole);
    if (offset == STR_NONE)
        return false;
    uint32_t start = address->at.start + offset, end = start + whole.len;
    return span_trace(span_of(address->at.source, start, start + 1), a, host) &&
           span_trace(span_of(address->at.source, end - 1, end), a, port);
}
