#include "app/workbench/coverage/CoverageBar.h"

#include "app/workbench/coverage/CoverageLegend.h"
#include "app/workbench/edit/SceneView.h"
#include "app/workbench/model/Workspace.h"
#include "app/workbench/style/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QLabel>

namespace simwright {

CoverageBar::CoverageBar(Workspace& workspace, QWidget& views)
    : workspace_(workspace),
      views_(views),
      model_(workspace),
      toggle_(new QAction(icon("coverage"), tr("Coverage"), this)),
      summary_(new QLabel)
{
    setObjectName("coverageBar");
    toggle_->setObjectName("coverage");
    toggle_->setCheckable(true);
    toggle_->setShortcut(Qt::Key_C);
    toggle_->setStatusTip(tr("Show what the sensors see at a height, their blind spots and their overlaps."));

    auto* kind = new QComboBox;
    kind->setObjectName("coverageKind");
    // In the order of Target::Kind.
    kind->addItems({tr("a target standing up to"), tr("a level slice at")});
    kind->setAccessibleName(tr("Kind of coverage target"));
    kind->setToolTip(
        tr("A standing target counts where any part of it is seen. A slice counts at one height."));
    auto* height = new QDoubleSpinBox;
    height->setObjectName("coverageHeight");
    height->setAccessibleName(tr("Coverage height above the floor"));
    height->setRange(0, 99);
    height->setSingleStep(0.1);
    height->setSuffix(" m");
    height->setValue(model_.target().height);
    summary_->setObjectName("coverageSummary");
    summary_->setTextFormat(Qt::PlainText);
    summary_->setForegroundRole(QPalette::PlaceholderText);
    summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 2, 8, 2);
    row->addWidget(new QLabel(tr("Coverage of")));
    row->addWidget(kind);
    row->addWidget(height);
    row->addWidget(summary_, 1);

    const auto retarget = [this, kind, height] {
        model_.setTarget({static_cast<coverage::Target::Kind>(kind->currentIndex()), height->value()});
    };
    connect(kind, &QComboBox::currentIndexChanged, this, retarget);
    connect(height, &QDoubleSpinBox::valueChanged, this, retarget);
    connect(toggle_, &QAction::triggered, &model_, &CoverageModel::setShown);
    connect(&model_, &CoverageModel::changed, this, &CoverageBar::refresh);
    views.installEventFilter(this);
    hide();
}

void CoverageBar::refresh()
{
    toggle_->setChecked(model_.isShown());
    setVisible(model_.isShown() && workspace_.document.isOpen());
    addLegends();
    const std::optional<CoverageFigures>& figures = model_.figures();
    summary_->setText(figures && figures->floorArea() > 0
                          ? tr("%1 of %2 m² of free floor seen, in cells of %3 cm")
                                .arg(figures->floorArea() - figures->areas[0], 0, 'f', 1)
                                .arg(figures->floorArea(), 0, 'f', 1)
                                .arg(figures->cellSize * 100)
                          : QString());
}

void CoverageBar::addLegends()
{
    for (SceneView* view : views_.findChildren<SceneView*>()) {
        if (!view->findChild<CoverageLegend*>())
            new CoverageLegend(model_, *view);
    }
}

bool CoverageBar::eventFilter(QObject*, QEvent* event)
{
    // A view may be made when it is first asked for.
    if (event->type() == QEvent::ChildAdded)
        QMetaObject::invokeMethod(this, &CoverageBar::addLegends, Qt::QueuedConnection);
    return false;
}

} // namespace simwright
