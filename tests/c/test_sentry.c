#include "call_log.h"
#include "sentry.h"
#include "suite.h"

#define assert_state(name) ck_assert_str_eq(sentry_state_name(sentry_state(&sentry)), name)

struct SentryPost {
    bool player_in_sight;
    int scans;
    int locks;
    int shots;
};

static Sentry sentry;
static SentryPost tower;

bool sentry_host_scan(Sentry *self, SentryPost *post)
{
    (void)self;
    post->scans++;
    return post->player_in_sight;
}

void sentry_host_sweep(Sentry *self, SentryPost *post, uint32_t ms)
{
    (void)self, (void)post, (void)ms;
}

void sentry_host_turn_to_noise(Sentry *self, SentryPost *post, uint32_t ms)
{
    (void)self, (void)post, (void)ms;
}

void sentry_host_lock_on(Sentry *self, SentryPost *post)
{
    (void)self;
    post->locks++;
}

void sentry_host_fire(Sentry *self, SentryPost *post)
{
    (void)self;
    post->shots++;
}

static void log_move(const StatecTrace *move, void *context)
{
    (void)context;
    char line[100];
    (void)snprintf(line, sizeof line, "%s>%s (%s)", move->from, move->to, move->why);
    log_call(line);
}

static void setup(void)
{
    tower = (SentryPost){0};
    sentry_init(&sentry);
    sentry.data.post = &tower;
    sentry_start(&sentry);
    statec_set_trace_handler(log_move, NULL);
    forget_calls();
}

static void wait_frames(Sentry *which, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        sentry_update(which, 16);
    }
}

static void be_seen(void)
{
    tower.player_in_sight = true;
    wait_frames(&sentry, sentry.data.scan_period);
    tower.player_in_sight = false;
}

START_TEST(a_setter_makes_it_react_at_once)
{
    sentry_set_noise(&sentry, SENTRY_LOUD - 1);
    assert_state("Watch");
    sentry_set_noise(&sentry, SENTRY_LOUD);
    assert_state("Listen");
    sentry_set_noise(&sentry, SENTRY_QUIET + 1);
    assert_state("Listen");
    sentry_set_noise(&sentry, SENTRY_QUIET);
    assert_state("Watch");
}
END_TEST

START_TEST(a_plain_write_is_noticed_by_the_next_frame)
{
    sentry.input.noise = SENTRY_LOUD;
    assert_state("Watch");
    wait_frames(&sentry, 1);
    assert_state("Listen");
}
END_TEST

START_TEST(the_active_state_alone_hears_a_change)
{
    be_seen();
    sentry_set_noise(&sentry, SENTRY_LOUD);
    assert_state("Aim");
    sentry_update(&sentry, 600);
    sentry_set_noise(&sentry, SENTRY_LOUD); /* the same value is no change */
    wait_frames(&sentry, 1);
    assert_state("Watch");
    sentry_set_noise(&sentry, SENTRY_LOUD + 1);
    assert_state("Listen");
}
END_TEST

START_TEST(it_scans_on_every_tenth_frame)
{
    const bool listening = _i == 1;
    sentry_set_noise(&sentry, listening ? SENTRY_LOUD : 0);
    for (int frame = 1; frame <= 35; frame++) {
        sentry_update(&sentry, (uint32_t)frame * 100); /* however long the frames are */
        ck_assert_int_eq(tower.scans, frame / 10);
    }
    assert_state(listening ? "Listen" : "Watch");
}
END_TEST

START_TEST(each_sentry_has_its_own_period_and_its_own_post)
{
    SentryPost gate = {0};
    Sentry keen;
    sentry_init(&keen);
    keen.data.post = &gate;
    keen.data.scan_period = 3;
    sentry_start(&keen);

    wait_frames(&keen, 30);
    wait_frames(&sentry, 30);
    ck_assert_int_eq(gate.scans, 10);
    ck_assert_int_eq(tower.scans, 3);
}
END_TEST

START_TEST(it_fires_after_a_warning)
{
    be_seen();
    sentry_update(&sentry, 599);
    ck_assert(sentry.show.laser && !sentry.show.searchlight);
    ck_assert_int_eq(tower.shots, 0);
    sentry_update(&sentry, 1);
    ck_assert_int_eq(tower.shots, 1);
    assert_state("Watch");
}
END_TEST

START_TEST(with_an_empty_gun_aim_leaves_straight_from_its_entry)
{
    for (int shot = 0; shot < SENTRY_MAGAZINE; shot++) {
        be_seen();
        sentry_update(&sentry, 600);
    }
    be_seen();
    assert_state("Reload");
    ck_assert_int_eq(tower.locks, SENTRY_MAGAZINE + 1); /* so Aim was entered */
    ck_assert_int_eq(tower.shots, SENTRY_MAGAZINE);
    ck_assert(!sentry.show.laser);
    sentry_update(&sentry, 2500);
    ck_assert_int_eq(sentry.data.ammo, SENTRY_MAGAZINE);
}
END_TEST

START_TEST(the_trace_says_why_each_change_happened)
{
    sentry.data.ammo = 0;
    sentry_set_noise(&sentry, SENTRY_LOUD);
    assert_calls("Watch>Listen (changed noise)");
    be_seen();
    assert_calls("Listen>Aim (every scan_period frames) Aim>Reload (always ammo == 0)");
    sentry_update(&sentry, 2500);
    assert_calls("Reload>Watch (after 2500ms)");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, setup, NULL);
    tcase_add_test(tests, a_setter_makes_it_react_at_once);
    tcase_add_test(tests, a_plain_write_is_noticed_by_the_next_frame);
    tcase_add_test(tests, the_active_state_alone_hears_a_change);
    tcase_add_loop_test(tests, it_scans_on_every_tenth_frame, 0, 2);
    tcase_add_test(tests, each_sentry_has_its_own_period_and_its_own_post);
    tcase_add_test(tests, it_fires_after_a_warning);
    tcase_add_test(tests, with_an_empty_gun_aim_leaves_straight_from_its_entry);
    tcase_add_test(tests, the_trace_says_why_each_change_happened);
}
