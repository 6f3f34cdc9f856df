#pragma once

#include "Cursor.h"

#include <simwright/Time.h>

#include <optional>

// The three file formats that hold ROS messages. All are read front to back, so none needs its index.
namespace simwright::ros {

enum class Container { Mcap, Ros1Bag, Ros2Bag };

/// `head` is the start of the file.
std::optional<Container> containerOf(const QString& file, const QByteArray& head);

/// The encodings go by their names in MCAP.
struct Topic {
    Bytes name;
    Bytes type;
    Bytes messageEncoding;
    Bytes schemaEncoding;
    Bytes schema;
    /// In a file that Simwright exported: the channel's description.
    Bytes exported;
};

/// Takes what a container holds. The bytes last only for the call.
class Contents {
public:
    virtual ~Contents() = default;

    /// Returns the number under which the topic's messages are to come.
    virtual std::size_t addTopic(const Topic& topic) = 0;
    virtual void addMessage(std::size_t topic, Time logTime, Bytes data) = 0;
    virtual void warn(const QString& warning) = 0;
    virtual void progress(double share) = 0;

    void warnAt(std::size_t offset, const QString& warning)
    {
        warn(QStringLiteral("byte %1: ").arg(offset) + warning);
    }
};

inline const QString cutOff =
    QStringLiteral("the file is cut off or damaged; what is whole before that was read");

// These throw InputError.
void readMcap(const QString& file, Contents& contents);
void readRos1Bag(const QString& file, Contents& contents);
/// A .db3 file, one that zstd has packed, or all the files that a metadata.yaml or its folder names.
void readRos2Bag(const QString& file, Contents& contents);
void readContainer(Container container, const QString& file, Contents& contents);

} // namespace simwright::ros
