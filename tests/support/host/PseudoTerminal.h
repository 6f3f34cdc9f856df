#pragma once

#include <QString>

#include <cstdlib>
#include <fcntl.h>
#include <stdexcept>
#include <unistd.h>

namespace simwright::testing {

/// A serial port, with the test as the device at its other end.
class PseudoTerminal {
public:
    PseudoTerminal()
    {
        if (device_ < 0 || grantpt(device_) != 0 || unlockpt(device_) != 0)
            throw std::runtime_error("no pseudo-terminal is available");
    }
    PseudoTerminal(const PseudoTerminal&) = delete;
    PseudoTerminal& operator=(const PseudoTerminal&) = delete;
    ~PseudoTerminal() { unplug(); }

    QString path() const { return ptsname(device_); }
    void unplug() { close(std::exchange(device_, -1)); }

    void send(const QByteArray& bytes) const
    {
        if (write(device_, bytes.data(), bytes.size()) != bytes.size())
            throw std::runtime_error("cannot write to the pseudo-terminal");
    }

private:
    int device_ = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
};

} // namespace simwright::testing
