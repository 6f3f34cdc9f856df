#include "Hull.h"
#include "Palette.h"

namespace simwright::cardeck {
namespace {

/// A deckhouse in plan, with a rounded front. Lengths are in metres.
struct House {
    double aft;
    double fore;
    double halfWidth;
};

class Superstructure {
public:
    explicit Superstructure(const HullForm& hull)
        : hull_(hull),
          length_(hull.stemX(0)),
          storey_(std::min({3.0, 0.19 * hull.halfBeam(), 0.03 * length_}))
    {
    }

    Shapes shapes()
    {
        addWeatherDeck();
        const double half = hull_.halfBeam();
        const double fore = hull_.shoulderX() + 0.25 * (length_ - hull_.shoulderX());
        const double step = 0.9 * storey_;
        const double base = hull_.top();
        addStorey({0.04 * length_, fore, 0.99 * half}, base);
        addStorey({0.07 * length_, fore - step, 0.99 * half}, base + storey_);
        addStorey({0.12 * length_, fore - 2 * step, 0.76 * half}, base + 2 * storey_);
        addStorey({0.2 * length_, fore - 3 * step, 0.76 * half}, base + 3 * storey_);
        addBridge(fore - 4 * step, base + 4 * storey_);
        addMast(fore - 7.5 * step, base + 5 * storey_);
        addFunnel(0.31 * length_, base + 4 * storey_);
        addSunDeck(0.39 * length_, fore - 15 * step, base + 4 * storey_);
        for (const double share : {0.36, 0.45, 0.54, 0.63}) {
            for (const double side : {-1, 1})
                addLifeboat({share * length_, hull_.centreY() + side * 0.89 * half, base + 2.15 * storey_});
        }

        Shapes shapes;
        for (const auto& [builder, color] : {std::pair{&decks_, colors::weatherDeck},
                                             {&white_, colors::white},
                                             {&glass_, colors::glass},
                                             {&boats_, colors::lifeboat},
                                             {&livery_, colors::hull},
                                             {&soot_, colors::casing}})
            shapes.push_back({builder->take(), {}, color, shipItem, layers::superstructure, LevelId::Roof});
        return shapes;
    }

private:
    /// Anticlockwise from the starboard quarter.
    Outline planOf(const House& house, double z) const
    {
        const double round = std::min(0.55 * house.halfWidth, (house.fore - house.aft) / 2);
        const double y = hull_.centreY();
        Outline ring{{house.aft, y - house.halfWidth, z}};
        for (const double across : {-1.0, -0.8, -0.45, 0.0, 0.45, 0.8, 1.0})
            ring.push_back(
                {house.fore - round * std::pow(std::abs(across), 3), y + across * house.halfWidth, z});
        ring.push_back({house.aft, y + house.halfWidth, z});
        return ring;
    }

    /// An ellipse in plan.
    static Outline oval(const Vec3& centre, double halfLength, double halfWidth, int corners)
    {
        Outline ring;
        for (int i = 0; i < corners; ++i) {
            const double angle = 2 * pi * i / corners;
            ring.push_back(centre + Vec3{halfLength * std::cos(angle), halfWidth * std::sin(angle), 0});
        }
        return ring;
    }

    static Outline closed(Outline ring)
    {
        ring.push_back(ring.front());
        return ring;
    }

    void addWeatherDeck()
    {
        // Clear of the shell's top edge.
        decks_.addPolygon(hull_.waterline(hull_.top() + 0.1));
        white_.addBand(closed(hull_.waterline(hull_.top())),
                       closed(hull_.waterline(hull_.top() + 0.4 * storey_)));
    }

    /// Panes of about `pitch` along each wall, standing just proud of it.
    void addWindows(const House& house, double sill, double height, double pitch)
    {
        constexpr double proud = 0.08;
        const Outline ring =
            closed(planOf({house.aft - proud, house.fore + proud, house.halfWidth + proud}, sill));
        for (std::size_t i = 1; i < ring.size(); ++i) {
            const Vec3 wall = ring[i] - ring[i - 1];
            const int panes = std::clamp(static_cast<int>(wall.length() / pitch), 1, 60);
            const double mullion = 0.12 * storey_ * panes / wall.length();
            for (int pane = 0; pane < panes; ++pane) {
                const Outline foot{ring[i - 1] + wall * ((pane + mullion) / panes),
                                   ring[i - 1] + wall * ((pane + 1 - mullion) / panes)};
                glass_.addBand(foot, moved(foot, up(height)));
            }
        }
    }

    void addStorey(const House& house, double floor)
    {
        white_.addBand(closed(planOf(house, floor)), closed(planOf(house, floor + 1.1 * storey_)));
        decks_.addPolygon(planOf(house, floor + storey_));
        addWindows(house, floor + 0.45 * storey_, 0.38 * storey_, 1.8 * storey_);
    }

