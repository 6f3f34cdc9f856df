#include "core/coverage/Figures.h"

#include "core/coverage/Coverage.h"

namespace simwright::coverage {
namespace {

std::vector<std::optional<LevelId>> levelsOf(const RunRecord& record, const Settings& settings)
{
    const QString wanted = settings.text("level");
    std::vector<std::optional<LevelId>> levels;
    QStringList names;
    record.read([&](const Catalog& catalog) {
        for (const Level& level : catalog.levels) {
            if (wanted.isEmpty() || level.name == wanted)
                levels.emplace_back(static_cast<LevelId>(names.size()));
            names.append(level.name);
        }
    });
    if (levels.empty() && !wanted.isEmpty())
        throw InputError(
            settings.problem("level", "there is no level '" + wanted + "'; the world has " +
                                          (names.isEmpty() ? QStringLiteral("none") : names.join(", "))));
    if (levels.empty())
        levels.emplace_back();
    return levels;
}

} // namespace

void addMetrics(const RunRecord& record, const Settings& settings, std::map<QString, double>& metrics)
{
    const Target target{settings.text("target") == "slice" ? Target::Kind::Slice : Target::Kind::Standing,
                        settings.number("height_m")};
    double blind = 0;
    double once = 0;
    double overlap = 0;
    for (const std::optional<LevelId> level : levelsOf(record, settings)) {
        const Map map = mapOf(layoutAt(record, {}, level), target);
        blind += map.area(Cover::Blind);
        once += map.area(Cover::SeenOnce);
        overlap += map.area(Cover::Overlap);
    }
    const double floor = blind + once + overlap;
    if (floor == 0)
        return;
    metrics["coverage.seen_share"] = (once + overlap) / floor;
    metrics["coverage.overlap_share"] = overlap / floor;
    metrics["coverage.blind_m2"] = blind;
}

} // namespace simwright::coverage
