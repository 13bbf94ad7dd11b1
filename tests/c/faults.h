/* Records faults instead of aborting. Pass record_faults to tcase_add_checked_fixture. */
#ifndef FAULTS_H
#define FAULTS_H

#include "statec.h"

static struct {
    int count;
    StatecFault last;
    const void *machine;
} faults;

static inline void record_fault(StatecFault fault, const void *machine)
{
    faults.count++;
    faults.last = fault;
    faults.machine = machine;
}

static inline void record_faults(void)
{
    faults.count = 0;
    statec_set_fault_handler(record_fault);
}

#endif
