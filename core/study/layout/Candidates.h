#pragma once

#include "core/study/Variant.h"
#include "core/study/layout/Choice.h"

#include <simwright/Settings.h>

namespace simwright::study::layout {

/// The sensors of a scenario that the search may keep or drop.
class Candidates {
public:
    static Schema properties();
    /// `scenario` is valid. Throws InputError if `method` names a sensor that it lacks, or there is none.
    Candidates(const Scenario& scenario, const Settings& method);

    const Field& field() const { return field_; }
    /// With those that are no candidates.
    qint64 sensorsOf(const Choice& choice) const { return others_ + static_cast<qint64>(countOf(choice)); }
    QStringList idsOf(const Choice& choice) const;
    /// What turns the scenario into the layout. Rows stay rows, and what is dropped is disabled.
    std::vector<Assignment> assignmentsOf(const Choice& choice) const;

private:
    struct Place {
        QString id;
        /// Of its sensor's entry, or of its override in a row.
        QString path;
        bool isEnabled = true;
    };

    QJsonObject scenario_;
    std::vector<Place> places_;
    Field field_;
    qint64 others_ = 0;
};

/// The names in a text, with commas or blanks between.
QStringList namesIn(const QString& text);

} // namespace simwright::study::layout
