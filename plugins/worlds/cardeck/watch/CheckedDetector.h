#pragma once

#include <simwright/cardeck/Detector.h>

namespace simwright::cardeck {

/// A detector that has been started on some posts, and is held to its contract.
class CheckedDetector {
public:
    /// `site` and `posts` outlive it.
    CheckedDetector(Bound<Detector> detector, const Site& site, const Posts& posts);

    /// What it found in this cycle. Valid until the next call.
    std::span<const Finding> detect(const Readings& readings);
    const Picture& picture() const { return picture_; }

private:
    void check(const Finding& finding, Time now) const;
    void checkPicture();

    Bound<Detector> detector_;
    const Site& site_;
    const Posts& posts_;
    Picture picture_;
    std::vector<Finding> found_;
    /// The track numbers of the last cycle, which are known to differ.
    std::vector<int> numbers_;
};

/// Every post sound and clear, and no tracks.
Picture emptyPicture(std::size_t postCount);

} // namespace simwright::cardeck
