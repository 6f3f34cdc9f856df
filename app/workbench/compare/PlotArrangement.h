#pragma once

#include <QWidget>

#include <array>

class QTabBar;

namespace simwright {

/// Places a pair's three plots: in a row, with the two over time stacked where it is tall, and one at a time
/// behind tabs where it is narrow.
class PlotArrangement : public QWidget {
    Q_OBJECT

public:
    PlotArrangement(QWidget* overlay, QWidget* residual, QWidget* histogram, QWidget* parent = nullptr);

    QSize minimumSizeHint() const override { return {160, 90}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();

    std::array<QWidget*, 3> plots_;
    QTabBar* tabs_;
};

} // namespace simwright
