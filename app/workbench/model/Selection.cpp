#include "app/workbench/model/Selection.h"

#include "core/record/ItemStates.h"
#include "core/scenario/SensorRows.h"

namespace simwright {

bool Selection::covers(const QString& item) const
{
    if (picks_.isEmpty() || item.isEmpty())
        return false;
    // Each frame asks about every body of a crowd, and hashing is the slow part.
    if (picks_.size() == 1 && !item.startsWith(picks_[0]))
        return false;
    const qsizetype mark = item.indexOf('#');
    return lookup_.contains(item) ||
           (mark < 0 ? lookup_.contains(entryPath(item)) : lookup_.contains(QStringView(item).first(mark)));
}

void Selection::set(const QStringList& picks)
{
    QStringList unique = picks;
    unique.removeDuplicates();
    if (unique == picks_)
        return;
    lookup_.clear();
    items_.clear();
    picks_ = unique;
    for (const QString& pick : std::as_const(picks_)) {
        lookup_.insert(pick);
        items_.append(pathOf(pick));
    }
    items_.removeDuplicates();
    emit changed();
}

void Selection::toggle(const QString& pick)
{
    QStringList toggled = picks_;
    if (!toggled.removeOne(pick))
        toggled.append(pick);
    set(toggled);
}

} // namespace simwright
