/* The ring between two threads. This suite also runs under ThreadSanitizer. */
#include "statec.h"
#include "suite.h"

#include <pthread.h>
#include <sched.h>

enum {
    MESSAGES = 3000
};

typedef struct {
    uint32_t number;
    uint32_t inverse; /* a torn copy would not match */
} Message;

static void *produce(void *ring)
{
    for (uint32_t number = 0; number < MESSAGES; number++) {
        const Message message = {number, ~number};
        while (!statec_ring_push(ring, &message)) {
            sched_yield();
        }
    }
    return NULL;
}

START_TEST(every_message_arrives_whole_and_in_order)
{
    Message items[37];
    StatecRing ring;
    pthread_t producer;
    ck_assert(statec_ring_init(&ring, items, sizeof *items, sizeof items / sizeof *items));
    ck_assert_int_eq(pthread_create(&producer, NULL, produce, &ring), 0);

    Message message;
    int wrong = 0;
    for (uint32_t number = 0; number < MESSAGES; number++) {
        while (!statec_ring_pop(&ring, &message)) {
            sched_yield();
        }
        wrong += message.number != number || message.inverse != ~number;
    }
    ck_assert_int_eq(pthread_join(producer, NULL), 0);
    ck_assert_int_eq(wrong, 0);
    ck_assert(!statec_ring_pop(&ring, &message));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_message_arrives_whole_and_in_order);
}
