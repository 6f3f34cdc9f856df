#include <armlab/figure/DhFile.h>
#include <armlab/figure/Opening.h>
#include <simwright/Importer.h>

namespace simwright {
namespace {

using armlab::DhConvention;

class DhTableImporter final : public ImporterPlugin {
public:
    Schema properties() const override
    {
        return {
            prop::choice("convention", {"auto", "standard", "modified"},
                         "auto is modified (Craig) if the header has a(i-1) or alpha(i-1), else standard.")};
    }

    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        if (file.endsWith(".dh", Qt::CaseInsensitive) || file.endsWith(".dh.csv", Qt::CaseInsensitive))
            return Confidence::Certain;
        return armlab::looksLikeDhFile(head) ? Confidence::Likely : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& /*services*/) const override
    {
        const armlab::DhFile table = armlab::readDhFile(file);
        const QString asked = options.text("convention");
        const bool isModified =
            asked == "auto" ? table.convention == DhConvention::Modified : asked == "modified";
        QJsonArray rows;
        for (const armlab::DhRow& row : table.rows)
            rows.append(armlab::toSettings(row));
        return armlab::scenarioAround(
            armlab::dhFigure(table.rows, isModified ? DhConvention::Modified : DhConvention::Standard),
            {{"source", "dh"}, {"convention", isModified ? "modified" : "standard"}, {"dh_rows", rows}},
            file);
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::DhTableImporter)
