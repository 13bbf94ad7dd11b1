/* Built with STATEC_TRACE, against a runtime that was built without it. */
#include "boss_fight.h"
#include "suite.h"

static StatecTrace moves[3];
static StatecTraceLog history;
static BossFight fight;

static void setup(void)
{
    boss_fight_init(&fight);
    boss_fight_start(&fight);
    statec_trace_log_init(&history, moves, 3);
    statec_set_trace_handler(statec_trace_record, &history);
}

START_TEST(a_machine_reports_its_move)
{
    boss_fight_update(&fight, 3.0f);
    ck_assert_uint_eq(history.count, 1);
    const StatecTrace *move = statec_trace_log_at(&history, 0);
    ck_assert_ptr_eq(move->machine, &fight);
    ck_assert_str_eq(move->from, "Intro");
    ck_assert_str_eq(move->to, "Fight");
    ck_assert_str_eq(move->why, "after 3s");
}
END_TEST

START_TEST(the_log_holds_the_latest_moves_oldest_first)
{
    static const char *const reasons[] = {"a", "b", "c", "d", "e", "f", "g"};
    ck_assert_ptr_null(statec_trace_log_at(&history, 0));
    for (size_t made = 1; made <= 7; made++) {
        STATEC_TRACE_MOVE(&fight, "A", "B", reasons[made - 1]);
        const size_t held = made < 3 ? made : 3;
        ck_assert_uint_eq(history.count, held);
        for (size_t i = 0; i < held; i++) {
            ck_assert_str_eq(statec_trace_log_at(&history, i)->why, reasons[made - held + i]);
        }
        ck_assert_ptr_null(statec_trace_log_at(&history, held));
    }
}
END_TEST

START_TEST(a_log_with_no_room_holds_nothing)
{
    statec_trace_log_init(&history, NULL, 0);
    boss_fight_update(&fight, 3.0f);
    ck_assert_ptr_null(statec_trace_log_at(&history, 0));
}
END_TEST

START_TEST(a_null_handler_ends_the_trace)
{
    statec_set_trace_handler(NULL, NULL);
    boss_fight_update(&fight, 3.0f);
    ck_assert_uint_eq(history.count, 0);
}
END_TEST

START_TEST(the_printer_writes_a_line_for_each_move)
{
    char text[100] = "";
    FILE *file = tmpfile();
    statec_set_trace_handler(statec_trace_print, file);
    fight.input.boss_hp = 0;
    boss_fight_update(&fight, 3.0f);
    boss_fight_update(&fight, 0.0f);
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    ck_assert_uint_gt(fread(text, 1, sizeof text - 1, file), 0);
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_str_eq(text, "Intro -> Fight (after 3s)\nFight -> Won (when boss_hp <= 0)\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, a_machine_reports_its_move);
    tcase_add_test(tests, the_log_holds_the_latest_moves_oldest_first);
    tcase_add_test(tests, a_log_with_no_room_holds_nothing);
    tcase_add_test(tests, a_null_handler_ends_the_trace);
    tcase_add_test(tests, the_printer_writes_a_line_for_each_move);
}
