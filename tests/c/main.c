#include "suite.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 120); /* against hangs only: a busy machine must not fail a test */
    add_tests(tests);

    Suite *suite = suite_create(argc > 0 ? argv[0] : "suite");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
