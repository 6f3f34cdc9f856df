#pragma once

#include "core/record/RunRecord.h"
#include "core/run/Digest.h"

#include <QSet>

namespace simwright {

enum class OutputId : std::uint32_t {};

/// Where a run's signals, events and tables go: always into the digest, and into the record where wanted.
class Outputs {
public:
    /// Unless `keepAll` is set, only the streams with one of the `needed` channels are stored.
    Outputs(RunRecord& record, bool keepAll, QSet<QString> needed);

    OutputId addStream(std::vector<ChannelInfo> channels);
    void append(OutputId output, Time time, std::span<const double> row);

    TableId addTable(const QString& name, std::vector<TableColumn> columns);
    void addRow(TableId table, Time time, std::span<const Cell> cells);
    void addEvent(Event event);

    QString digest() const { return digest_.hex(); }
    const QStringList& channelNames() const { return channelNames_; }

private:
    struct Output {
        std::shared_ptr<Stream> stream;
        std::size_t width = 0;
        Time last = Time::min();
    };
    struct Table {
        std::vector<TableColumn> columns;
        std::shared_ptr<Stream> rows;
    };

    double indexOfText(const QString& text);

    RunRecord& record_;
    bool keepAll_;
    QSet<QString> needed_;
    Digest digest_;
    QStringList channelNames_;
    std::vector<Output> outputs_;
    std::vector<Table> tables_;
    QHash<QString, double> textIndices_;
    std::vector<double> row_;
};

} // namespace simwright
