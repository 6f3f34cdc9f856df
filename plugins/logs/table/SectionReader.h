#pragma once

#include "Plan.h"
#include "StreamWriter.h"
#include "Suspects.h"
#include "Timeline.h"

namespace simwright::table {

/// Reads one section of each row. Rows wait in a short queue, since only those that follow can tell a reboot
/// from a stray row, or glued readings from a step.
class SectionReader {
public:
    enum class Outcome { Read, Empty, NoTime, NoName, Text };

    SectionReader(Section section, const QString& file, const Options& options, LogSink& sink);

    /// `afterBanner`: a line of text came since the last row.
    Outcome read(const Cells& cells, qint64 line, bool afterBanner);
    void finish();

private:
    struct Row {
        qint64 line = 0;
        Time time{};
        std::size_t source = 0;
        bool afterBanner = false;
        std::vector<double> readings;
        /// See ValueColumn::Cell::number.
        std::vector<double> numbers;
    };

    /// The rows of one sensor, or all rows if no column names sensors.
    struct Source {
        std::vector<ChannelInfo> channels;
        StreamWriter writer;
        std::vector<double> lastNumbers;
        std::vector<SentinelWatch> watches;
        std::int64_t rows = 0;
    };

    Row& queued(std::size_t place) { return queue_[(front_ + place) % queue_.size()]; }
    bool readValues(const Cells& cells, Row& row);
    bool isBanner(const Cells& cells, const Row& row) const;
    std::size_t sourceOf(const Cells& cells, qint64 line);
    void releaseFront();
    bool holdsGlued(const Row& row);
    void handleStepBack(const Row& row);
    void noteSentinels(const Source& source) const;

    Section section_;
    QString file_;
    LogSink& sink_;
    bool skipsGlued_;
    bool continuesClock_;

    std::array<Row, 32> queue_;
    std::size_t front_ = 0;
    std::size_t waiting_ = 0;
    /// The value columns that hold text in the newest row.
    std::vector<std::size_t> textColumns_;

    std::vector<Source> sources_;
    std::map<std::string, std::size_t, std::less<>> sourcesByName_;
    DayCounter days_;
    Timeline timeline_;
};

} // namespace simwright::table
