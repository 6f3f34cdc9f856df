#include "app/workbench/compare/PlotArrangement.h"

#include <QTabBar>
#include <QTransform>

namespace simwright {
namespace {

constexpr int widthForThree = 600;
constexpr int heightForTwo = 340;
constexpr int gap = 3;

} // namespace

PlotArrangement::PlotArrangement(QWidget* overlay, QWidget* residual, QWidget* histogram, QWidget* parent)
    : QWidget(parent), plots_{overlay, residual, histogram}, tabs_(new QTabBar(this))
{
    for (QWidget* plot : plots_)
        plot->setParent(this);
    tabs_->setObjectName("plotTabs");
    tabs_->setShape(QTabBar::RoundedWest);
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setElideMode(Qt::ElideRight);
    for (const QString& title : {tr("Overlay"), tr("Residual"), tr("Histogram")})
        tabs_->addTab(title);
    connect(tabs_, &QTabBar::currentChanged, this, &PlotArrangement::arrange);
}

void PlotArrangement::resizeEvent(QResizeEvent*)
{
    arrange();
}

void PlotArrangement::arrange()
{
    const bool isNarrow = width() < widthForThree;
    tabs_->setGeometry(0, 0, tabs_->sizeHint().width(), height());
    tabs_->setVisible(isNarrow);
    // In percent of the whole.
    using Places = std::array<QRect, 3>;
    const Places places = height() >= heightForTwo
                              ? Places{{{0, 0, 70, 55}, {0, 55, 70, 45}, {70, 0, 30, 100}}}
                              : Places{{{0, 0, 42, 100}, {42, 0, 31, 100}, {73, 0, 27, 100}}};
    const QTransform toPixels = QTransform::fromScale((width() + gap) / 100.0, (height() + gap) / 100.0);
    for (int i = 0; i < tabs_->count(); ++i) {
        plots_[i]->setGeometry(isNarrow ? rect().adjusted(tabs_->width(), 0, 0, 0)
                                        : toPixels.mapRect(places[i]).adjusted(0, 0, -gap, -gap));
        plots_[i]->setVisible(!isNarrow || i == tabs_->currentIndex());
    }
}

} // namespace simwright
