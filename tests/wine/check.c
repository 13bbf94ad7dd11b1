/* Runs each test of a suite by starting itself with the test's number, and prints how many. */
#include "suite.h"

#include <process.h>

void check_add(TCase *tests, TestFunction test, int signal, int first, int end)
{
    for (int index = first; index < end; index++) {
        if (tests->count++ == tests->wanted) {
            tests->test = test;
            tests->signal = signal;
            tests->index = index;
        }
    }
}

static void pass(int signal)
{
    (void)signal;
    _Exit(EXIT_SUCCESS);
}

int main(int argc, char **argv)
{
    TCase tests = {.wanted = argc > 1 ? (int)strtol(argv[1], NULL, 10) : -1};
    add_tests(&tests);
    if (tests.test) {
        if (tests.signal) {
            (void)signal(tests.signal, pass);
        }
        if (tests.setup) {
            tests.setup();
        }
        tests.test(tests.index);
        return tests.signal ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    for (int i = 0; i < tests.count; i++) {
        char number[16];
        (void)snprintf(number, sizeof number, "%d", i);
        if (_spawnl(_P_WAIT, argv[0], "suite", number, NULL) != 0) {
            (void)printf("test %d failed\n", i);
            return EXIT_FAILURE;
        }
    }
    (void)printf("%d passed\n", tests.count);
    return EXIT_SUCCESS;
}
