/* Each test_STEM.c defines add_tests, and main.c runs them, each in a process of its own. */
#ifndef SUITE_H
#define SUITE_H

#include <check.h>

void add_tests(TCase *tests);

#endif
