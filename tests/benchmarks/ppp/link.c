/* Folds each request into the checksum, so that their order counts. */
#include "ppp/link.h"

#include "counters.h"

void link_send(PacketCode code, uint8_t restarts)
{
    counters.transitions = counters.transitions * 31U + (unsigned)code * 256U + restarts;
}

void link_layer(LayerChange change)
{
    counters.transitions = counters.transitions * 31U + (unsigned)change + 1U;
}
