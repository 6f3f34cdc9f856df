#pragma once

#include <QMimeData>
#include <QUrl>

namespace simwright::mime {

/// A sensor's type, dragged from the palette.
inline const QString sensorType = QStringLiteral("application/x-simwright-sensor-type");
/// Channel names, one a line, dragged onto a chart.
inline const QString channels = QStringLiteral("application/x-simwright-channels");

} // namespace simwright::mime

namespace simwright {

inline QStringList localFilesIn(const QMimeData& data)
{
    QStringList files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            files.append(url.toLocalFile());
    }
    return files;
}

} // namespace simwright
