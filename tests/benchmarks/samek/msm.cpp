// The nested machine in Boost.MSM. A row cannot cross levels, so each move is a row of the machine
// that it stays inside.
#include "msm.hpp"

namespace
{

using boost::mpl::vector;
using boost::msm::back::state_machine;

template <int Number> struct On {
};
using A = On<0>;
using B = On<1>;
using C = On<2>;
using D = On<3>;
using E = On<4>;
using F = On<5>;
using G = On<6>;
using H = On<7>;
using I = On<8>;

// Here, since an inner machine's guards cannot reach the outer machine's members.
bool flag;

struct IsSet {
    template <class... Any> bool operator()(Any &&.../*unused*/) const
    {
        return flag;
    }
};

struct Flip {
    template <class... Any> void operator()(Any &&.../*unused*/) const
    {
        counters.transitions++;
        flag = !flag;
    }
};

struct S11 : Leaf<2> {
};
struct S211 : Leaf<5> {
};

struct S1Front : Counted<1, Lean<S1Front>> {
    using initial_state = S11;
    using transition_table = vector<Row<S11, B, S11, Count>>;
};
using S1 = state_machine<S1Front>;

struct S21Front : Counted<4, Lean<S21Front>> {
    using initial_state = S211;
    using transition_table = vector<Row<S211, B, S211, Count>>;
};
using S21 = state_machine<S21Front>;

struct S2Front : Counted<3, Lean<S2Front>> {
    using initial_state = S21;
    using transition_table = vector<Row<S21, A, S21, Count>, Row<S21, D, S21, Count>>;
};
using S2 = state_machine<S2Front>;

struct SFront : Counted<0, Lean<SFront>> {
    using initial_state = S1;
    using transition_table =
        vector<Row<S1, A, S1, Count>, Row<S1, C, S2, Count>, Row<S1, D, S1, Flip, IsSet>,
               Row<S1, E, S1, Count>, Row<S1, F, S2, Count>, Row<S1, G, S2, Count>,
               Row<S1, I, none, Count>, Row<S2, C, S1, Count>, Row<S2, E, S1, Count>,
               Row<S2, F, S1, Count>, Row<S2, G, S1, Count>, Row<S2, I, none, Flip>>;
};
using S = state_machine<SFront>;

struct TopFront : Lean<TopFront> {
    using initial_state = S;
    using transition_table = vector<Row<S, D, S, Flip>, Row<S, H, S, Count>>;
};
using Top = state_machine<TopFront>;

} // namespace

DEFINE_MACHINE(Top)

bool machine_dispatch(Machine *self, const Event *event)
{
    Top &top = *reinterpret_cast<Top *>(self);
    switch (event->type) {
    case 0: return handled(top.process_event(A()));
    case 1: return handled(top.process_event(B()));
    case 2: return handled(top.process_event(C()));
    case 3: return handled(top.process_event(D()));
    case 4: return handled(top.process_event(E()));
    case 5: return handled(top.process_event(F()));
    case 6: return handled(top.process_event(G()));
    case 7: return handled(top.process_event(H()));
    case 8: return handled(top.process_event(I()));
    default: return false;
    }
}
