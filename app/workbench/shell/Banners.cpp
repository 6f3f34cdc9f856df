#include "app/workbench/shell/Banners.h"

#include "app/workbench/style/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace simwright {

Banners::Banners(QWidget* parent) : QWidget(parent), column_(new QVBoxLayout(this))
{
    column_->setContentsMargins(0, 0, 0, 0);
    column_->setSpacing(1);
}

void Banners::post(const QString& topic, const QString& text, const std::vector<Choice>& choices, Tone tone)
{
    dismiss(topic);
    auto* banner = shown_[topic] = new QFrame;
    banner->setObjectName("banner");
    banner->setStyleSheet(tone == Tone::Error ? "#banner { background: rgba(230, 60, 60, 80); }"
                                              : "#banner { background: rgba(240, 178, 50, 70); }");
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setWordWrap(true);
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(8, 3, 3, 3);
    row->addWidget(label, 1);
    for (const Choice& choice : choices) {
        auto* button = new QPushButton(choice.label);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, topic, act = choice.act] {
            dismiss(topic);
            act();
        });
    }
    auto* close = new QToolButton;
    close->setIcon(icon("close"));
    close->setAutoRaise(true);
    close->setToolTip(tr("Dismiss"));
    row->addWidget(close);
    connect(close, &QToolButton::clicked, this, [this, topic] { dismiss(topic); });
    column_->addWidget(banner);
}

void Banners::dismiss(const QString& topic)
{
    if (QFrame* banner = shown_.take(topic)) {
        banner->hide();
        banner->deleteLater();
    }
}

QString Banners::textOf(const QString& topic) const
{
    return shown_.contains(topic) ? shown_[topic]->findChild<QLabel*>()->text() : QString();
}

} // namespace simwright
