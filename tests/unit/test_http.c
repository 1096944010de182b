/* What the registry tests cannot reach of the HTTP client: time-outs, URLs and headers. */
#include <netinet/in.h>
#include <pthread.h>
#include <unistd.h>

#include "base/core/encoding.h"
#include "base/net/transfer.h"
#include "tests/unit/unit.h"

/* A socket on loopback that takes connections and never answers. */
static int silent_server(Str *url)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int server = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(server, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(server, 4), 0);
    assert_int_equal(getsockname(server, (struct sockaddr *)&address, &size), 0);
    *url = str_format(&arena, "http://127.0.0.1:%d/", ntohs(address.sin_port));
    return server;
}

static void a_silent_server_times_out(void **state)
{
    (void)state;
    HttpRequest request = {0};
    HttpResponse response;
    int server = silent_server(&request.url);
    HttpClient *client = http_client_new(&arena, &(HttpOptions){.stall_seconds = 1});
    assert_false(http_open(client, &arena, &request, &response));
    assert_int_equal(response.failure, HTTP_FAILED_TIMEOUT);

    request.authorization = S("Bearer a\r\nOther: b");
    assert_false(http_open(client, &arena, &request, &response));
    assert_int_equal(response.failure, HTTP_FAILED_SETUP);
    close(server);
}

static void *drip(void *server)
{
    static const char head[] = "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n";
    int client = accept(*(int *)server, NULL, NULL);
    send(client, head, sizeof head - 1, MSG_NOSIGNAL);
    for (int i = 0; i < 100 && send(client, " ", 1, MSG_NOSIGNAL) == 1; i++)
        usleep(100000);
    close(client);
    return NULL;
}

static void a_server_that_drips_times_out(void **state)
{
    (void)state;
    Arena own = {0};
    HttpRequest request = {0};
    HttpResponse response;
    pthread_t thread;
    int server = silent_server(&request.url);
    assert_int_equal(pthread_create(&thread, NULL, drip, &server), 0);
    HttpClient *client = http_client_new(&own, &(HttpOptions){.stall_seconds = 1, .attempts = 1});
    assert_false(http_fetch(client, &own, &request, 1000, &response));
    assert_int_equal(response.failure, HTTP_FAILED_TIMEOUT);
    arena_release(&own);
    pthread_join(thread, NULL);
    close(server);
}

static void origins_are_compared_whole(void **state)
{
    (void)state;
    assert_str(http_origin(&arena, S("HTTPS://Example.test/a?b")), "https://example.test:443");
    assert_str(http_origin(&arena, S("http://a.test@b.test:81/")), "http://b.test:81");
    assert_str(http_origin(&arena, S("ftp://example.test/")), "");
    assert_str(http_resolve(&arena, S("https://a.test/b/c"), S("../d")), "https://a.test/d");
}

static void headers_and_escapes(void **state)
{
    (void)state;
    HttpResponse response = {.headers = S("HTTP/2 429\r\nretry-after:  3\r\n\r\n")};
    assert_str(http_header(&response, "Retry-After"), "3");
    assert_str(percent_encode(&arena, S("a:b/c d~"), ""), "a%3Ab%2Fc%20d~");
    assert_str(http_basic(&arena, S("a"), S("b")), "Basic YTpi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_silent_server_times_out),
        cmocka_unit_test(a_server_that_drips_times_out),
        cmocka_unit_test(origins_are_compared_whole),
        cmocka_unit_test(headers_and_escapes),
    };
    return RUN_TESTS(tests);
}
