#pragma once

#include "cardeck/site/Layout.h"

namespace simwright::cardeck {

/// The state of every signal.
class SignalBoard final : public Signals {
public:
    /// `layout` outlives it.
    explicit SignalBoard(const Layout& layout);

    bool isOpen(LaneId lane) const override { return open_[lane]; }
    LedColor color(LedId led) const override;
    Aspect aspect(SignId sign) const override { return signs_[sign]; }
    RampState rampState(LaneId ramp) const override;
    Light light(LoadingLaneId lane) const override { return lights_[lane]; }

    void setLane(LaneId lane, bool isOpen) override;
    void setLed(LedId led, LedColor color) override;
    void setSign(SignId sign, Aspect aspect) override;
    void setRamp(LaneId ramp, bool isOpen) override;
    void setLight(LoadingLaneId lane, Light light) override;
    /// Closes all parking lanes and lights.
    void closeAll();

    /// What it would show with no vehicle detected under it.
    LedColor setting(LedId led) const;
    void setOccupied(LedId led, bool isOccupied);

    /// From 0, raised, to 1, lowered.
    double lowering(LaneId ramp) const { return ramps_[ramp].lowering; }
    bool isMeantToBeLowered(LaneId ramp) const { return ramps_[ramp].isWanted; }
    bool wantsToMove(LaneId ramp) const { return lowering(ramp) != (isMeantToBeLowered(ramp) ? 1 : 0); }
    void moveRamp(LaneId ramp, Time length);

    /// Grows with each change.
    std::uint64_t revision() const { return revision_; }

private:
    struct Ramp {
        bool isWanted = false;
        double lowering = 0;
    };

    void requireRamp(LaneId lane) const;

    template <class Stored, class Value>
    void change(Stored&& stored, Value value)
    {
        revision_ += stored != value ? 1 : 0;
        stored = value;
    }

    const Layout& layout_;
    List<LaneId, bool> open_;
    List<LedId, LedColor> leds_;
    List<LedId, bool> occupied_;
    List<SignId, Aspect> signs_;
    List<LoadingLaneId, Light> lights_;
    List<LaneId, Ramp> ramps_;
    std::uint64_t revision_ = 0;
};

} // namespace simwright::cardeck
