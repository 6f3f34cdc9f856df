#pragma once

#include <simwright/cardeck/Detector.h>

#include <algorithm>
#include <array>

namespace simwright::cardeck {

/// One vehicle's real passage under one post.
struct TruePassage {
    PostId post{};
    Time begin{};
    /// Empty while the vehicle is still there.
    std::optional<Time> end;
    /// When it came to a stop there, if it did.
    std::optional<Time> stop;
    bool isSlow = false;
    /// Names the vehicle in events.
    QString label;

    bool shows(Pattern pattern) const
    {
        return pattern == Pattern::Stopped ? stop.has_value() : pattern != Pattern::Slow || isSlow;
    }

    Time onsetOf(Pattern pattern) const { return pattern == Pattern::Stopped ? stop.value_or(begin) : begin; }
};

/// What really happened under the posts: from the world as it runs, or all at once from an event list.
struct Passages {
    std::vector<TruePassage> all;
    /// Indices into `all`, in order of their beginning.
    List<PostId, std::vector<std::size_t>> byPost;
    /// Indices of those that are over, in the order in which they ended.
    std::vector<std::size_t> ended;
    /// An event list may tell of some posts and patterns only. The others are not scored.
    List<PostId, bool> knowsPost;
    std::array<bool, patternCount> knowsPattern{};
    /// How far apart in time a finding and its passage may be.
    Time tolerance{};

    Passages() = default;
    explicit Passages(std::size_t postCount) : byPost(postCount), knowsPost(postCount, false) {}

    std::size_t add(TruePassage passage)
    {
        byPost[passage.post].push_back(all.size());
        all.push_back(std::move(passage));
        return all.size() - 1;
    }

    bool knows(PostId post, Pattern pattern) const
    {
        return knowsPost[post] && knowsPattern.at(static_cast<std::size_t>(pattern));
    }

    double count(PostId post, Pattern pattern) const
    {
        return static_cast<double>(std::ranges::count_if(
            byPost[post], [&](std::size_t index) { return all[index].shows(pattern); }));
    }
};

inline constexpr std::array<Pattern, patternCount> allPatterns{Pattern::Length, Pattern::Shape,
                                                               Pattern::Stopped, Pattern::Slow};

inline const QString& nameOf(Pattern pattern)
{
    return patternNames.at(static_cast<qsizetype>(pattern));
}

} // namespace simwright::cardeck
