#include <formats/MovingAiMap.h>
#include <simwright/Importer.h>
#include <site/Warehouse.h>

#include <algorithm>

namespace simwright {
namespace {

class MapImporter final : public ImporterPlugin {
public:
    Schema properties() const override { return site::warehouseOptions(); }

    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        const bool isNamedSo = file.endsWith(".map", Qt::CaseInsensitive);
        if (formats::startsLikeMovingAiMap(head))
            return isNamedSo ? Confidence::Certain : Confidence::Likely;
        // So that a damaged header is told its line.
        return isNamedSo ? Confidence::Likely : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& /*services*/) const override
    {
        const auto freeCells = std::ranges::count_if(formats::readMovingAiMap(file).letters, [](char letter) {
            return formats::blockedLetters.find(letter) == std::string_view::npos;
        });
        if (freeCells == 0)
            throw InputError(file, {}, "every cell of the map is blocked");
        return site::warehouseOn({{"file", file}}, static_cast<double>(freeCells), options);
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::MapImporter)
