#include "Warehouse.h"

#include <QFileInfo>

#include <algorithm>

namespace simwright::site {

Schema warehouseOptions()
{
    const auto count = [](const QString& key, const QString& what) {
        return prop::integer(key, 0, what + " in the warehouse. 0 suits the size of the map.")
            .within(0, 10'000);
    };
    return {count("robots", "Robots"), count("products", "Products, each on a shelf,"),
            count("delivery_areas", "Delivery areas")};
}

QJsonObject warehouseOn(QJsonObject floor, double freeCells, const Settings& options)
{
    const auto count = [&](const QString& key, double suited, double most) {
        const qint64 given = options.integer(key);
        return given > 0 ? given : static_cast<qint64>(std::clamp(suited, 1.0, most));
    };
    const qint64 robots = count("robots", freeCells / 100, 20);
    const auto fleetSize = static_cast<double>(robots);
    const QString name = QFileInfo(floor.value("file").toString()).completeBaseName();
    const double cellSize = floor.value("cell_size_m").toDouble(1);
    floor["source"] = "file";
    floor["furnished"] = true;
    floor["products"] = count("products", std::max(freeCells / 30, 4.0), std::max(24.0, fleetSize));
    floor["delivery_areas"] = count("delivery_areas", fleetSize / 3, 1000);

    // A trip takes a robot about three times the side of a square of that many cells, at a cell a second.
    const double tripMinutes = (3 * std::sqrt(freeCells) + 10) / 60;
    const QJsonObject orders{{"id", "orders"},
                             {"type", "order_stream"},
                             {"rate_per_min", std::ceil(5 * fleetSize / tripMinutes) / 10}};
    QJsonObject world{
        {"type", "warehouse"},
        {"floor", floor},
        {"objects", QJsonArray{QJsonObject{{"id", "fleet"}, {"type", "fleet"}, {"count", robots}}, orders}}};
    if (cellSize < 1)
        world["robot"] = QJsonObject{{"diameter_m", std::max(0.05, std::round(cellSize * 600) / 1000)}};
    return {{"name", name},
            {"duration_s", 60 * std::ceil(std::max(5.0, 3 * tripMinutes))},
            {"world", world},
            {"strategies", QJsonArray{QJsonObject{{"id", "assigner"}, {"type", "nearest_assigner"}},
                                      QJsonObject{{"id", "planner"}, {"type", "fleet_planner"}}}}};
}

} // namespace simwright::site
