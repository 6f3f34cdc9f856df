#include "TableText.h"

#include "tests/support/Files.h"
#include "tests/support/host/Host.h"

#include <QLocale>

namespace simwright::testing {

LoadedLog readTable(const QByteArray& content, const QJsonObject& options)
{
    static const Scratch scratch;
    return loadLog({scratch.write("log.txt", content), "table", options}, builtinRegistry());
}

QString secondsText(Time time)
{
    QString digits = QString::number(std::abs(time.count())).rightJustified(10, '0');
    digits.insert(digits.size() - 9, '.');
    while (digits.contains('.') && (digits.endsWith('0') || digits.endsWith('.')))
        digits.chop(1);
    return (time.count() < 0 ? "-" : "") + digits;
}

QString samplesOf(const LoadedLog& log)
{
    QStringList channels;
    for (const SignalPtr& signal : log.store->all()) {
        const ChannelInfo& info = signal->info();
        QString text = info.name + (info.unit.isEmpty() ? QString() : " (" + info.unit + ')') + ':';
        for (std::size_t i = 0; i < signal->size(); ++i) {
            QStringList values;
            for (const double value : signal->values(i))
                values.append(isNotSent(value) ? "_"
                                               : QString::number(value, 'f', QLocale::FloatingPointShortest));
            text += ' ' + secondsText(signal->time(i)) + '=' + values.join(',');
        }
        channels.append(text);
    }
    return channels.join(" | ");
}

QString warningsOf(const LoadedLog& log)
{
    QStringList lines;
    for (const Problem& warning : log.warnings)
        lines.append(Problem{{}, warning.place, warning.cause}.text());
    return lines.join('\n');
}

} // namespace simwright::testing
