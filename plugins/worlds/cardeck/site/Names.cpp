#include "Names.h"

#include <QRegularExpression>

namespace simwright::cardeck {

QString unknownName(const QString& what, const QString& name, const QStringList& known)
{
    constexpr qsizetype mostListed = 13;
    const QString lacking = QStringLiteral("there is no %1 '%2'").arg(what, name);
    if (known.isEmpty())
        return lacking + ", nor any other";
    return lacking + "; choose from " + known.mid(0, mostListed).join(", ") +
           (known.size() > mostListed ? QStringLiteral(" and %1 more").arg(known.size() - mostListed) : "");
}

DeckId deckOf(const Settings& object, const Site& site)
{
    if (!object.text("deck").isEmpty())
        return namedBy(object, "deck", site.decks, "deck");
    if (site.decks.empty())
        throw InputError(object.problem("deck", "it needs a deck, and the world has none"));
    return DeckId{};
}

QStringList wordsOf(const Settings& object, const QString& key)
{
    static const QRegularExpression separators("[,;\\s]+", QRegularExpression::UseUnicodePropertiesOption);
    return object.text(key).split(separators, Qt::SkipEmptyParts);
}

ClassSet classesOf(const Settings& object)
{
    const QStringList words = wordsOf(object, "classes");
    ClassSet classes = words.isEmpty() ? ClassSet::all() : ClassSet();
    for (const QString& word : words) {
        const auto found = std::ranges::find_if(
            classNames, [&](const QString& name) { return name.compare(word, Qt::CaseInsensitive) == 0; });
        if (found == classNames.end())
            throw InputError(object.problem("classes", unknownName("class", word, classNames)));
        classes.add(static_cast<VehicleClass>(found - classNames.begin()));
    }
    return classes;
}

} // namespace simwright::cardeck
