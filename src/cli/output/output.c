/* Unbuffered writes, so that a failure is known before the exit status is chosen. */
#include "cli/output/output.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/process.h"
#include "cli/output/escape.h"

/* 0, or the errno that stopped it. */
static int write_all(int fd, Str text)
{
    while (text.len > 0) {
        ssize_t written = write(fd, text.ptr, text.len);
        if (written >= 0)
            text = str_drop(text, (size_t)written);
        else if (errno == EAGAIN) /* some CI runners hand us a non-blocking pipe */
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

bool output_print(Str text)
{
    int error = write_all(STDOUT_FILENO, text);
    if (error) {
        Str why = error == EPIPE ? S("the pipe was closed") : file_error_text(error);
        output_error("cannot write to standard output: %.*s", STR_ARG(why));
    }
    return !error;
}

void output_print_error(Str text)
{
    write_all(STDERR_FILENO, text);
}

void output_error(const char *format, ...)
{
    Arena scratch = {0};
    Str message = STR_FORMAT_REST(&scratch, format);

    Buf line = {.arena = &scratch};
    buf_add_cstr(&line, "preflight: ");
    escape_paragraph(&line, message, S("  "));
    buf_add_char(&line, '\n');
    output_print_error(escape_ci_commands(&scratch, buf_str(&line)));
    arena_release(&scratch);
}

void output_failures(const Report *report)
{
    VEC_EACH (failure, &report->failures)
        output_error("%.*s%s%.*s", STR_ARG(failure->what), failure->what.len ? ": " : "",
                     STR_ARG(failure->why));
}

static bool is_capable_terminal(int fd)
{
    return isatty(fd) && !str_is(process_env("TERM"), "dumb");
}

static bool has_color(int fd, ColorChoice choice)
{
    if (choice != COLOR_AUTO)
        return choice == COLOR_ALWAYS;
    return process_env("NO_COLOR").len == 0 && is_capable_terminal(fd);
}

bool output_stdout_has_color(ColorChoice choice)
{
    return has_color(STDOUT_FILENO, choice);
}

bool output_stderr_has_color(ColorChoice choice)
{
    return has_color(STDERR_FILENO, choice);
}

size_t output_stderr_columns(void)
{
    struct winsize size;
    if (!is_capable_terminal(STDERR_FILENO))
        return 0;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}
