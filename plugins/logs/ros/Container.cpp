#include "Container.h"

#include <simwright/Text.h>

#include <QFileInfo>

namespace simwright::ros {

std::optional<Container> containerOf(const QString& file, const QByteArray& head)
{
    if (head.startsWith("\x89MCAP"))
        return Container::Mcap;
    if (head.startsWith("#ROSBAG V") || head.startsWith("#ROSRECORD V"))
        return Container::Ros1Bag;
    const bool isDatabase = head.startsWith("SQLite format 3") &&
                            (head.contains("serialization_format") || file.endsWith(".db3"));
    if (isDatabase || QFileInfo::exists(file + "/metadata.yaml") || file.endsWith(".db3.zstd") ||
        file.endsWith(".mcap.zstd") || decodeText(head.left(1024)).contains("rosbag2_bagfile_information"))
        return Container::Ros2Bag;
    return std::nullopt;
}

void readContainer(Container container, const QString& file, Contents& contents)
{
    switch (container) {
    case Container::Mcap:
        return readMcap(file, contents);
    case Container::Ros1Bag:
        return readRos1Bag(file, contents);
    case Container::Ros2Bag:
        return readRos2Bag(file, contents);
    }
}

} // namespace simwright::ros
