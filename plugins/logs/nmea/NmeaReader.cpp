#include "Readings.h"

#include <simwright/Text.h>

namespace simwright::nmea {
namespace {

class NmeaReader final : public LogReaderPlugin {
public:
    Schema properties() const override
    {
        return {prop::choice("origin", {"first_fix", "given"},
                             "Where the channel position, in metres east and north, is zero."),
                prop::number("origin_latitude_deg", 0, "deg", "North is positive.")
                    .within(-90, 90)
                    .shownIf("origin", {"given"}),
                prop::number("origin_longitude_deg", 0, "deg", "East is positive.")
                    .within(-180, 180)
                    .shownIf("origin", {"given"}),
                prop::number("rate_hz", 0, "Hz",
                             "Sentences of each type a second, for a log that never tells the time. 0: use "
                             "the sentences' times.")
                    .within(0, 1e6)};
    }

    Confidence probe(const QString& /*file*/, const QByteArray& head) const override
    {
        int lines = 0;
        int sentences = 0;
        for (const QByteArray& line : decodeText(head).split('\n')) {
            const std::string_view text = trimmed({line.constData(), static_cast<std::size_t>(line.size())});
            if (text.empty() || text.starts_with('#'))
                continue;
            const Sentence sentence(text);
            ++lines;
            sentences += !sentence.flaw() && (sentence.hasChecksum() || sentence.timeOfDay());
        }
        return sentences > 0 && 3 * sentences >= lines ? Confidence::Likely : Confidence::No;
    }

    void read(const QString& file, const Settings& options, LogSink& sink) const override
    {
        constexpr qint64 linesPerReport = 4096;
        Readings readings;
        LineReader lines(file);
        bool usesChecksums = false;
        while (const auto line = lines.next()) {
            if (lines.lineNumber() % linesPerReport == 0)
                sink.progress(lines.shareDone());
            const std::string_view text = trimmed(*line);
            if (text.empty() || text.starts_with('#'))
                continue;
            const Sentence sentence(text);
            const bool isUnchecked = !sentence.hasChecksum();
            if (!lines.lineEnded() && (sentence.flaw() || isUnchecked)) {
                sink.skip(lines.lineNumber(), "the last line is cut short");
            } else if (sentence.flaw()) {
                sink.skip(lines.lineNumber(), sentence.flaw());
            } else if (usesChecksums && isUnchecked) {
                sink.skip(lines.lineNumber(), "the checksum is missing");
            } else {
                usesChecksums = !isUnchecked;
                readings.add(sentence);
            }
        }
        readings.write(file, options, sink);
    }
};

} // namespace
} // namespace simwright::nmea

SIMWRIGHT_PLUGIN(simwright::nmea::NmeaReader)
