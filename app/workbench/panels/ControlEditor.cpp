#include "app/workbench/panels/ControlEditor.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QEvent>
#include <QSlider>
#include <QStandardItemModel>
#include <QStyleOptionToolButton>
#include <QStylePainter>
#include <QToolButton>

namespace simwright {
namespace {

/// Highlighted while checked, since a style's pressed look is too faint to scan a long list by.
class StateButton final : public QToolButton {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QStyleOptionToolButton option;
        initStyleOption(&option);
        if (isChecked() && isEnabled()) {
            option.palette.setColor(QPalette::Button, palette().color(QPalette::Highlight));
            option.palette.setColor(QPalette::ButtonText, palette().color(QPalette::HighlightedText));
        }
        QStylePainter(this).drawComplexControl(QStyle::CC_ToolButton, option);
    }
};

} // namespace

ControlEditor::ControlEditor(const Control& control, const Property* key)
{
    setObjectName("control " + control.name);
    setAccessibleName(control.name);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 1, 2, 1);
    row->setSpacing(1);
    const auto isSettable = [](const ControlState& state) { return !state.value.isUndefined(); };
    if (!control.states)
        makeDial(key ? *key : Property());
    else if (control.states->size() == 2 && std::ranges::all_of(*control.states, isSettable))
        makeToggle(*control.states);
    else
        makeChoice(*control.states);
}

void ControlEditor::addInput(QWidget* input)
{
    input->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    input->setFocusPolicy(Qt::StrongFocus);
    input->installEventFilter(this);
    layout()->addWidget(input);
}

bool ControlEditor::eventFilter(QObject* input, QEvent* event)
{
    // Scrolling through the list must not work the controls that pass under the pointer.
    if (event->type() != QEvent::Wheel)
        return QWidget::eventFilter(input, event);
    event->ignore();
    return true;
}

void ControlEditor::makeToggle(const std::vector<ControlState>& states)
{
    auto* buttons = new QButtonGroup(this);
    for (const ControlState& state : states) {
        auto* button = new StateButton;
        button->setText(QString(state.label).replace('&', "&&"));
        button->setCheckable(true);
        buttons->addButton(button, static_cast<int>(buttons->buttons().size()));
        connect(button, &QToolButton::clicked, this, [this, value = state.value] { emit requested(value); });
        addInput(button);
    }
    display_ = [buttons](double value) { buttons->button(value > 0 ? 1 : 0)->setChecked(true); };
}

void ControlEditor::makeChoice(const std::vector<ControlState>& states)
{
    auto* list = new QComboBox;
    for (const ControlState& state : states) {
        list->addItem(state.label);
        static_cast<QStandardItemModel*>(list->model())
            ->item(list->count() - 1)
            ->setEnabled(!state.value.isUndefined());
    }
    connect(list, &QComboBox::activated, this,
            [this, states](int index) { emit requested(states[index].value); });
    addInput(list);
    display_ = [list](double value) {
        list->setCurrentIndex(value >= 0 && value < list->count() ? static_cast<int>(value) : -1);
    };
}

void ControlEditor::makeDial(const Property& key)
{
    constexpr int sliderSteps = 1000;
    constexpr double unbounded = 1e9;
    const double low = std::max(key.minimum, -unbounded);
    const double span = std::min(key.maximum, unbounded) - low;
    auto* number = new QDoubleSpinBox;
    number->setDecimals(key.type == PropertyType::Integer ? 0 : (span < 5 ? 3 : 1));
    number->setRange(low, low + span);
    number->setSingleStep(span < 5 && key.type != PropertyType::Integer ? 0.01 : 1);
    number->setSuffix(key.unit.isEmpty() ? QString() : ' ' + key.unit);
    number->setKeyboardTracking(false);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, sliderSteps);
    slider->setSingleStep(sliderSteps / 100);
    slider->setPageStep(sliderSteps / 10);
    // One command when it is let go, and only the number follows the drag.
    slider->setTracking(false);
    addInput(slider);
    addInput(number);
    if (!std::isfinite(key.maximum - key.minimum) || span <= 0)
        slider->hide();

    const auto showStep = [number, low, span](int step) {
        const QSignalBlocker blocker(number);
        number->setValue(low + span * step / sliderSteps);
    };
    connect(slider, &QSlider::sliderMoved, this, showStep);
    connect(slider, &QSlider::valueChanged, this, [this, number, showStep](int step) {
        showStep(step);
        emit requested(number->value());
    });
    connect(number, &QDoubleSpinBox::valueChanged, this, [this](double value) { emit requested(value); });
    display_ = [number, slider, low, span](double value) {
        if (slider->isSliderDown())
            return;
        const QSignalBlocker numberBlocker(number);
        const QSignalBlocker sliderBlocker(slider);
        number->setValue(value);
        slider->setValue(
            span > 0 ? static_cast<int>(std::lround((number->value() - low) / span * sliderSteps)) : 0);
    };
}

} // namespace simwright
