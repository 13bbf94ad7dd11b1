// The player in Boost.MSM.
#include "msm.hpp"

namespace
{

struct Play {
};
struct OpenClose {
};
struct DiscFound {
};
struct Stop {
};
struct Pause {
};
struct Resume {
};

struct Empty : Leaf<0> {
};
struct Open : Leaf<1> {
};
struct Stopped : Leaf<2> {
};
struct Playing : Leaf<3> {
};
struct Paused : Leaf<4> {
};

struct Player : Lean<Player> {
    using initial_state = Empty;
    using transition_table = boost::mpl::vector<
        Row<Empty, OpenClose, Open, Count>, Row<Empty, DiscFound, Stopped, Count>,
        Row<Open, OpenClose, Empty, Count>, Row<Stopped, Play, Playing, Count>,
        Row<Stopped, OpenClose, Open, Count>, Row<Stopped, Stop, Stopped, Count>,
        Row<Playing, Stop, Stopped, Count>, Row<Playing, Pause, Paused, Count>,
        Row<Playing, OpenClose, Open, Count>, Row<Paused, Resume, Playing, Count>,
        Row<Paused, Stop, Stopped, Count>, Row<Paused, OpenClose, Open, Count>>;
};

using Top = boost::msm::back::state_machine<Player>;

} // namespace

DEFINE_MACHINE(Top)

bool machine_dispatch(Machine *self, const Event *event)
{
    Top &top = *reinterpret_cast<Top *>(self);
    switch (event->type) {
    case 0: return handled(top.process_event(Play()));
    case 1: return handled(top.process_event(OpenClose()));
    case 2: return handled(top.process_event(DiscFound()));
    case 3: return handled(top.process_event(Stop()));
    case 4: return handled(top.process_event(Pause()));
    case 5: return handled(top.process_event(Resume()));
    default: return false;
    }
}
