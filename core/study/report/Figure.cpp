#include "core/study/report/Figure.h"

#include <QLineF>
#include <QStringList>

#include <algorithm>

namespace simwright::study {
namespace {

/// More would swell a report for little gain.
constexpr std::size_t mostTips = 1200;

QString number(const char* name, double value)
{
    return QStringLiteral(R"( %1="%2")").arg(QLatin1String(name)).arg(value, 0, 'f', 1);
}

QString paint(const char* name, Color color)
{
    if (color.alpha == 0)
        return QString::asprintf(R"( %s="none")", name);
    return QString::asprintf(R"( %s="#%02x%02x%02x")", name, color.red, color.green, color.blue) +
           (color.alpha < 255 ? QStringLiteral(R"( %1-opacity="%2")")
                                    .arg(QLatin1String(name))
                                    .arg(color.alpha / 255.0, 0, 'f', 2)
                              : QString());
}

QString pointList(const std::vector<QPointF>& points)
{
    QStringList pairs;
    for (const QPointF& point : points)
        pairs.append(QString::number(point.x(), 'f', 1) + ',' + QString::number(point.y(), 'f', 1));
    return " points=\"" + pairs.join(' ') + '"';
}

QString rectangle(const QRectF& box)
{
    return "<rect" + number("x", box.x()) + number("y", box.y()) + number("width", box.width()) +
           number("height", box.height());
}

/// XML has no place for control characters, even escaped.
QString escaped(QString text)
{
    std::ranges::replace_if(
        text, [](QChar letter) { return letter.unicode() < ' ' && letter != '\n'; }, QChar(' '));
    return text.toHtmlEscaped();
}

QString svgOf(const Figure::Area& area)
{
    const QRectF& box = area.box;
    const QPointF centre = box.center();
    const QString paints = paint("fill", area.fill) + paint("stroke", area.edge) + "/>";
    if (area.form == Figure::Form::Rectangle)
        return rectangle(box) + paints;
    if (area.form == Figure::Form::Ellipse)
        return "<ellipse" + number("cx", centre.x()) + number("cy", centre.y()) +
               number("rx", box.width() / 2) + number("ry", box.height() / 2) + paints;
    return "<polygon" +
           pointList({{centre.x(), box.top()},
                      {box.right(), centre.y()},
                      {centre.x(), box.bottom()},
                      {box.left(), centre.y()}}) +
           paints;
}

QString svgOf(const Figure::Line& line)
{
    return "<polyline" + pointList(line.points) + R"( fill="none")" + paint("stroke", line.color) +
           number("stroke-width", line.width) + (line.isDashed ? R"( stroke-dasharray="5 4"/>)" : "/>");
}

QString svgOf(const Figure::Label& label)
{
    constexpr double middleToBaseline = 4;
    constexpr const char* anchors[] = {"start", "middle", "end"};
    const QPointF place = label.isTurned ? QPointF(-label.place.y(), label.place.x()) : label.place;
    return "<text" + number("x", place.x()) + number("y", place.y() + middleToBaseline) +
           paint("fill", label.color) + " text-anchor=\"" + anchors[static_cast<int>(label.anchor)] +
           (label.isTurned ? "\" transform=\"rotate(-90)\">" : "\">") + escaped(label.text) + "</text>";
}

} // namespace

const Figure::Target* Figure::targetAt(QPointF point) const
{
    const auto distance = [&](const Target& target) { return QLineF(target.box.center(), point).length(); };
    const Target* nearest = nullptr;
    for (const Target& target : targets) {
        // A small one lies on a large one, and wins wherever it is.
        if (target.box.contains(point) &&
            (!nearest || target.box.size() != nearest->box.size() || distance(target) <= distance(*nearest)))
            nearest = &target;
    }
    return nearest;
}

QString Figure::svg() const
{
    QString text =
        QStringLiteral(R"(<svg viewBox="0 0 %1 %2" role="img" font-family="sans-serif" font-size="12">)")
            .arg(size.width())
            .arg(size.height()) +
        "<title>" + escaped(title) + "</title>";
    for (const auto& mark : marks)
        text += std::visit([](const auto& each) { return svgOf(each); }, mark);
    if (targets.size() <= mostTips) {
        for (const Target& target : targets)
            text += rectangle(target.box) + R"( fill-opacity="0"><title>)" + escaped(target.tip) +
                    "</title></rect>";
    }
    return text + "</svg>\n";
}

} // namespace simwright::study
