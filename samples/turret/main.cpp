// A game object that is its own machine: the spec's calls arrive as its methods.
#include <cstdio>

#include "turret.hpp"

class Tower : public TurretMachine<Tower>
{
  public:
    Tower(const char *name, int ammo) : name_(name), ammo_(ammo)
    {
    }

    void report() const
    {
        std::printf("%s: %s, %d fired, %d left\n", name_, state_name(state()), data().shots, ammo_);
    }

  private:
    friend TurretMachine; // so that the calls can be private

    bool has_ammo() const
    {
        return ammo_ > 0;
    }

    void fire(Vec at)
    {
        ammo_--;
        std::printf("%s fires at (%g, %g)\n", name_, double(at.x), double(at.y));
    }

    const char *name_;
    int ammo_;
};

TURRET_DEFINE_CALLS(Tower)

int main()
{
    Tower tower("North", 2);
    tower.input().target = {8, 1};
    tower.start();
    while (!tower.is_in(Tower::State::Aiming)) {
        tower.input().target.x -= 1;
        tower.update(100);
    }

    const Tower saved = tower; // a copy is a snapshot
    tower.update(500);
    tower.report();

    std::puts("Back to the snapshot, where it jams instead");
    tower = saved;
    tower.on_jam();
    tower.report();
}
