#pragma once

#include <QJsonValue>
#include <QStringList>

#include <vector>

namespace simwright::program {

/// A program's answer, or a part of it. Reading it as what it is not throws a Fault that names the place.
class Answer {
public:
    /// Throws unless the line is a JSON object.
    static Answer parse(const QByteArray& line);

    /// False if it is left out, or null.
    bool isGiven() const { return !value_.isUndefined() && !value_.isNull(); }
    Answer operator[](const QString& key) const;
    /// Requires an object with no other keys, so that a misspelt one does not pass for one left out.
    void allowOnly(const QStringList& keys) const;

    /// None if it is not given.
    std::vector<Answer> items() const;
    /// Exactly one for each of `count` `things`.
    std::vector<Answer> itemsFor(std::size_t count, const QString& things) const;
    double number() const;
    double numberOrZero() const { return isGiven() ? number() : 0; }
    qint64 whole(qint64 least, qint64 most) const;
    bool flagOrFalse() const;

    template <class Id>
    Id indexBelow(std::size_t count) const
    {
        return static_cast<Id>(whole(0, static_cast<qint64>(count) - 1));
    }

    /// `names` are in the order of the enum.
    template <class Enum>
    Enum oneOf(const QStringList& names) const
    {
        const qsizetype index = names.indexOf(value_.toString());
        if (index < 0)
            refuse("one of " + names.join(", "));
        return static_cast<Enum>(index);
    }

    [[noreturn]] void refuse(const QString& expected) const;

private:
    Answer(QJsonValue value, QString place) : value_(std::move(value)), place_(std::move(place)) {}

    QJsonValue value_;
    QString place_;
};

} // namespace simwright::program
