/* The player of the headless mode. It keeps its distance, and knows nothing of the machines. */
#ifndef AUTOPILOT_H
#define AUTOPILOT_H

#include "world.h"

Vec autopilot_steer(const World *world);

#endif
