/* An HTTP client over libcurl, which is loaded on first use. A client belongs to one thread at a
 * time, keeps its connections open, and has one response open at a time. */
#ifndef PREFLIGHT_BASE_NET_HTTP_H
#define PREFLIGHT_BASE_NET_HTTP_H

#include "base/archive/stream.h"

enum {
    HTTP_CONNECT_SECONDS = 10,
    HTTP_STALL_SECONDS = 30,
    HTTP_SLOWEST_BYTES_PER_SECOND = 500, /* less than this counts towards a stall */
    HTTP_ATTEMPTS = 4,
    HTTP_RETRY_WAIT_LIMIT_SECONDS = 20, /* a longer Retry-After is not waited for */
    HTTP_REDIRECT_LIMIT = 10,
    HTTP_HEADER_LIMIT = 64 << 10,
};

/* A zeroed one is usable. The strings must outlive the client. */
typedef struct {
    Str ca_file, ca_data; /* PEM; trusted instead of the system's authorities */
    bool ca_adds;         /* ... or as well as them */
    bool skip_verify;
    Str client_certificate, client_key; /* PEM data; never offered to a host redirected to */
    Str server_name;                    /* to send and verify instead of the URL's host */
    Str proxy;                          /* empty: the environment decides, see proxy.h */
    int connect_seconds, stall_seconds, attempts; /* 0: the defaults above */
    int total_seconds;                            /* for one attempt with its body; 0: no limit */
} HttpOptions;

/* One with an empty value is not sent. */
typedef struct {
    const char *name;
    Str value;
} HttpHeader;

typedef VEC(HttpHeader) HttpHeaders;

typedef struct {
    Str url;
    Str accept;
    Str authorization;   /* the header's value; dropped when a redirect leaves the origin */
    HttpHeaders headers; /* dropped with it */
    Str content_type;    /* if set, `body` is POSTed; else the request is a GET */
    Str body;
    bool compressed; /* let the server compress the body; we undo it */
} HttpRequest;

typedef enum {
    HTTP_FAILED_SETUP, /* no libcurl, or a URL, CA or key that cannot be used */
    HTTP_FAILED_RESOLVE,
    HTTP_FAILED_CONNECT,
    HTTP_FAILED_TIMEOUT,
    HTTP_FAILED_CERTIFICATE, /* the server's was not trusted */
    HTTP_FAILED_TLS,
    HTTP_FAILED_TRANSFER,
    HTTP_FAILED_REDIRECT,
    HTTP_FAILED_SIZE,
} HttpFailure;

typedef struct {
    int status;
    Str headers;
    Str url;              /* that answered; it may hold a secret */
    bool redirected_away; /* another origin answered */
    Stream stream;        /* http_open: valid until the client's next request */
    Str body;             /* http_fetch: followed by a NUL */
    HttpFailure failure;  /* on false */
    Str why;              /* on false, in lower case; never holds a credential or a query */
} HttpResponse;

typedef struct HttpClient HttpClient;

/* Closed with `a`. Never NULL: without libcurl, each request fails. */
HttpClient *http_client_new(Arena *a, const HttpOptions *options);

/* True once a server has answered, whatever the status. Follows redirects (never from HTTPS to
 * HTTP), and tries again after 429, 500, 502, 503, 504 and dropped connections. */
bool http_open(HttpClient *client, Arena *a, const HttpRequest *request, HttpResponse *response);
/* The same, with the whole body, of at most `limit` bytes. */
bool http_fetch(HttpClient *client, Arena *a, const HttpRequest *request, size_t limit,
                HttpResponse *response);

/* Iterates over the values of one header; start with `rest = response->headers`. */
bool http_next_header(Str *rest, const char *name, Str *value);
/* The first value; empty when absent. */
Str http_header(const HttpResponse *response, const char *name);

/* "https://host:port", in lower case and with the default port filled in; empty for a URL that is
 * not HTTP or HTTPS. */
Str http_origin(Arena *a, Str url);
/* A link or a Location header as an absolute URL; empty if it is malformed. */
Str http_resolve(Arena *a, Str url, Str location);

/* Values for HttpRequest.authorization. */
Str http_bearer(Arena *a, Str token);
Str http_basic(Arena *a, Str user, Str password);

#endif
