/* For hosts that only note which of their functions a machine called, and in what order. */
#ifndef CALL_LOG_H
#define CALL_LOG_H

#include <check.h>
#include <stdio.h>
#include <string.h>

static char call_log[1024];

static inline void log_call(const char *name)
{
    const size_t used = strlen(call_log);
    const size_t room = sizeof call_log - used;
    const int length = snprintf(call_log + used, room, "%s%s", used > 0 ? " " : "", name);
    ck_assert_uint_lt((size_t)length, room);
}

static inline void forget_calls(void)
{
    call_log[0] = '\0';
}

/* All the calls since the last check, with spaces between them. */
#define assert_calls(expected)                                                                     \
    do {                                                                                           \
        ck_assert_str_eq(call_log, expected);                                                      \
        forget_calls();                                                                            \
    } while (0)

/* These define PREFIX_host_NAME, with no parameter of its own or with the frame's length. */
#define LOGGED_CALL(Machine, prefix, name)                                                         \
    void prefix##_host_##name(Machine *self) /* NOLINT(bugprone-macro-parentheses) */              \
    {                                                                                              \
        (void)self;                                                                                \
        log_call(#name);                                                                           \
    }

#define LOGGED_FRAME_CALL(Machine, prefix, name)                                                   \
    void prefix##_host_##name(Machine *self, uint32_t ms) /* NOLINT(bugprone-macro-parentheses) */ \
    {                                                                                              \
        (void)self;                                                                                \
        (void)ms;                                                                                  \
        log_call(#name);                                                                           \
    }

#endif
