#include "app/workbench/model/Selection.h"

#include "core/scenario/SensorRows.h"

namespace simwright {

bool Selection::covers(const QString& path) const
{
    return !items_.isEmpty() && !path.isEmpty() &&
           (items_.contains(path) || items_.contains(entryPath(path)));
}

void Selection::set(const QStringList& items)
{
    QStringList unique = items;
    unique.removeDuplicates();
    if (unique == items_)
        return;
    items_ = unique;
    emit changed();
}

void Selection::toggle(const QString& path)
{
    QStringList toggled = items_;
    if (!toggled.removeOne(path))
        toggled.append(path);
    set(toggled);
}

} // namespace simwright
