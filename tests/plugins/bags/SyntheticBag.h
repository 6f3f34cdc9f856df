#pragma once

#include "tests/support/Files.h"

#include <simwright/Math.h>

#include <algorithm>
#include <vector>

// Writes bags from the formats' specifications, and shares no code with the readers.
namespace simwright::testing {

enum class Wire { Ros1, Cdr, BigEndianCdr };

/// Serialises the fields of one message.
class Packer {
public:
    explicit Packer(Wire wire) : wire_(wire) {}

    template <class Number>
    Packer& put(Number number)
    {
        while (wire_ != Wire::Ros1 && body_.size() % sizeof number != 0)
            body_ += '\xee';
        QByteArray bytes(reinterpret_cast<const char*>(&number), sizeof number);
        if (wire_ == Wire::BigEndianCdr)
            std::ranges::reverse(bytes);
        body_ += bytes;
        return *this;
    }

    Packer& text(const QByteArray& text);
    Packer& header(double time, const QByteArray& frame);
    Packer& doubles(const std::vector<double>& numbers);
    Packer& floats(const std::vector<double>& numbers);
    Packer& pose(const Pose& pose);
    /// Valid from 0.1 to 20 m.
    Packer& scan(double time, double firstAngle, double step, const std::vector<double>& ranges);
    Packer& odometry(double time, const Pose& pose);
    Packer& transform(double time, const QByteArray& parent, const QByteArray& child, const Pose& pose);
    QByteArray bytes() const;

private:
    Wire wire_;
    QByteArray body_;
};

struct SyntheticBag {
    struct Topic {
        QByteArray name;
        QByteArray type;
        QByteArray definition;
        QByteArray encoding;
        QByteArray schemaEncoding;
    };
    struct Message {
        int topic;
        qint64 timeNs;
        QByteArray data;
    };

    Wire wire = Wire::Cdr;
    std::vector<Topic> topics;
    std::vector<Message> messages;

    /// The definitions of the standard types follow `fields`, which such a type leaves empty.
    int addTopic(const QByteArray& name, const QByteArray& type, const QByteArray& fields = {});
    Packer packer() const { return Packer(wire); }
    void add(int topic, double time, const Packer& message);

    /// `compression` may also be "unchunked". A chunk holds ten messages.
    QByteArray mcap(const QByteArray& compression) const;
    QByteArray ros1(const QByteArray& compression) const;
    QByteArray db3(bool withDefinitions) const;
};

QByteArray compressed(const QByteArray& method, const QByteArray& bytes);

} // namespace simwright::testing
