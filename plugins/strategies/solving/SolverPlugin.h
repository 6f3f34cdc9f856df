#pragma once

#include <simwright/Strategy.h>

namespace simwright::armlab {

/// The plugin of a solver that has `static Schema properties()` and is made from settings and a context.
template <class Method>
class SolverPlugin final : public StrategyPlugin {
public:
    Schema properties() const override { return Method::properties(); }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& context) const override
    {
        return std::make_unique<Method>(settings, context);
    }
};

} // namespace simwright::armlab
