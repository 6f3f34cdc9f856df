#include "app/workbench/charts/Legend.h"

#include <QPainter>
#include <QPalette>

namespace simwright {
namespace {

constexpr int margin = 6;
constexpr int spacing = 10;
constexpr int sampleWidth = 18;

/// Without a first or last part that they all share: "a.range" and "b.range" become "a" and "b".
QStringList shortNames(const PlotContent& content)
{
    QStringList names;
    for (const PlotLine& line : content.lines) {
        if (!line.name.isEmpty())
            names.append(line.name);
    }
    if (names.size() < 2 || content.timeline)
        return names;
    const QString start = names.first().section('.', 0, 0) + '.';
    const QString end = '.' + names.first().section('.', -1);
    const bool shareEnd = std::ranges::all_of(names, [&](const QString& name) { return name.endsWith(end); });
    const bool shareStart =
        std::ranges::all_of(names, [&](const QString& name) { return name.startsWith(start); });
    for (QString& name : names)
        name = shareEnd ? name.chopped(end.size()) : name.mid(shareStart ? start.size() : 0);
    return names;
}

} // namespace

Legend::Legend(const PlotContent& content, const QFont& font, QSize size) : font_(font), titleFont_(font)
{
    titleFont_.setBold(true);
    const QFontMetrics metrics(titleFont_);
    const int right = size.width() - margin - content.cornerWidth;
    title_.name = metrics.elidedText(content.title, Qt::ElideRight, right - margin);
    title_.place = {margin, 3, metrics.horizontalAdvance(title_.name) + 2, metrics.height() + 1};
    mostRows_ = (size.height() < lowPlotHeight ? 2 : 3) + (content.timeline ? 1 : 0);
    // Names matter more than readings, which the channel list has too. Differences are shown only here.
    if (!placeEntries(content, right, true) && !content.secondCursor)
        placeEntries(content, right, false);
}

bool Legend::placeEntries(const PlotContent& content, int right, bool withReadings)
{
    const QFontMetrics metrics(font_);
    const int rowHeight = title_.place.height();
    // Room for the longest usual reading, so that entries stay put while the cursor moves.
    const int usualReading =
        metrics.horizontalAdvance(content.secondCursor ? " -0.000  Δ -0.000" : " no return");
    QPoint next(title_.name.isEmpty() ? margin : title_.place.right() + spacing, title_.place.top());
    int rows = 1;
    int leftOut = 0;
    entries_.clear();
    QStringList names = shortNames(content);
    for (const PlotLine& line : content.lines) {
        if (line.name.isEmpty())
            continue;
        const QString reading = withReadings ? line.reading : QString();
        const int readingWidth =
            reading.isEmpty() ? 0 : std::max(usualReading, metrics.horizontalAdvance(' ' + reading));
        const QString name = metrics.elidedText(names.takeFirst(), Qt::ElideMiddle,
                                                right - margin - sampleWidth - readingWidth);
        const int entryWidth = sampleWidth + metrics.horizontalAdvance(name) + readingWidth;
        if (next.x() + entryWidth > right && rows < mostRows_) {
            next = {margin, next.y() + rowHeight};
            // The buttons are in the first row only.
            right += rows++ == 1 ? content.cornerWidth : 0;
        }
        if (leftOut > 0 || next.x() + entryWidth > right) {
            ++leftOut;
            continue;
        }
        entries_.push_back({{next, QSize(entryWidth + spacing, rowHeight)},
                            name,
                            reading,
                            line.color,
                            line.dashed,
                            content.map || content.timeline});
        next.rx() += entryWidth + spacing;
    }
    if (leftOut > 0)
        entries_.push_back({{next, QSize(4 * spacing, rowHeight)}, '+' + QString::number(leftOut)});
    height_ = next.y() + rowHeight + 5;
    return leftOut == 0;
}

void Legend::paint(QPainter& painter, const QPalette& palette) const
{
    constexpr int flags = Qt::AlignVCenter | Qt::TextSingleLine;
    painter.setFont(titleFont_);
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(title_.place, flags, title_.name);
    painter.setFont(font_);
    for (const Entry& entry : entries_) {
        QRect text = entry.place;
        if (entry.isArea) {
            painter.setPen(palette.color(QPalette::PlaceholderText));
            painter.setBrush(entry.color);
            painter.drawRect(text.left() + 4, text.center().y() - 4, 9, 9);
            text.setLeft(text.left() + sampleWidth);
        } else if (entry.color.isValid()) {
            const int middle = text.center().y() + 1;
            QPen pen(entry.color, 2, Qt::SolidLine, Qt::FlatCap);
            if (entry.dashed)
                pen.setDashPattern({2, 1});
            painter.setPen(pen);
            painter.drawLine(text.left(), middle, text.left() + sampleWidth - 4, middle);
            text.setLeft(text.left() + sampleWidth);
        }
        QRect taken;
        painter.setPen(palette.color(QPalette::PlaceholderText));
        painter.drawText(text, flags, entry.name, &taken);
        text.setLeft(taken.right());
        painter.setPen(palette.color(QPalette::Text));
        painter.drawText(text, flags, ' ' + entry.reading);
    }
}

} // namespace simwright
