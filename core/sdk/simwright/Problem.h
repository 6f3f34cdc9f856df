#pragma once

#include <QString>

#include <stdexcept>

namespace simwright {

enum class Severity { Warning, Error };

/// Something wrong with a user's input.
struct Problem {
    QString file;
    /// "line 12", or a dotted path into the scenario such as "sensors.s3.rate_hz".
    QString place;
    QString cause;
    Severity severity = Severity::Error;

    /// "file: place: cause", leaving out what is empty.
    QString text() const;
    bool operator==(const Problem&) const = default;
};

/// Thrown for bad input. The command line exits with status 2 on it, and with 1 on any other exception.
class InputError : public std::runtime_error {
public:
    explicit InputError(Problem problem);
    InputError(const QString& file, const QString& place, const QString& cause);

    const Problem& problem() const { return problem_; }

private:
    Problem problem_;
};

/// Thrown by the host through a long job that the user cancelled. Let it pass.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

/// "line 12", for Problem::place.
QString linePlace(qint64 line);

} // namespace simwright
