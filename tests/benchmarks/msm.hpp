// What the Boost.MSM machines share. They run with MSM's queue and exception handling turned off.
#ifndef MSM_HPP
#define MSM_HPP

#include <new>

#include <boost/msm/back/state_machine.hpp>
#include <boost/msm/front/functor_row.hpp>
#include <boost/msm/front/state_machine_def.hpp>

#include "counters.h"
#include "interface.h"

using boost::msm::front::none;
using boost::msm::front::Row;

template <int Number, class Base> struct Counted : Base {
    template <class E, class M> void on_entry(const E & /*event*/, M & /*machine*/)
    {
        counters.of[Number].entries++;
    }
    template <class E, class M> void on_exit(const E & /*event*/, M & /*machine*/)
    {
        counters.of[Number].exits++;
    }
};

template <int Number> using Leaf = Counted<Number, boost::msm::front::state<>>;

template <class Self> struct Lean : boost::msm::front::state_machine_def<Self> {
    using no_exception_thrown = int;
    using no_message_queue = int;
    template <class E, class M>
    void no_transition(const E & /*event*/, M & /*machine*/, int /*state*/)
    {
    }
};

struct Count {
    template <class... Any> void operator()(Any &&.../*unused*/) const
    {
        counters.transitions++;
    }
};

inline bool handled(boost::msm::back::HandledEnum result)
{
    return (result & boost::msm::back::HANDLED_TRUE) != 0;
}

#define DEFINE_MACHINE(Top)                                                                        \
    extern "C" const size_t machine_size = sizeof(Top);                                            \
    void machine_start(Machine *self)                                                              \
    {                                                                                              \
        (new (self)(Top))->start();                                                                \
    }

#endif
