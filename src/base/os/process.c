/* Runs a program with pipes and a deadline. */
#include "base/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/core/buf.h"
#include "base/core/guard.h"
#include "base/os/file.h"
#include "base/os/system/system.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60, OUTPUT_LIMIT = 64 << 20, STREAMS = 3 };
enum { PATIENCE_MILLISECONDS = 250 }; /* for more output, once the child has ended */

typedef struct {
    pid_t pid;
    int ours[STREAMS], theirs[STREAMS]; /* by the child's descriptor number; -1 when closed */
    int64_t deadline;
} Child;

Str process_env(const char *name)
{
    return str_from(getenv(name));
}

bool process_has_terminal(void)
{
    return isatty(STDIN_FILENO);
}

int64_t process_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

void process_sleep(int64_t milliseconds)
{
    struct timespec wait = {milliseconds / 1000, milliseconds % 1000 * 1000000};
    nanosleep(&wait, NULL);
}

static void close_end(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void abandon(void *argument)
{
    Child *child = argument;
    for (int i = 0; i < STREAMS; i++) {
        close_end(&child->ours[i]);
        close_end(&child->theirs[i]);
    }
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
}

static char **to_array(Arena *a, const StrVec *items, size_t spare)
{
    char **array = NEW_ARRAY(a, char *, items->len + spare + 1);
    for (size_t i = 0; i < items->len; i++)
        array[i] = (char *)str_cstr(a, items->items[i]);
    return array;
}

static bool overridden(const StrVec *settings, Str variable)
{
    Str name = str_slice(variable, 0, str_find_char(variable, '=') + 1);
    VEC_EACH (setting, settings)
        if (name.len && str_starts(*setting, name))
            return true;
    return false;
}

static char **build_environment(Arena *a, const StrVec *settings)
{
    char **ours = system_environment();
    size_t inherited = 0, count = settings->len;
    while (ours[inherited])
        inherited++;
    char **array = to_array(a, settings, inherited);
    for (size_t i = 0; i < inherited; i++)
        if (!overridden(settings, str_from(ours[i])))
            array[count++] = ours[i];
    return array;
}

/* Its stdin is a socket, because only a send can be told not to raise SIGPIPE. */
static int connect_stream(Child *child, int number)
{
    int ends[2];
    bool is_input = number == STDIN_FILENO;
    if (is_input ? system_socket_pair(ends) : system_pipe(ends))
        return errno;
    /* A child that does not read must not keep us from reading what it writes. */
    if (is_input)
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
    child->ours[number] = ends[0];
    child->theirs[number] = ends[1];
    return 0;
}

/* Returns 0 or an errno value. */
static int start(Arena *a, const Command *command, Child *child)
{
    char **argv = to_array(a, &command->argv, 0);
    char **environment = build_environment(a, &command->environment);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none, pipe_signal;
    sigemptyset(&none);
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &pipe_signal);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    system_keep_descriptors_private(&actions, &attributes);

    int error = argv[0] ? 0 : ENOENT;
    const bool is_shared[STREAMS] = {command->shares_stdin, false, command->shares_stderr};
    for (int i = 0; i < STREAMS && !error; i++)
        if (!is_shared[i] && !(error = connect_stream(child, i)))
            error = posix_spawn_file_actions_adddup2(&actions, child->theirs[i], i);
    if (!error)
        error = posix_spawnp(&child->pid, argv[0], &actions, &attributes, argv, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    for (int i = 0; i < STREAMS; i++)
        close_end(&child->theirs[i]);
    return error;
}

static void feed(int *fd, Str *input)
{
    ssize_t count = send(*fd, input->ptr, input->len, MSG_NOSIGNAL);
    *input = str_drop(*input, (size_t)MAX(count, 0));
    if (input->len == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        close_end(fd);
}

static void drain(int *fd, Buf *into)
{
    buf_reserve(into, 4096);
    ssize_t count = read(*fd, into->ptr + into->len, into->cap - into->len);
    into->len += (size_t)MAX(count, 0);
    if (count == 0 || (count < 0 && errno != EINTR))
        close_end(fd);
}

/* True once the child has ended, false when its time or the output limit has run out. A process
 * that it leaves behind, such as a browser, may hold its pipes open, so silence counts as their
 * end. */
static bool converse(Child *child, Str input, Buf received[STREAMS], int *status)
{
    for (;;) {
        int64_t left = child->deadline - process_milliseconds();
        if (left <= 0 || received[1].len + received[2].len > OUTPUT_LIMIT)
            return false;
        bool reading = child->ours[1] >= 0 || child->ours[2] >= 0;
        if (child->pid && waitpid(child->pid, status, WNOHANG) == child->pid)
            child->pid = 0;
        if (!child->pid && !reading)
            return true;
        struct pollfd ready[STREAMS] = {
            {child->ours[0], POLLOUT}, {child->ours[1], POLLIN}, {child->ours[2], POLLIN}};
        bool is_silent = poll(ready, STREAMS, reading ? PATIENCE_MILLISECONDS : 1) == 0;
        if (!child->pid && is_silent)
            return true;
        if (ready[0].revents)
            feed(&child->ours[0], &input);
        for (int i = 1; i < STREAMS; i++)
            if (ready[i].revents)
                drain(&child->ours[i], &received[i]);
    }
}

bool process_run(Arena *a, const Command *command, CommandResult *result, Str *why)
{
    int seconds = command->timeout_seconds ? command->timeout_seconds : DEFAULT_TIMEOUT_SECONDS;
    Child child = {0, {-1, -1, -1}, {-1, -1, -1}, process_milliseconds() + seconds * 1000LL};
    Buf received[STREAMS] = {{a}, {a}, {a}};
    GuardCleanup cleanup;
    int status = 0;

    guard_push(&cleanup, abandon, &child);
    int error = start(a, command, &child);
    bool ended = !error && converse(&child, command->input, received, &status);
    guard_pop(&cleanup);

    if (ended)
        *result = (CommandResult){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                                  buf_str(&received[1]), buf_str(&received[2])};
    else if (error)
        *why = error == ENOENT ? S("it is not installed, or not in PATH") : file_error_text(error);
    else if (process_milliseconds() >= child.deadline)
        *why = str_format(a, "it did not finish in %d s", seconds);
    else
        *why = str_format(a, "it printed more than %d MiB", OUTPUT_LIMIT >> 20);
    return ended;
}
