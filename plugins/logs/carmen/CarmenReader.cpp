#include "Channels.h"

#include <formats/Carmen.h>
#include <simwright/Text.h>

namespace simwright::carmen {
namespace {

/// One of the two passes over the file, which is half of the progress.
template <class Visit>
void forEachMessage(const QString& file, LogSink& sink, double progressBefore, Visit visit)
{
    constexpr qint64 linesPerReport = 1024;
    LineReader reader(file);
    std::vector<std::string_view> words;
    while (const auto line = reader.next()) {
        if (reader.lineNumber() % linesPerReport == 0)
            sink.progress(progressBefore + reader.shareDone() / 2);
        const std::string_view text = trimmed(line->substr(0, line->find('#')));
        splitFields(text, ' ', words);
        if (!text.empty() && !words.empty())
            visit(parseMessage(words, reader.lineEnded()), reader.lineNumber());
    }
}

std::vector<Laser> chooseLasers(const QString& file, const Survey& survey, const Settings& options)
{
    const QString main = options.text("laser") == "auto" ? survey.mainType() : options.text("laser");
    if (main.isEmpty())
        return {};
    if (!survey.has(main))
        throw InputError(file, {},
                         "the option laser names " + main + ", and there is no sound line of that type");
    std::vector<Laser> lasers{survey.laser(file, main, options)};
    if (!isRearType(main) && !survey.rearType().isEmpty())
        lasers.push_back(survey.laser(file, survey.rearType(), options));
    return lasers;
}

class CarmenReader final : public LogReaderPlugin {
public:
    Schema properties() const override
    {
        Schema options = formats::carmenOptions();
        options.insert(options.begin(),
                       prop::choice("scans", {"all", "even", "odd"},
                                    "Which scans to keep, counted from 0 in the order of the file."));
        return options;
    }

    Confidence probe(const QString& /*file*/, const QByteArray& head) const override
    {
        return formats::probeCarmen(head);
    }

    void read(const QString& file, const Settings& options, LogSink& sink) const override
    {
        Survey survey;
        forEachMessage(file, sink, 0, [&](const Message& message, qint64) { survey.add(message); });

        const std::vector<Laser> lasers = chooseLasers(file, survey, options);
        if (!lasers.empty()) {
            sink.detected("laser", lasers.front().type);
            if (isValue(lasers.front().noReturnFrom))
                sink.detected("no_return_m", lasers.front().noReturnFrom);
        }
        Channels channels(lasers, options, sink);
        forEachMessage(file, sink, 0.5,
                       [&](const Message& message, qint64 line) { channels.add(message, line); });
    }
};

} // namespace
} // namespace simwright::carmen

SIMWRIGHT_PLUGIN(simwright::carmen::CarmenReader)
