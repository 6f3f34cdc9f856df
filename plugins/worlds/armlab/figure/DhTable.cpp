#include "DhTable.h"

#include <QSet>

namespace simwright::armlab {
namespace {

/// What a hinge's or slide's numbers in the inspector are multiplied by.
double unitOf(JointType type)
{
    return type == JointType::Slide ? 1 : radians(1);
}

QString jointName(const DhRow& row, std::size_t number)
{
    return row.name.isEmpty() ? QStringLiteral("joint%1").arg(number) : row.name;
}

} // namespace

Figure dhFigure(const std::vector<DhRow>& rows, DhConvention convention)
{
    Figure figure{"D-H table", {{"base"}}};
    // In the standard form a row's second half comes after its joint, so it joins the next origin.
    Pose carried;
    for (const DhRow& row : rows) {
        const Pose alongZ{{0, 0, row.d}, Quat::fromYaw(row.theta)};
        const Pose alongX{{row.a, 0, 0}, Quat::aboutAxis({1, 0, 0}, row.alpha)};
        const Pose origin =
            (convention == DhConvention::Standard ? std::exchange(carried, alongX) : alongX) * alongZ;
        const std::size_t number = figure.links.size();
        figure.links.push_back(
            {QStringLiteral("link%1").arg(number),
             number - 1,
             {jointName(row, number), row.type, origin, {0, 0, 1}, row.rest, row.lower, row.upper}});
    }
    if (!rows.empty())
        figure.links.push_back({"tip", rows.size(), {"tip_mount", JointType::Fixed, carried}});
    return figure;
}

Schema dhColumns()
{
    constexpr double largest = 1e6;
    const auto number = [&](const char* key, double initial, const char* unit, const char* help) {
        return prop::number(key, initial, unit, help).within(-largest, largest);
    };
    return {prop::choice("kind", {"hinge", "slide", "fixed"}, "A hinge adds to theta, and a slide to d."),
            number("a_m", 0, "m", "The length along X.").labelled("a"),
            number("alpha_deg", 0, "deg", "The twist about X.").labelled("α"),
            number("d_m", 0, "m", "The offset along Z.").labelled("d"),
            number("theta_deg", 0, "deg", "The angle about Z.").labelled("θ"),
            prop::flag("limited", false, "Whether the limits hold."),
            number("lower", -180, "", "The lower limit: degrees for a hinge, metres for a slide."),
            number("upper", 180, "", "The upper limit: degrees for a hinge, metres for a slide."),
            number("rest", 0, "", "The joint's value at rest: degrees for a hinge, metres for a slide."),
            prop::text("name", "", "The joint's name. Empty: joint1, joint2 and so on.")};
}

std::vector<DhRow> readDhRows(const std::vector<Settings>& rows)
{
    std::vector<DhRow> table;
    QSet<QString> names;
    for (const Settings& entry : rows) {
        const QString kind = entry.text("kind");
        DhRow row{entry.text("name"),
                  kind == "hinge" ? JointType::Hinge
                                  : (kind == "slide" ? JointType::Slide : JointType::Fixed),
                  entry.number("a_m"),
                  radians(entry.number("alpha_deg")),
                  entry.number("d_m"),
                  radians(entry.number("theta_deg"))};
        row.rest = entry.number("rest") * unitOf(row.type);
        if (entry.flag("limited")) {
            row.lower = entry.number("lower") * unitOf(row.type);
            row.upper = entry.number("upper") * unitOf(row.type);
        }
        if (row.lower > row.upper)
            throw InputError(entry.problem("lower", "the lower limit is above the upper"));
        const QString name = jointName(row, table.size() + 1);
        if (names.contains(name))
            throw InputError(entry.problem("name", "two joints are called '" + name + '\''));
        names.insert(name);
        table.push_back(std::move(row));
    }
    return table;
}

QJsonObject toSettings(const DhRow& row)
{
    // Without the noise that a trip through radians leaves.
    const auto tidy = [](double value) { return QString::number(value, 'g', 14).toDouble(); };
    QJsonObject settings{
        {"kind", row.type == JointType::Hinge ? "hinge" : (row.type == JointType::Slide ? "slide" : "fixed")},
        {"a_m", tidy(row.a)},
        {"alpha_deg", tidy(degrees(row.alpha))},
        {"d_m", tidy(row.d)},
        {"theta_deg", tidy(degrees(row.theta))}};
    if (std::isfinite(row.upper - row.lower)) {
        settings["limited"] = true;
        settings["lower"] = tidy(row.lower / unitOf(row.type));
        settings["upper"] = tidy(row.upper / unitOf(row.type));
    }
    if (row.rest != 0)
        settings["rest"] = tidy(row.rest / unitOf(row.type));
    if (!row.name.isEmpty())
        settings["name"] = row.name;
    return settings;
}

} // namespace simwright::armlab
