/* How a driver talks to process.py: requests on standard input, replies on standard output.

   The user's code shares standard output, so each line of a reply starts with a mark, which is the
   program's first argument. Each is flushed at once, so that a crash loses nothing that led to it.
 */
#ifndef STATEC_WIRE_H
#define STATEC_WIRE_H

#include "statec_harness.h"

enum {
    WIRE_BAD_REQUEST = 70 /* an exit status */
};

/* Returns the adapter that the program's second argument names. */
const HarnessAdapter *wire_open(int argc, char **argv);
/* Zeroed, and never NULL. */
void *wire_allocate(size_t count, size_t size);

/* A line of a reply is a word, a number, and any values. */
void wire_begin(const char *word, uint64_t number);
void wire_put_value(HarnessValue value);
void wire_end(void);
void wire_reply(const char *word, uint64_t number);
void wire_reply_value(const char *word, unsigned number, HarnessValue value);

/* All numbers in a request are in hexadecimal. */
uint64_t wire_read_bits(void);
unsigned wire_read_number(void);
double wire_read_real(void);
HarnessValue wire_read_value(void);
HarnessValue *wire_read_values(unsigned count);

#endif
