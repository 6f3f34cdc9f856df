#pragma once

#include "Cursor.h"

#include <string>
#include <vector>

namespace simwright::ros {

enum class Encoding { Ros1, Cdr, Json };

enum class Element {
    Int8,
    UInt8,
    Int16,
    UInt16,
    Int32,
    UInt32,
    Int64,
    UInt64,
    Float32,
    Float64,
    String,
    WideString,
    Message,
};

struct Field {
    enum class Count { One, Fixed, Sequence };

    std::string name;
    Element element = Element::Message;
    Count count = Count::One;
    std::uint32_t fixedCount = 0;
    /// For a message: its place in the Definition.
    std::size_t type = 0;
};

struct MessageType {
    std::string name;
    std::vector<Field> fields;
};

/// A message's type, then those that it is made of.
using Definition = std::vector<MessageType>;

/// "sensor_msgs/msg/Imu" gives "sensor_msgs/Imu".
std::string shortTypeName(Bytes name);

/// `text` is a .msg file followed by those it depends on, as bags store them, or OMG IDL if `isIdl`. For CDR,
/// the common types need not be in it. Throws Unreadable.
Definition parseDefinition(Bytes typeName, Bytes text, Encoding encoding, bool isIdl);

} // namespace simwright::ros
