#pragma once

#include "core/calibration/Calibration.h"

#include <QWidget>

class QGridLayout;
class QTableWidget;

namespace simwright {

/// A fit's charts, its table of before and after, and its parameters.
class FitView : public QWidget {
public:
    FitView();

    void display(const calibration::Result& result);

private:
    QGridLayout* charts_;
    QTableWidget* figures_;
    QTableWidget* parameters_;
};

} // namespace simwright
