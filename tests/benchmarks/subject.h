/* Gives the drivers one set of names for the implementation that SUBJECT_HEADER declares. */
#ifndef SUBJECT_H
#define SUBJECT_H

#ifndef SUBJECT_HEADER
#define SUBJECT_HEADER "by_hand.h"
#define EVENT_TYPES 1
#endif
#include SUBJECT_HEADER

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#if defined(GENERATED_TYPE)
typedef GENERATED_TYPE Subject;
typedef JOIN(GENERATED_TYPE, Event) SubjectEvent;
#define SUBJECT_START(self)                                                                        \
    (JOIN(GENERATED_PREFIX, _init)(self), JOIN(GENERATED_PREFIX, _start)(self))
#define SUBJECT_DISPATCH JOIN(GENERATED_PREFIX, _dispatch)
#define SUBJECT_SIZE sizeof(Subject)
#elif defined(OPAQUE)
/* Room for a C++ object. */
typedef struct {
    void *room[32];
} Subject;
typedef Event SubjectEvent;
extern const size_t machine_size;
#define SUBJECT_START(self) machine_start((Machine *)(self))
#define SUBJECT_DISPATCH(self, event) machine_dispatch((Machine *)(self), event)
#define SUBJECT_SIZE machine_size
#else
typedef Machine Subject;
typedef Event SubjectEvent;
#define SUBJECT_START machine_start
#define SUBJECT_DISPATCH machine_dispatch
#define SUBJECT_SIZE sizeof(Subject)
#endif

#endif
