#pragma once

#include "core/record/RunRecord.h"

#include <QDeadlineTimer>
#include <QTimer>
#include <QWidget>

namespace simwright {

class Workspace;

/// Shows the events that a playing run passes, for a few seconds, in a corner of the views. Each kind has one
/// line, so that a flood of one hides no other. A click goes to the event.
class EventNotices : public QWidget {
    Q_OBJECT

public:
    EventNotices(Workspace& workspace, QWidget& views);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Notice {
        Event latest;
        int count = 0;
        QDeadlineTimer expiry;

        QString text() const;
    };

    void follow();
    void add(const Event& event);
    void arrange();
    int lineHeight() const;

    Workspace& workspace_;
    std::vector<Notice> notices_;
    /// The first event that the cursor has not passed.
    std::size_t next_ = 0;
    Time cursor_{};
    QTimer timer_;
};

} // namespace simwright