    /// Its wings reach beyond the ship's sides.
    void addBridge(double fore, double floor)
    {
        const House wings{fore - 3.6 * storey_, fore, 1.08 * hull_.halfBeam()};
        white_.addSolid(planOf(wings, floor - 0.1 * storey_), planOf(wings, floor + storey_));
        addWindows(wings, floor + 0.35 * storey_, 0.48 * storey_, 1.2 * storey_);
        const House behind{fore - 10 * storey_, fore - 3 * storey_, 0.5 * hull_.halfBeam()};
        white_.addSolid(planOf(behind, floor), planOf(behind, floor + 0.95 * storey_));
    }

    /// A lounge under skylights, and a helicopter's landing mark ahead of it.
    void addSunDeck(double aft, double fore, double floor)
    {
        const double radius = 0.5 * hull_.halfBeam();
        const House lounge{aft, fore - 3 * radius, radius};
        if (lounge.fore - lounge.aft < 2 * radius)
            return;
        white_.addSolid(planOf(lounge, floor), planOf(lounge, floor + 0.9 * storey_));
        addWindows(lounge, floor + 0.3 * storey_, 0.4 * storey_, 1.8 * storey_);
        for (const double share : {0.15, 0.37, 0.59, 0.81}) {
            const Vec3 centre{std::lerp(lounge.aft, lounge.fore, share), hull_.centreY(),
                              floor + 0.95 * storey_};
            glass_.addPolygon(
                cornersOf({centre, {1, 0, 0}, 0.07 * (lounge.fore - lounge.aft), 0.4 * radius}));
        }

        const Vec3 mark{fore - 1.4 * radius, hull_.centreY(), floor + 0.1};
        white_.addBand(closed(oval(mark, radius, radius, 24)),
                       closed(oval(mark, 0.9 * radius, 0.9 * radius, 24)));
        for (const double side : {-0.3, 0.3})
            white_.addPolygon(
                cornersOf({mark + Vec3{0, side * radius, 0}, {1, 0, 0}, 0.45 * radius, 0.06 * radius}));
        white_.addPolygon(cornersOf({mark, {1, 0, 0}, 0.06 * radius, 0.24 * radius}));
    }

    void addMast(double x, double floor)
    {
        const Vec3 foot{x, hull_.centreY(), floor - 0.1 * storey_};
        const Vec3 rise = Vec3{-0.7, 0, 3.6} * storey_;
        white_.addSolid(oval(foot, 0.7 * storey_, 0.35 * storey_, 4),
                        oval(foot + rise, 0.1 * storey_, 0.08 * storey_, 4));
        for (const auto& [share, reach] : {std::pair{0.45, 1.5}, {0.72, 0.9}}) {
            const Vec3 half = Vec3{0.12, reach, 0.05} * storey_;
            white_.addBox(foot + rise * share - half, foot + rise * share + half);
        }
        for (const double side : {-1, 1}) {
            const Vec3 dome = foot + Vec3{-2.2, 1.5 * side, 0} * storey_;
            white_.addSolid(oval(dome, 0.5 * storey_, 0.5 * storey_, 8),
                            oval(dome + up(0.8 * storey_), 0.3 * storey_, 0.3 * storey_, 8));
        }
    }

    void addFunnel(double x, double floor)
    {
        const auto ring = [&](double share) {
            return oval({x - 2.2 * storey_ * share, hull_.centreY(), floor + 4.2 * storey_ * share},
                        std::lerp(4.4, 2.6, share) * storey_, std::lerp(1.9, 1.2, share) * storey_, 16);
        };
        livery_.addBand(closed(ring(0)), closed(ring(0.5)));
        white_.addBand(closed(ring(0.5)), closed(ring(0.68)));
        livery_.addBand(closed(ring(0.68)), closed(ring(0.9)));
        soot_.addSolid(ring(0.9), ring(1));
    }

    void addLifeboat(const Vec3& keel)
    {
        const double halfLength = std::min(2 * storey_, 0.035 * length_);
        const double halfWidth = 0.12 * hull_.halfBeam();
        const auto ring = [&](double height, double scale) {
            return oval(keel + up(height * storey_), scale * halfLength, scale * halfWidth, 10);
        };
        boats_.addBand(closed(ring(0, 0.7)), closed(ring(0.55, 1)));
        boats_.addSolid(ring(0.55, 1), ring(1.05, 0.68));
        for (const double end : {-0.6, 0.6}) {
            const Vec3 head = keel + Vec3{end * halfLength, 0, 1.15 * storey_};
            const Vec3 half{0.08 * storey_, 1.1 * halfWidth, 0.08 * storey_};
            white_.addBox(head - half, head + half);
        }
    }

    const HullForm& hull_;
    double length_;
    /// The height of one, and the measure of all fittings.
    double storey_;
    // One mesh for each colour.
    MeshBuilder decks_, white_, glass_, boats_, livery_, soot_;
};

} // namespace

Shapes superstructureOf(const HullForm& hull)
{
    return Superstructure(hull).shapes();
}

} // namespace simwright::cardeck
