#pragma once

#include <simwright/racing/Driver.h>

#include <map>

namespace simwright::racing {

/// The strategy type that stands for a driver of the calling program. This library is its plugin.
inline const QString guestType = QStringLiteral("guest_driver");

struct Guest {
    Driver* driver = nullptr;
    /// A race that cannot begin tells its drivers nothing.
    Result result{.outcome = Outcome::Failed};
};

/// By strategy id.
using Guests = std::map<QString, Guest>;

/// While it lives, the strategies of `guestType` that this thread makes are these drivers.
class Invitation {
public:
    explicit Invitation(Guests& guests);
    ~Invitation();
};

} // namespace simwright::racing
