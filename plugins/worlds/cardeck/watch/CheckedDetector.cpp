#include "CheckedDetector.h"

#include <algorithm>

namespace simwright::cardeck {

Picture emptyPicture(std::size_t postCount)
{
    return {List<PostId, Health>(postCount, Health::Sound), List<PostId, bool>(postCount, false), {}};
}

CheckedDetector::CheckedDetector(Bound<Detector> detector, const Site& site, const Posts& posts)
    : detector_(std::move(detector)), site_(site), posts_(posts), picture_(emptyPicture(posts.size()))
{
    detector_.call([&](Detector& strategy) { strategy.start(site, posts); });
}

std::span<const Finding> CheckedDetector::detect(const Readings& readings)
{
    found_.clear();
    detector_.call([&](Detector& strategy) { strategy.detect(readings, picture_, found_); });
    for (const Finding& finding : found_)
        check(finding, readings.now);
    checkPicture();
    return found_;
}

void CheckedDetector::check(const Finding& finding, Time now) const
{
    if (static_cast<std::size_t>(finding.post) >= posts_.size())
        detector_.reject(QStringLiteral("a finding names post %1, and there are %2")
                             .arg(static_cast<std::size_t>(finding.post))
                             .arg(posts_.size()));
    const auto refuse = [&](const char* cause) {
        detector_.reject(QStringLiteral("a finding at %1 %2").arg(posts_[finding.post].id, cause));
    };
    if (static_cast<std::size_t>(finding.pattern) >= patternCount)
        refuse("has an unknown pattern");
    if (finding.begin > finding.end)
        refuse("ends before it begins");
    if (finding.end > now)
        refuse("ends in the future");
    if (!std::isfinite(finding.length + finding.height + finding.speed))
        refuse("has a measure that is not finite");
}

void CheckedDetector::checkPicture()
{
    if (picture_.health.size() != posts_.size() || picture_.standing.size() != posts_.size())
        detector_.reject(
            QStringLiteral("its picture must have one entry for each of the %1 posts").arg(posts_.size()));
    const auto refuse = [&](int number, const char* cause) {
        detector_.reject(QStringLiteral("track %1 %2").arg(number).arg(cause));
    };
    for (const Track& track : picture_.tracks) {
        if (track.number < 1)
            refuse(track.number, "has a number below 1");
        if (static_cast<std::size_t>(track.lane) >= site_.lanes.size())
            refuse(track.number, "is in a lane that does not exist");
        if (!std::isfinite(track.along + track.length + track.height + track.speed))
            refuse(track.number, "has a measure that is not finite");
    }
    if (std::ranges::equal(picture_.tracks, numbers_, {}, &Track::number))
        return;
    numbers_.resize(picture_.tracks.size());
    std::ranges::transform(picture_.tracks, numbers_.begin(), &Track::number);
    std::vector<int> sorted = numbers_;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
        refuse(*twice, "is listed twice");
}

} // namespace simwright::cardeck
