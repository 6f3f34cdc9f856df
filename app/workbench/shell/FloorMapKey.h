#pragma once

#include <QFrame>

namespace simwright {

class Workspace;

/// A switch and a colour scale for each floor map, in a corner of the views.
class FloorMapKey : public QFrame {
    Q_OBJECT

public:
    FloorMapKey(Workspace& workspace, QWidget& views);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Entry;

    void refresh();
    void place();

    Workspace& workspace_;
    std::vector<Entry*> entries_;
};

} // namespace simwright
