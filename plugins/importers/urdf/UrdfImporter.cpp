#include <armlab/figure/Opening.h>
#include <armlab/figure/Urdf.h>
#include <simwright/Importer.h>
#include <simwright/Text.h>

#include <QFileInfo>

namespace simwright {
namespace {

class UrdfImporter final : public ImporterPlugin {
public:
    Schema properties() const override { return {}; }

    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        const QString suffix = QFileInfo(file).suffix().toLower();
        if (suffix == "urdf" || suffix == "xacro")
            return Confidence::Certain;
        const QByteArray text = suffix == "xml" ? decodeText(head) : QByteArray();
        return text.contains("<robot") && text.contains("<link") ? Confidence::Likely : Confidence::No;
    }

    /// The world reads the file again, and gives its warnings.
    QJsonObject import(const QString& file, const Settings& /*options*/,
                       Services& /*services*/) const override
    {
        return armlab::scenarioAround(armlab::readUrdf(file).figure, {{"source", "urdf"}, {"file", file}},
                                      file);
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::UrdfImporter)
