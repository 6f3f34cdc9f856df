// Tunes a small driver by hill climbing. Usage: race_optimiser RACE_SET [SETTING=VALUE...]

#include <simwright/racing/RaceSet.h>

#include <algorithm>
#include <cstdio>
#include <random>

using namespace simwright::racing;

/// Keeps to the middle, at a speed that grows with the free road ahead.
struct Cruiser : Driver {
    double boldness = 8;
    double centring = 0.3;

    SensorSetup begin(const Briefing&) override { return {.raysRead = 1 << 9, .readsOpponents = false}; }

    Action drive(const Sensors& car) override
    {
        const double wantedKmh = std::max(30.0, boldness * std::sqrt(std::max(car.track[9], 0.0)));
        return {.accel = (wantedKmh - car.speedX) / 20,
                .brake = (car.speedX - wantedKmh) / 50,
                .steer = 2 * car.angle - centring * car.trackPos,
                .gear = 1 + int(std::clamp(car.speedX / 50, 0.0, 5.0))};
    }
};

/// The summed time of the whole set, with a heavy price on a race that is not finished.
double cost(RaceSet& races, Cruiser driver)
{
    double seconds = 0;
    for (int race = 0; race < races.size(); ++race) {
        const Result result = races.runNext({&driver}).results[0];
        seconds += result.outcome == Outcome::Finished ? result.totalTime : 10'000;
    }
    return seconds;
}

int main(int argc, char** argv)
try {
    if (argc < 2)
        throw std::invalid_argument("Usage: race_optimiser RACE_SET [SETTING=VALUE...]");
    RaceSet races(argv[1], {argv + 2, argv + argc});
    std::mt19937 random(1);
    std::lognormal_distribution factor(0.0, 0.2);
    Cruiser best;
    double bestCost = cost(races, best);
    std::printf("at first: %.3f s\n", bestCost);
    for (int trial = 0; trial < 20; ++trial) {
        Cruiser mutant = best;
        mutant.boldness *= factor(random);
        mutant.centring *= factor(random);
        if (const double seconds = cost(races, mutant); seconds < bestCost) {
            best = mutant;
            bestCost = seconds;
        }
    }
    std::printf("at last: %.3f s, with boldness %.2f and centring %.2f\n", bestCost, best.boldness,
                best.centring);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
