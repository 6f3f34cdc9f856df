#pragma once

#include <QFrame>

#include <functional>

class QBoxLayout;

namespace simwright {

/// Messages above the view, which wait for the user without stopping them.
class Banners : public QWidget {
    Q_OBJECT

public:
    struct Choice {
        QString label;
        std::function<void()> act;
    };

    enum class Tone { Notice, Error };

    explicit Banners(QWidget* parent = nullptr);

    /// Replaces an earlier message of the same topic. Any button dismisses it.
    void post(const QString& topic, const QString& text, const std::vector<Choice>& choices = {},
              Tone tone = Tone::Notice);
    void dismiss(const QString& topic);
    /// Empty if none is shown.
    QString textOf(const QString& topic) const;

private:
    QBoxLayout* column_;
    QHash<QString, QFrame*> shown_;
};

} // namespace simwright
