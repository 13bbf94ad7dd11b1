/* The host's object for a sentry. The machine only hands the pointer back to the host. */
#ifndef SENTRY_POST_H
#define SENTRY_POST_H

typedef struct SentryPost SentryPost;

#endif
