#include "app/cli/Console.h"
#include "app/cli/Inputs.h"
#include "core/analysis/Report.h"
#include "core/scenario/AtomicFile.h"
#include "core/scenario/Path.h"

#include <QFileInfo>

namespace simwright::cli {
namespace {

ChannelPair parsePair(const QString& text, const SignalStore& real)
{
    qsizetype equals = text.indexOf('=');
    if (equals < 0)
        throw InputError({}, "--pair " + text, "expected REAL_CHANNEL=SIM_CHANNEL");
    // A channel's name may itself hold an equals sign.
    for (qsizetype next = equals; next >= 0; next = text.indexOf('=', next + 1)) {
        if (real.find(text.left(next)))
            equals = next;
    }
    return {toId(text.left(equals)), text.left(equals), text.mid(equals + 1)};
}

std::vector<ChannelPair> choosePairs(const CompareArguments& arguments, const SignalStore& real,
                                     const SignalStore& sim)
{
    std::vector<ChannelPair> pairs;
    for (const QString& text : arguments.pairs)
        pairs.push_back(parsePair(text, real));
    if (pairs.empty())
        pairs = suggestPairs(real, sim);
    if (pairs.empty())
        throw InputError(
            arguments.real.file, {},
            QStringLiteral("no channel of it (%1) matches one of %2 (%3); name them with --pair REAL=SIM")
                .arg(real.names().mid(0, 20).join(", "), arguments.sim.file,
                     sim.names().mid(0, 20).join(", ")));
    for (ChannelPair& pair : pairs) {
        pair.tolerance = arguments.tolerance;
        pair.timeScale = arguments.timeScale;
    }
    return pairs;
}

void printComparison(const Comparison& comparison)
{
    printLine("Offset added to the real log's times: " + shortNumber(toSeconds(comparison.offset)) + " s");
    for (const PairResult& result : comparison.pairs) {
        printLine(
            QStringLiteral("%1 against %2%3")
                .arg(result.pair.sim, result.pair.real, result.unit.isEmpty() ? "" : ", in " + result.unit));
        std::vector<QStringList> rows;
        for (const auto& [name, value] : namedFigures(result.figures))
            rows.push_back({"  " + name, shortNumber(value)});
        rows.push_back({"  tolerance", shortNumber(result.pair.tolerance)});
        rows.push_back({"  time_scale", shortNumber(result.pair.timeScale)});
        printTable(rows);
    }
}

QJsonArray describePairs(const Comparison& comparison)
{
    QJsonArray pairs;
    for (const PairResult& result : comparison.pairs) {
        QJsonObject json{{"real", result.pair.real},
                         {"sim", result.pair.sim},
                         {"unit", result.unit},
                         {"tolerance", result.pair.tolerance},
                         {"time_scale", result.pair.timeScale}};
        for (const auto& [name, value] : namedFigures(result.figures))
            json[name] = jsonNumber(value);
        pairs.append(json);
    }
    return pairs;
}

} // namespace

ExitStatus compareLogs(const Context& context, const CompareArguments& arguments)
{
    refuseOverwriting(arguments.report, {arguments.real.file, arguments.sim.file});
    const LoadedLog real = openLog(context, arguments.real);
    const LoadedLog sim = openLog(context, arguments.sim);
    const Comparison comparison =
        compare(*real.store, *sim.store,
                {choosePairs(arguments, *real.store, *sim.store),
                 arguments.align ? Alignment::Signal : Alignment::Offset,
                 fromSeconds(arguments.offsetSeconds), arguments.real.file, arguments.sim.file});
    printProblems(comparison.warnings);

    if (!arguments.report.isEmpty()) {
        const QString realName = QFileInfo(arguments.real.file).fileName();
        const QString simName = QFileInfo(arguments.sim.file).fileName();
        writeAtomically(arguments.report, htmlReport("Comparison", {{realName, simName, comparison}}));
    }
    if (!context.json) {
        printComparison(comparison);
        return Done;
    }
    std::vector<Problem> warnings = real.warnings;
    for (const std::vector<Problem>* more : {&sim.warnings, &comparison.warnings})
        warnings.insert(warnings.end(), more->begin(), more->end());
    printJson({{"offset_s", toSeconds(comparison.offset)},
               {"pairs", describePairs(comparison)},
               {"warnings", problemTexts(warnings)}});
    return Done;
}

} // namespace simwright::cli
