#pragma once

#include "tests/gui/window/Driver.h"

namespace simwright::testing {

/// The window on the world of tests/fixtures/SwarmWorld.cpp, for 9 s.
class Swarm : public Driver {
public:
    /// `settings` are further members of the world, each with a comma after it.
    explicit Swarm(int bees, const QByteArray& settings = {})
    {
        window.openFiles(
            {folder.write("bees.sim.json", R"({"duration_s": 9, "world": {"type": "swarm", )" + settings +
                                               R"("objects": [{"id": "hive", "type": "hive", "count": )" +
                                               QByteArray::number(bees) + "}]}}")});
        settle();
        view().fit({{-2, -6, 0}, {12, 2, 0}});
    }

    static QString bee(int number) { return partOf("world.objects.hive", "bee" + QString::number(number)); }

    /// Runs to the end, and goes back.
    void showAt(double seconds)
    {
        if (!workspace.run.record())
            activate("runToEnd");
        workspace.run.setCursor(fromSeconds(seconds));
        settle();
    }

    QColor colorAt(const Vec3& point) { return view().capture().pixelColor(pixelOf(point)); }
};

} // namespace simwright::testing
