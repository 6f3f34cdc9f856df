#pragma once

#include <simwright/Settings.h>
#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

/// "there is no deck 'x'", and the first few names that there are.
QString unknownName(const QString& what, const QString& name, const QStringList& known);

/// The item that the text at `key` names. Throws InputError.
template <class Id, class Item>
Id namedBy(const Settings& settings, const QString& key, const List<Id, Item>& items, const QString& what)
{
    if (const std::optional<Id> id = findNamed(items, settings.text(key)))
        return *id;
    QStringList known;
    for (const Item& item : items)
        known.append(item.id);
    throw InputError(settings.problem(key, unknownName(what, settings.text(key), known)));
}

/// An empty name takes the lowest deck.
DeckId deckOf(const Settings& object, const Site& site);

/// The words of a list as people type it: with commas, semicolons or spaces between.
QStringList wordsOf(const Settings& object, const QString& key);

ClassSet classesOf(const Settings& object);

} // namespace simwright::cardeck
