#include "Findings.h"

namespace simwright::cardeck::fusion {
namespace {

/// A passage may go on after a break, so its end is not believed at once.
constexpr double settleTime = 0.5;

} // namespace

void addFindings(double now, Target& vehicle, const Tuning& tuning, std::vector<Finding>& found)
{
    Trail& trail = vehicle.trail;
    for (Contact& contact : trail.contacts()) {
        const Sighting& seen = contact.sighting;
        const bool isOver = !contact.isOpen() && now - seen.end >= settleTime;
        if (contact.isReported || !(isOver || contact.hasStopped))
            continue;
        contact.isReported = true;
        const double speed = trail.meanSpeedAt(contact);
        const auto addIf = [&](bool isShown, Pattern pattern) {
            if (isShown)
                found.push_back({pattern, contact.station->post, fromSeconds(seen.begin),
                                 fromSeconds(seen.end), vehicle.number, trail.length().value_or(0),
                                 trail.height(), contact.hasStopped ? 0 : speed});
        };
        addIf(trail.likelyLength() <= tuning.mostLength, Pattern::Length);
        addIf(trail.hasVehicleShape(), Pattern::Shape);
        addIf(contact.hasStopped, Pattern::Stopped);
        addIf(contact.hasStopped || (contact.state == Contact::State::Closed && speed < tuning.slowSpeed),
              Pattern::Slow);
    }
}

} // namespace simwright::cardeck::fusion
