#include "Answer.h"

#include "Process.h"

#include <simwright/Settings.h>

#include <QJsonDocument>

namespace simwright::program {
namespace {

QString excerptOf(const QByteArray& bytes)
{
    constexpr qsizetype longest = 80;
    QString text = QString::fromUtf8(bytes.left(longest));
    text.removeIf([](QChar letter) { return letter < u' '; });
    return bytes.size() > longest ? text + "..." : text;
}

QString excerptOf(const QJsonValue& value)
{
    if (value.isUndefined())
        return "nothing";
    return excerptOf(QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1));
}

} // namespace

Answer Answer::parse(const QByteArray& line)
{
    const QJsonDocument document = QJsonDocument::fromJson(line);
    if (!document.isObject())
        throw Fault(QStringLiteral("answered '%1', which is not a JSON object; other text belongs on its "
                                   "standard error")
                        .arg(excerptOf(line)));
    return {document.object(), {}};
}

Answer Answer::operator[](const QString& key) const
{
    return {value_[key], joinPath(place_, key)};
}

void Answer::allowOnly(const QStringList& keys) const
{
    if (!value_.isObject())
        refuse("an object");
    for (const QString& key : value_.toObject().keys()) {
        if (!keys.contains(key))
            throw Fault(QStringLiteral("answered with the unknown key '%1'; the keys there are %2")
                            .arg(joinPath(place_, excerptOf(key.toUtf8())), keys.join(", ")));
    }
}

std::vector<Answer> Answer::items() const
{
    if (isGiven() && !value_.isArray())
        refuse("a list");
    std::vector<Answer> all;
    for (const QJsonValue item : value_.toArray())
        all.push_back({item, QStringLiteral("%1[%2]").arg(place_, QString::number(all.size()))});
    return all;
}

std::vector<Answer> Answer::itemsFor(std::size_t count, const QString& things) const
{
    if (!value_.isArray() || static_cast<std::size_t>(value_.toArray().size()) != count)
        refuse(QStringLiteral("a list with one entry for each of the %1 %2").arg(count).arg(things));
    return items();
}

double Answer::number() const
{
    if (!value_.isDouble())
        refuse("a number");
    return value_.toDouble();
}

qint64 Answer::whole(qint64 least, qint64 most) const
{
    const qint64 result = value_.toInteger(least - 1);
    if (result < least || result > most)
        refuse(least == most ? QString::number(least)
                             : QStringLiteral("a whole number from %1 to %2").arg(least).arg(most));
    return result;
}

bool Answer::flagOrFalse() const
{
    if (isGiven() && !value_.isBool())
        refuse("true or false");
    return value_.toBool();
}

void Answer::refuse(const QString& expected) const
{
    throw Fault(
        QStringLiteral("answered %1 for %2, which must be %3").arg(excerptOf(value_), place_, expected));
}

} // namespace simwright::program
