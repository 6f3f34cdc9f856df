#pragma once

#include "app/workbench/charts/PlotContent.h"

#include <QFont>
#include <QRect>

class QPainter;
class QPalette;

namespace simwright {

/// A plot that is lower than this saves on labels.
constexpr int lowPlotHeight = 160;

/// A plot's title and legend, in up to three rows above it, where they hide no data.
class Legend {
public:
    Legend() = default;
    Legend(const PlotContent& content, const QFont& font, QSize size);

    int height() const { return height_; }
    void paint(QPainter& painter, const QPalette& palette) const;

private:
    struct Entry {
        QRect place;
        QString name;
        QString reading;
        /// Invalid for an entry without a sample of its line.
        QColor color;
        bool dashed = false;
        bool isArea = false;
    };

    /// False if some did not fit.
    bool placeEntries(const PlotContent& content, int right, bool withReadings);

    QFont font_;
    QFont titleFont_;
    Entry title_;
    std::vector<Entry> entries_;
    int mostRows_ = 0;
    int height_ = 0;
};

} // namespace simwright
