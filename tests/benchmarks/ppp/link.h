/* What the PPP automaton asks of the rest of its link. */
#ifndef LINK_H
#define LINK_H

#include <stdint.h>

enum {
    MAX_RESTARTS = 10
};

typedef enum {
    CONFIGURE_REQUEST = 1,
    CONFIGURE_ACK = 2,
    CONFIGURE_NAK = 3,
    TERMINATE_REQUEST = 5,
    TERMINATE_ACK = 6,
    CODE_REJECT = 7,
    ECHO_REPLY = 10
} PacketCode;

typedef enum {
    LAYER_UP,
    LAYER_DOWN,
    LAYER_STARTED,
    LAYER_FINISHED
} LayerChange;

void link_send(PacketCode code, uint8_t restarts);
void link_layer(LayerChange change);

#endif
