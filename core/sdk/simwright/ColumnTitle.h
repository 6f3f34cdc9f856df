#pragma once

#include <QStringList>

namespace simwright {

/// What a header cell says about its column.
struct ColumnTitle {
    QString name;
    /// As the header spells it, or empty.
    QString unit;

    /// Reads "range (cm)", "range [cm]", "range/cm", "range in cm", "range_cm" and "speed_m_s".
    static ColumnTitle parse(const QString& text);

    /// The name in lower-case words, without its numbers: "header.timeStamp2" gives header, time, stamp.
    QStringList words() const;
};

} // namespace simwright
