#pragma once

#include "core/study/report/Figure.h"

#include <QWidget>

namespace simwright {

/// Paints a figure in the theme's colours, and tells what is clicked in it.
class FigureView : public QWidget {
    Q_OBJECT

public:
    using Layout = std::function<study::Figure(const study::FigureStyle&)>;

    FigureView();

    /// Called again for each size and theme. With none it shows `excuse`.
    void setFigure(Layout layout, const QString& excuse = {});
    /// Outlines the topmost target that `isMarked` picks.
    void mark(std::function<bool(std::size_t run)> isMarked);
    const study::Figure& figure();

signals:
    void picked(std::size_t run);
    void activated(std::size_t run);

private:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

    Layout layout_;
    QString excuse_;
    std::function<bool(std::size_t)> isMarked_;
    std::optional<study::Figure> figure_;
};

} // namespace simwright
