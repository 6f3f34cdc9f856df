#pragma once

#include <QWidget>

namespace simwright {

class CoverageModel;

/// The colours and their shares of the floor, in a view's lower right corner. As a child of the view it is in
/// its exported images too.
class CoverageLegend : public QWidget {
    Q_OBJECT

public:
    CoverageLegend(const CoverageModel& model, QWidget& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    const CoverageModel& model_;
    QString heading_;
    /// In the order of shownCovers. Empty without a floor.
    QStringList shares_;
};

} // namespace simwright
