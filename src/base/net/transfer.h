/* One exchange with one server, for http.c: no redirects and no retries. */
#ifndef PREFLIGHT_BASE_NET_TRANSFER_H
#define PREFLIGHT_BASE_NET_TRANSFER_H

#include "base/net/http.h"

typedef struct Transfer Transfer;

/* Borrows `options`. Closed with `a`. */
Transfer *transfer_new(Arena *a, const HttpOptions *options);
/* Ends the last exchange, sends the request and waits for the headers. With `foreign`, the host
 * is not the one that the options' client certificate and server name are meant for. */
bool transfer_start(Transfer *t, Arena *a, const HttpRequest *request, bool foreign,
                    HttpResponse *response);
/* Why the body could not be read. */
HttpFailure transfer_failure(const Transfer *t);

#endif
