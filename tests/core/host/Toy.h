#pragma once

#include "tests/support/Files.h"
#include "tests/support/host/Host.h"

namespace simwright::testing {

/// The fixture plugins, and the built-in ones.
inline const Registry& toyRegistry()
{
    static const Registry registry({buildPath("testplugins/toy"), buildPath("lib/simwright/plugins")});
    return registry;
}

/// A scenario in the toy world, with further members given as JSON text.
inline Scenario toyScenario(const QByteArray& members = R"("sensors": [])")
{
    return {parseObject(R"({"world": {"type": "toy"}, )" + members + '}'), "toy.sim.json", "/scenarios"};
}

inline FinishedRun runToy(const QByteArray& members)
{
    return runScenario(toyScenario(members).json, {}, toyRegistry());
}

} // namespace simwright::testing
