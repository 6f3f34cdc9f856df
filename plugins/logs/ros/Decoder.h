#pragma once

#include "Definition.h"

namespace simwright::ros {

/// A decoded message or one of its fields, whatever the encoding was.
struct Value {
    /// Bulk is data that is passed over, such as an image's pixels.
    enum class Kind { Absent, Number, Numbers, Text, Message, List, Bulk };

    Kind kind = Kind::Absent;
    std::string name;
    /// The text, or a message's type.
    std::string text;
    double scalar = 0;
    std::vector<double> numbers;
    std::vector<Value> children;

    /// An absent value if there is no such field.
    const Value& operator[](std::string_view field) const;
    explicit operator bool() const { return kind != Kind::Absent; }
    /// NaN unless it is a number.
    double number() const;
};

class Decoder {
public:
    /// Takes the encodings by their names in MCAP. Throws Unreadable.
    Decoder(Bytes messageEncoding, Bytes typeName, Bytes schemaEncoding, Bytes schema);

    /// Valid until the next call, which reuses its memory. Throws Unreadable.
    const Value& decode(Bytes data);

private:
    Encoding encoding_;
    std::string typeName_;
    Definition definition_;
    Value message_;
};

} // namespace simwright::ros
