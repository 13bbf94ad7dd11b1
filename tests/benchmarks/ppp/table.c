/* The automaton of RFC 1661 as a table: each cell is a set of actions and the next state. */
#include "by_hand.h"
#include "ppp/link.h"

enum {
    STATES = 10,
    EVENTS = 16,
    NEXT_STATE = 0xF,
    NO = 0xF /* an illegal event */
};

/* The actions, in the order in which they run. Twelve bits are left for thirteen of them, so the
   echo reply is a pair that no other cell has. */
enum {
    TLD = 0x10,
    IRC = 0x20,
    ZRC = 0x40,
    SCR = 0x80,
    STR = 0x100,
    SCA = 0x200,
    SCN = 0x400,
    STA = 0x800,
    SCJ = 0x1000,
    TLU = 0x2000,
    TLS = 0x4000,
    TLF = 0x8000,
    SER = TLS | TLF
};

static const uint16_t table[EVENTS][STATES] = {
    /* Up */
    {2, IRC | SCR | 6, NO, NO, NO, NO, NO, NO, NO, NO},
    /* Down */
    {NO, NO, 0, TLS | 1, 0, 1, 1, 1, 1, TLD | 1},
    /* Open */
    {TLS | 1, 1, IRC | SCR | 6, 3, 5, 5, 6, 7, 8, 9},
    /* Close */
    {0, TLF | 0, 2, 2, 4, 4, IRC | STR | 4, IRC | STR | 4, IRC | STR | 4, TLD | IRC | STR | 4},
    /* TO+ */
    {NO, NO, NO, NO, STR | 4, STR | 5, SCR | 6, SCR | 6, SCR | 8, NO},
    /* TO- */
    {NO, NO, NO, NO, TLF | 2, TLF | 3, TLF | 3, TLF | 3, TLF | 3, NO},
    /* RCR+ */
    {NO, NO, STA | 2, IRC | SCR | SCA | 8, 4, 5, SCA | 8, SCA | TLU | 9, SCA | 8,
     TLD | SCR | SCA | 8},
    /* RCR- */
    {NO, NO, STA | 2, IRC | SCR | SCN | 6, 4, 5, SCN | 6, SCN | 7, SCN | 6, TLD | SCR | SCN | 6},
    /* RCA */
    {NO, NO, STA | 2, STA | 3, 4, 5, IRC | 7, SCR | 6, IRC | TLU | 9, TLD | SCR | 6},
    /* RCN */
    {NO, NO, STA | 2, STA | 3, 4, 5, IRC | SCR | 6, SCR | 6, IRC | SCR | 8, TLD | SCR | 6},
    /* RTR */
    {NO, NO, STA | 2, STA | 3, STA | 4, STA | 5, STA | 6, STA | 6, STA | 6, TLD | ZRC | STA | 5},
    /* RTA */
    {NO, NO, 2, 3, TLF | 2, TLF | 3, 6, 6, 8, TLD | SCR | 6},
    /* RUC */
    {NO, NO, SCJ | 2, SCJ | 3, SCJ | 4, SCJ | 5, SCJ | 6, SCJ | 7, SCJ | 8, SCJ | 9},
    /* RXJ+ */
    {NO, NO, 2, 3, 4, 5, 6, 6, 8, 9},
    /* RXJ- */
    {NO, NO, TLF | 2, TLF | 3, TLF | 2, TLF | 3, TLF | 3, TLF | 3, TLF | 3, TLD | IRC | STR | 5},
    /* RXR */
    {NO, NO, 2, 3, 4, 5, 6, 7, 8, SER | 9},
};

static void send_packets(Machine *self, unsigned cell)
{
    if (cell & SCR) {
        link_send(CONFIGURE_REQUEST, self->restarts--);
    }
    if (cell & STR) {
        link_send(TERMINATE_REQUEST, self->restarts--);
    }
    if (cell & SCA) {
        link_send(CONFIGURE_ACK, self->restarts);
    }
    if (cell & SCN) {
        link_send(CONFIGURE_NAK, self->restarts);
    }
    if (cell & STA) {
        link_send(TERMINATE_ACK, self->restarts);
    }
    if (cell & SCJ) {
        link_send(CODE_REJECT, self->restarts);
    }
}

void machine_start(Machine *self)
{
    self->state = 0;
    self->restarts = 0;
}

bool machine_dispatch(Machine *self, const Event *event)
{
    const unsigned cell = (unsigned)event->type < EVENTS ? table[event->type][self->state] : NO;
    if (cell == NO) {
        return false;
    }
    if (cell & TLD) {
        link_layer(LAYER_DOWN);
    }
    if (cell & IRC) {
        self->restarts = MAX_RESTARTS;
    }
    if (cell & ZRC) {
        self->restarts = 0;
    }
    send_packets(self, cell);
    if (cell & TLU) {
        link_layer(LAYER_UP);
    }
    if ((cell & SER) == SER) {
        link_send(ECHO_REPLY, self->restarts);
    } else if (cell & SER) {
        link_layer(cell & TLS ? LAYER_STARTED : LAYER_FINISHED);
    }
    self->state = (uint8_t)(cell & NEXT_STATE);
    return true;
}
