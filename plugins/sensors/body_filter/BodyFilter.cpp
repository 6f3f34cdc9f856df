#include "BodyFilter.h"

#include <algorithm>

namespace simwright {
namespace {

constexpr QLatin1String floorCategory("floor");
/// It rides on another body, whose own sensors would otherwise report it all the way.
constexpr QLatin1String cargoCategory("cargo");

QStringList namesIn(QString list)
{
    QStringList names;
    for (const QString& name : list.replace(';', ',').split(',')) {
        if (!name.trimmed().isEmpty())
            names.append(name.trimmed());
    }
    return names;
}

template <class Name>
bool has(const QStringList& names, const Name& name)
{
    return std::ranges::any_of(
        names, [&](const QString& each) { return each.compare(name, Qt::CaseInsensitive) == 0; });
}

} // namespace

Schema BodyFilter::after(Schema own)
{
    own.insert(own.end(),
               {prop::text("categories", "",
                           "Only bodies of these count, such as \"person, robot\". Empty: all but cargo."),
                prop::text("ignored_categories", "", "Bodies of these never count, such as \"wall, shelf\"."),
                prop::flag("counts_floor", false, "Floors count too, and whatever else it stands on.")});
    return own;
}

BodyFilter::BodyFilter(const Settings& settings)
    : wanted_(namesIn(settings.text("categories"))),
      ignored_(namesIn(settings.text("ignored_categories"))),
      countsFloor_(settings.flag("counts_floor") || has(wanted_, floorCategory))
{
    for (const QString& name : ignored_) {
        if (has(wanted_, name))
            throw InputError(settings.problem("ignored_categories",
                                              QStringLiteral("'%1' is in categories too").arg(name)));
    }
}

bool BodyFilter::accepts(const Body& body) const
{
    return (countsFloor_ || !isFloor(body)) &&
           (wanted_.isEmpty() ? body.category != cargoCategory : has(wanted_, body.category)) &&
           !has(ignored_, body.category);
}

bool isFloor(const Body& body)
{
    return body.category == floorCategory;
}

double bearingOf(const Vec3& point, const Pose& sensor)
{
    const Vec3 own = sensor.rotation.inverse() * (point - sensor.position);
    return std::abs(own.x) + std::abs(own.y) > 1e-9 ? std::atan2(own.y, own.x) : 0;
}

} // namespace simwright
