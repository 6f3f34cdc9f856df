#include "app/workbench/shell/RunBar.h"

#include "app/workbench/forms/Field.h"
#include "app/workbench/forms/PropertyForm.h"
#include "app/workbench/model/TimeToShow.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Path.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMenu>
#include <QProxyStyle>
#include <QSlider>
#include <QToolButton>

namespace simwright {
namespace {

constexpr int scrubberSteps = 100'000;
constexpr std::chrono::minutes firstScrubberSpan(10);

/// A click on the groove jumps there, as in a video player.
class JumpingStyle final : public QProxyStyle {
public:
    JumpingStyle() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

} // namespace

RunBar::RunBar(Workspace& workspace, QMenu& menu, QWidget* parent)
    : QToolBar(tr("Run"), parent),
      workspace_(workspace),
      speed_(new QComboBox),
      scrubber_(new QSlider(Qt::Horizontal)),
      clock_(new QLabel)
{
    setObjectName("runBar");
    RunController* run = &workspace.run;
    play_ = menu.addAction(icon("play"), tr("Play"), this, [run] {
        commitTyping();
        run->isPlaying() ? run->pause() : run->play();
    });
    play_->setObjectName("play");
    play_->setShortcuts({Qt::Key_F5, Qt::Key_Space});
    QAction* step = menu.addAction(icon("step"), tr("Step"), Qt::Key_F10, run, [run] {
        commitTyping();
        run->step();
    });
    QAction* finish = menu.addAction(icon("finish"), tr("Run to the End"), Qt::CTRL | Qt::Key_R, run, [run] {
        commitTyping();
        run->runTo();
    });
    finish->setObjectName("runToEnd");
    reset_ = menu.addAction(icon("reset"), tr("Reset"), Qt::SHIFT | Qt::Key_F5, run, &RunController::reset);
    menu.addSeparator();
    pin_ = menu.addAction(icon("pin"), tr("Pin This Run"), run, &RunController::setPinned);
    pin_->setObjectName("pin");
    pin_->setCheckable(true);
    pin_->setIconText(tr("Pin"));
    pin_->setStatusTip(tr("Keep this run in the charts and figures, to compare the next one with."));
    command_ = menu.addAction(icon("command"), tr("Send Command…"), this, &RunBar::askCommand);

    for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 100.0})
        speed_->addItem(QStringLiteral("%1×").arg(factor), factor);
    speed_->addItem(tr("Max"), 0.0);
    speed_->setToolTip(tr("Speed"));
    speed_->setFocusPolicy(Qt::TabFocus);
    connect(speed_, &QComboBox::activated, run,
            [this, run] { run->setSpeed(speed_->currentData().toDouble()); });

    auto* jumping = new JumpingStyle;
    jumping->setParent(this);
    scrubber_->setStyle(jumping);
    scrubber_->setObjectName("scrubber");
    scrubber_->setAccessibleName(tr("Time"));
    scrubber_->setRange(0, scrubberSteps);
    scrubber_->setSingleStep(scrubberSteps / 500);
    scrubber_->setPageStep(scrubberSteps / 20);
    scrubber_->setMinimumWidth(120);
    connect(scrubber_, &QSlider::valueChanged, run, [run](int value) {
        const Time span = timeToShow(*run, firstScrubberSpan);
        run->setCursor(value == scrubberSteps ? span : span / scrubberSteps * value);
    });
    connect(scrubber_, &QSlider::sliderReleased, this, &RunBar::refresh);
    clock_->setObjectName("clock");
    clock_->setContentsMargins(8, 0, 8, 0);
    clock_->setMinimumWidth(fontMetrics().horizontalAdvance("0000.00 / 0000.00 s   0000.0×") + 16);

    addActions({reset_, play_, step, finish});
    addWidget(speed_);
    addSeparator();
    addWidget(scrubber_);
    addWidget(clock_);
    addAction(pin_);
    for (QAction* action : {play_, pin_})
        static_cast<QToolButton*>(widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    widgetForAction(play_)->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Pause")) + 40);

    for (const auto signal : {&RunController::stateChanged, &RunController::cursorMoved,
                              &RunController::pinChanged, &RunController::recordChanged})
        connect(run, signal, this, &RunBar::refresh);
    connect(&workspace.document, &Document::changed, this, &RunBar::refresh);
    refresh();
}

void RunBar::refresh()
{
    const RunController& run = workspace_.run;
    if (const QString text = run.isPlaying() ? tr("Pause") : tr("Play"); text != play_->text()) {
        play_->setText(text);
        play_->setIcon(icon(run.isPlaying() ? "pause" : "play"));
    }
    reset_->setEnabled(run.record() || run.isLive());
    pin_->setEnabled(run.record() || run.pinned());
    pin_->setChecked(run.pinned() != nullptr);
    command_->setEnabled(run.isLive());
    speed_->setCurrentIndex(speed_->findData(run.speed()));

    const double cursor = toSeconds(run.cursor());
    const double duration = toSeconds(run.duration());
    scrubber_->setEnabled(run.record() != nullptr);
    if (!scrubber_->isSliderDown()) {
        const QSignalBlocker blocker(scrubber_);
        const double span = toSeconds(timeToShow(run, firstScrubberSpan));
        scrubber_->setValue(
            span > 0 ? static_cast<int>(std::lround(std::min(1.0, cursor / span) * scrubberSteps)) : 0);
    }
    const QString factor =
        run.isPlaying() ? QStringLiteral("   %1×").arg(run.realTimeFactor(), 0, 'f', 1) : QString();
    clock_->setText(QStringLiteral("%1 / %2 s").arg(cursor, 0, 'f', 2).arg(duration, 0, 'f', 2) + factor);
}

void RunBar::askCommand()
{
    const std::vector<ItemType> types = workspace_.document.schema().types(paths::commands);
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Send a command to the run"));
    dialog.setMinimumWidth(380);
    auto* choice = new QComboBox;
    auto* form = new PropertyForm;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(choice);
    column->addWidget(form, 1);
    column->addWidget(buttons);

    QJsonObject command;
    connect(choice, &QComboBox::currentIndexChanged, form, [&](int index) {
        Schema arguments = types[index].properties;
        std::erase_if(arguments, [](const Property& property) {
            return QStringList{"id", "type", "at_s"}.contains(property.key);
        });
        command = {{"type", types[index].type}};
        form->setSchema(arguments);
        form->setValues({{command}});
    });
    connect(form, &PropertyForm::edited, form, [&](const QString& key, const QJsonValue& value) {
        command = patched(command, {{key, value}});
        form->setValues({{command}});
    });
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    for (const ItemType& type : types)
        choice->addItem(type.label);
    if (dialog.exec() == QDialog::Accepted)
        workspace_.run.command(command);
    form->disconnect(form);
}

} // namespace simwright
