#pragma once

#include "Container.h"

#include <simwright/LogReader.h>

namespace simwright::ros {

/// The options that the readers share with the importer.
Schema bagOptions();

void readBag(Container container, const QString& file, const Settings& options, LogSink& sink);

template <Container container>
class BagReader final : public LogReaderPlugin {
public:
    Schema properties() const override
    {
        Schema options = bagOptions();
        options.push_back(
            prop::choice("scans", {"all", "placed", "even", "odd"},
                         "Which scans to keep: all, those that have a pose, or half of those."));
        return options;
    }

    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        return containerOf(file, head) == container ? Confidence::Certain : Confidence::No;
    }

    void read(const QString& file, const Settings& options, LogSink& sink) const override
    {
        readBag(container, file, options, sink);
    }
};

} // namespace simwright::ros
