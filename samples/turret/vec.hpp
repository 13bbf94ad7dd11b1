// Stands for an engine's own types. The spec includes it, though no C compiler could.
#pragma once

#include <cmath>

struct Vec {
    float x;
    float y;

    float length() const
    {
        return std::hypot(x, y);
    }
};
