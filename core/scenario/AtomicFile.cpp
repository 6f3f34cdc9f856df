#include "core/scenario/AtomicFile.h"

#include <simwright/Problem.h>

#include <QSaveFile>

namespace simwright {

void writeAtomically(const QString& file, const std::function<void(QIODevice&)>& write)
{
    QSaveFile output(file);
    if (output.open(QIODevice::WriteOnly)) {
        write(output);
        // QSaveFile::commit overlooks an error in its last flush.
        if (output.flush() && output.commit())
            return;
    }
    throw InputError(file, {}, "cannot be written: " + output.errorString());
}

void writeAtomically(const QString& file, const QByteArray& content)
{
    writeAtomically(file, [&](QIODevice& output) { output.write(content); });
}

} // namespace simwright
