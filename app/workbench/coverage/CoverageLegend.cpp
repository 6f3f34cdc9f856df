#include "app/workbench/coverage/CoverageLegend.h"

#include "app/workbench/coverage/CoverageColors.h"
#include "app/workbench/coverage/CoverageModel.h"
#include "app/workbench/style/Theme.h"

#include <QEvent>
#include <QPainter>

namespace simwright {
namespace {

constexpr int margin = 8;
constexpr int swatchRoom = 18;

QStringList coverNames()
{
    return {CoverageLegend::tr("Blind"), CoverageLegend::tr("Seen once"), CoverageLegend::tr("Overlap")};
}

QString headingOf(const CoverageFigures& figures)
{
    const bool stands = figures.target.kind == coverage::Target::Kind::Standing;
    const QString target =
        (stands ? CoverageLegend::tr("Target %1 m tall") : CoverageLegend::tr("Slice at %1 m"))
            .arg(figures.target.height);
    return figures.level.isEmpty() ? target : figures.level + " · " + target;
}

/// A patch that is there never reads as none, nor the rest as all.
QString percentOf(double share)
{
    const double percent = share > 0 && share < 1 ? std::clamp(100 * share, 0.1, 99.9) : 100 * share;
    return QString::number(percent, 'f', 1) + '%';
}

} // namespace

CoverageLegend::CoverageLegend(const CoverageModel& model, QWidget& view) : QWidget(&view), model_(model)
{
    setObjectName("coverageLegend");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.installEventFilter(this);
    connect(&model, &CoverageModel::changed, this, &CoverageLegend::refresh);
    refresh();
}

void CoverageLegend::refresh()
{
    const std::optional<CoverageFigures>& figures = model_.figures();
    setVisible(figures.has_value());
    if (!figures)
        return;
    shares_.clear();
    QStringList description;
    for (std::size_t i = 0; i < shownCovers.size() && figures->floorArea() > 0; ++i) {
        shares_.append(percentOf(figures->areas[i] / figures->floorArea()));
        description.append(coverNames()[static_cast<qsizetype>(i)] + ' ' + shares_.last());
    }
    heading_ = shares_.isEmpty() ? tr("There is no floor to cover") : headingOf(*figures);
    setAccessibleName(heading_);
    setAccessibleDescription(description.join(", "));

    const QFontMetrics metrics = fontMetrics();
    const int rowWidth = swatchRoom + metrics.horizontalAdvance(coverNames()[1] + "  100.0%");
    const int textWidth = std::clamp(metrics.horizontalAdvance(heading_) + 2, rowWidth, 2 * rowWidth);
    resize(textWidth + 2 * margin, metrics.height() * (1 + static_cast<int>(shares_.size())) + margin + 2);
    move(parentWidget()->width() - width() - margin, parentWidget()->height() - height() - margin);
    update();
}

bool CoverageLegend::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        refresh();
    return false;
}

void CoverageLegend::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(palette().color(QPalette::Base));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

    QRect row(margin, margin / 2 + 1, width() - 2 * margin, fontMetrics().height());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(row, Qt::AlignVCenter, fontMetrics().elidedText(heading_, Qt::ElideMiddle, row.width()));
    painter.setPen(palette().color(QPalette::Text));
    for (qsizetype i = 0; i < shares_.size(); ++i) {
        row.translate(0, row.height());
        const QRect swatch(row.left(), row.center().y() - 5, 12, 12);
        painter.fillRect(swatch, themeColors().canvas);
        painter.fillRect(swatch, toQColor(colorOf(shownCovers[i])));
        painter.drawText(row.adjusted(swatchRoom, 0, 0, 0), Qt::AlignVCenter, coverNames()[i]);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, shares_[i]);
    }
}

} // namespace simwright
