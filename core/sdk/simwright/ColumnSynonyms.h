#pragma once

#include <QHash>
#include <QString>

namespace simwright {

/// The usual name of a column that spreadsheets call by other names too: "qty" gives "quantity". Names are in
/// lower case, without blanks and units. One that has no usual form comes back as it is.
inline QString usualColumnName(const QString& name)
{
    static const QHash<QString, QString> usual{{"order", "id"},
                                               {"orderid", "id"},
                                               {"orderno", "id"},
                                               {"ordernumber", "id"},
                                               {"product", "products"},
                                               {"item", "products"},
                                               {"items", "products"},
                                               {"sku", "products"},
                                               {"qty", "quantity"},
                                               {"deliveryarea", "delivery"},
                                               {"destination", "delivery"},
                                               {"releasetime", "release"},
                                               {"released", "release"},
                                               {"itemdeadline", "itemdeadlines"}};
    return usual.value(name, name);
}

} // namespace simwright
