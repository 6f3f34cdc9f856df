#pragma once

#include "app/workbench/charts/Canvas.h"
#include "app/workbench/charts/PlotMarks.h"

#include <QWidget>

namespace simwright {

/// A plot that zooms and pans. It asks for its content only when it is about to be painted.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(QWidget* parent = nullptr);

    /// The content has changed.
    void invalidate();
    /// Undoes zooming and panning.
    virtual void fit();

    /// As last painted.
    const PlotContent& shown() const { return canvas_.content(); }
    PlotScale scale() const { return {canvas_.content(), canvas_.area()}; }

    void writePng(QIODevice& output) const;
    void writePdf(QIODevice& output) const;

    QSize sizeHint() const override { return {360, 180}; }
    QSize minimumSizeHint() const override { return {120, 90}; }

protected:
    /// For a picture that is `columns` pixels wide.
    virtual PlotContent content(int columns) const = 0;
    virtual Extent xExtent() const { return x_.value_or(*shown().x.extent); }
    virtual void setXExtent(const Extent& extent);
    /// Whether zooming and panning move along X alone, while Y keeps fitting what is in view.
    virtual bool fitsY() const { return true; }

    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

    /// Whether a press starts a pan: the middle button, Ctrl, or a press on an axis.
    bool startsPan(const QMouseEvent& event) const;

private:
    PlotContent viewed(int columns) const;
    void pan(QPointF pixels);

    Canvas canvas_{this};
    bool outdated_ = true;
    // The user's zoom.
    std::optional<Extent> x_;
    std::optional<Extent> left_;
    std::optional<Extent> right_;
    std::optional<QPointF> panningFrom_;
};

} // namespace simwright
