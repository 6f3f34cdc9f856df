#pragma once

#include "core/calibration/Calibration.h"

#include <QWidget>

class QTableWidget;

namespace simwright {

class PropertyForm;

/// The logs to fit to, and how to read them.
class LogList : public QWidget {
    Q_OBJECT

public:
    enum class Kind {
        /// Any number, each with its true distance.
        AtDistances,
        Single,
    };

    LogList(Kind kind, const Registry& registry);

    /// Throws InputError if there is none, or a distance is missing.
    std::vector<calibration::KnownDistance> logs() const;

signals:
    void changed();

private:
    void askFiles();
    void showOptions(const QString& file);

    Kind kind_;
    const Registry& registry_;
    QTableWidget* table_;
    PropertyForm* form_;
    const PluginInfo* reader_ = nullptr;
    QJsonObject options_;
};

} // namespace simwright
