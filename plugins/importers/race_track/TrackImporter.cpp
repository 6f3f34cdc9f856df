#include "racing/harness/Scenario.h"
#include "racing/track/TrackFiles.h"

#include <simwright/Importer.h>

namespace simwright::racing {
namespace {

class TrackImporter final : public ImporterPlugin {
public:
    Schema properties() const override { return {driverCountOption()}; }

    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        const bool isXml = file.endsWith(".xml", Qt::CaseInsensitive);
        if (isXml ? looksLikeTorcsTrack(head) : looksLikeTumTrack(head))
            return Confidence::Certain;
        return Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& /*services*/) const override
    {
        return scenarioOf(readTrack(file).name, {{"track_file", file}, {"laps", 2}}, options);
    }
};

} // namespace
} // namespace simwright::racing

SIMWRIGHT_PLUGIN(simwright::racing::TrackImporter)
