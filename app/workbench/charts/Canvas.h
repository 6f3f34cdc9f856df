#pragma once

#include "app/workbench/charts/PlotContent.h"

#include <QRect>

class QCustomPlot;
class QIODevice;
class QPalette;
class QWidget;

namespace simwright {

/// Draws a PlotContent. It is the only code that knows QCustomPlot.
class Canvas {
public:
    explicit Canvas(QWidget* parent = nullptr);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    QWidget& widget() const;
    void draw(PlotContent content);

    /// As last drawn, with every axis' extent filled in.
    const PlotContent& content() const { return content_; }
    /// The part of the widget within the axes.
    QRect area() const;

    // Both draw on white, whatever the theme.
    static void writePng(PlotContent content, QSize size, QIODevice& output);
    static void writePdf(PlotContent content, QSize size, QIODevice& output);

private:
    class Decorations;

    void load(PlotContent content, const QPalette& palette, int width);

    std::unique_ptr<QCustomPlot> plot_;
    Decorations* decorations_;
    PlotContent content_;
};

} // namespace simwright
