#pragma once

#include "core/study/layout/Choice.h"

#include <QString>

#include <coroutine>
#include <optional>
#include <utility>

namespace simwright::study::layout {

struct Proposal {
    Choice choice;
    /// How the search came by it, for results.
    QString origin;
};

/// Layouts that can run side by side.
using Round = std::vector<Proposal>;

/// A coroutine that yields rounds. When it goes on, the ledger has the verdicts of the last.
class Rounds {
public:
    struct promise_type {
        const Round* latest = nullptr;

        Rounds get_return_object() { return Rounds(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() const noexcept { return {}; }
        std::suspend_always final_suspend() const noexcept { return {}; }
        std::suspend_always yield_value(const Round& round) noexcept
        {
            latest = &round;
            return {};
        }
        void return_void() const noexcept {}
        void unhandled_exception() const { throw; }
    };

    Rounds(Rounds&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    ~Rounds()
    {
        if (handle_)
            handle_.destroy();
    }

    /// Empty at the end.
    std::optional<Round> next()
    {
        if (!handle_.done())
            handle_.resume();
        return handle_.done() ? std::nullopt : std::optional(*handle_.promise().latest);
    }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Rounds(Handle handle) : handle_(handle) {}

    Handle handle_;
};

} // namespace simwright::study::layout
