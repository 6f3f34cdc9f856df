#pragma once

#include "core/analysis/Comparison.h"

#include <QTableWidget>

namespace simwright {

/// A row for each error figure: its title, its value, and that of the pinned run if there is one.
class FiguresTable : public QTableWidget {
    Q_OBJECT

public:
    explicit FiguresTable(QWidget* parent = nullptr);

    /// Either may be null.
    void display(const PairResult* result, const PairResult* pinned);
};

} // namespace simwright
