#pragma once

#include "app/workbench/model/Document.h"

namespace simwright {

/// Something selectable: the scenario itself (the empty path), the world, an entry of a list, or a row's
/// member.
struct Item {
    QString path;
    QString id;
    QString type;
    /// Null if its plugin is missing.
    const Schema* schema = nullptr;
    /// As written at `path`. For a row's member, its overrides.
    QJsonObject own;
    /// For a row's member, what it takes from the row.
    QJsonObject inherited;

    bool isSensor() const;
    bool isRowMember() const;
    /// The value in force, default included.
    QJsonValue value(const QString& key) const;
    /// Its properties of one role that are in use, given its other settings.
    std::vector<const Property*> withRole(Role role) const;
};

std::optional<Item> itemAt(const Document& document, const QString& path);

} // namespace simwright
