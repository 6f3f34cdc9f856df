#include <simwright/Problem.h>

#include <QStringList>

namespace simwright {

QString Problem::text() const
{
    QStringList parts{file, place, cause};
    parts.removeAll(QString());
    return parts.join(": ");
}

InputError::InputError(Problem problem)
    : std::runtime_error(problem.text().toStdString()), problem_(std::move(problem))
{
}

InputError::InputError(const QString& file, const QString& place, const QString& cause)
    : InputError(Problem{file, place, cause})
{
}

QString linePlace(qint64 line)
{
    return QStringLiteral("line %1").arg(line);
}

} // namespace simwright
