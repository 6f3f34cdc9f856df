#include "app/workbench/studies/Widgets.h"

#include "app/workbench/style/Theme.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QWheelEvent>

namespace simwright {
namespace {

class ListBox final : public QComboBox {
    void wheelEvent(QWheelEvent* event) override
    {
        hasFocus() ? QComboBox::wheelEvent(event) : event->ignore();
    }

    void showPopup() override
    {
        view()->setMinimumWidth(view()->sizeHintForColumn(0) + 2 * height());
        QComboBox::showPopup();
    }
};

} // namespace

Note::Note()
{
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void Note::setAlarming(bool isAlarming)
{
    isAlarming_ = isAlarming;
    update();
}

void Note::paintEvent(QPaintEvent* event)
{
    // The palette has no role for errors, and the theme may have changed since the last paint.
    if (isAlarming_ != testAttribute(Qt::WA_SetPalette) ||
        (isAlarming_ && palette().color(QPalette::WindowText) != themeColors().error)) {
        QPalette colors;
        if (isAlarming_)
            colors.setColor(QPalette::WindowText, themeColors().error);
        setPalette(colors);
    }
    QLabel::paintEvent(event);
}

QComboBox* listBox()
{
    auto* box = new ListBox;
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    box->setFocusPolicy(Qt::StrongFocus);
    box->setMaxVisibleItems(20);
    return box;
}

QComboBox* searchBox()
{
    QComboBox* box = listBox();
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->completer()->setCompletionMode(QCompleter::PopupCompletion);
    box->completer()->setFilterMode(Qt::MatchContains);
    return box;
}

} // namespace simwright
