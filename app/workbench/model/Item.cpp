#include "app/workbench/model/Item.h"

#include "core/scenario/Path.h"
#include "core/scenario/SensorRows.h"

namespace simwright {
namespace {

std::optional<Item> rowMemberAt(const Document& document, const QString& path)
{
    std::optional<Item> item = itemAt(document, entryPath(path));
    if (!item || !isRow(item->own))
        return std::nullopt;
    const std::vector<SensorEntry> members = expandSensor(patched(item->own, {{"row.overrides"}}));
    const auto member = std::ranges::find(members, path, &SensorEntry::path);
    if (member == members.end())
        return std::nullopt;
    return Item{path,        member->id, item->type, item->schema, valueAt(document.json(), path).toObject(),
                member->json};
}

} // namespace

bool Item::isSensor() const
{
    return parentPath(entryPath(path)) == paths::sensors;
}

bool Item::isRowMember() const
{
    return entryPath(path) != path;
}

QJsonValue Item::value(const QString& key) const
{
    if (own.contains(key))
        return own[key];
    if (inherited.contains(key))
        return inherited[key];
    const Property* property = schema ? findProperty(*schema, key) : nullptr;
    return property ? property->defaultValue : QJsonValue::Undefined;
}

std::vector<const Property*> Item::withRole(Role role) const
{
    std::vector<const Property*> found;
    for (const Property& property :
         schema ? std::span<const Property>(*schema) : std::span<const Property>()) {
        if (property.role == role &&
            (property.shownIfKey.isEmpty() || property.shownIfValues.contains(value(property.shownIfKey))))
            found.push_back(&property);
    }
    return found;
}

std::optional<Item> itemAt(const Document& document, const QString& path)
{
    if (entryPath(path) != path)
        return rowMemberAt(document, path);
    const QJsonValue value = valueAt(document.json(), path);
    if (!document.isOpen() || !value.isObject())
        return std::nullopt;
    Item item{path, lastKey(path), value["type"].toString(), nullptr, value.toObject()};
    try {
        item.schema = document.schema().locate(path).members;
    } catch (const InputError&) {
        // It lies inside something whose plugin is missing, and stays as written.
    }
    return item;
}

} // namespace simwright
