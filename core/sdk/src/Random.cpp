#include <simwright/Random.h>

#include <bit>
#include <cmath>

namespace simwright {
namespace {

std::uint64_t splitMix(std::uint64_t& state)
{
    std::uint64_t bits = state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

} // namespace

Random::Random(std::uint64_t seed, const QString& name)
{
    std::uint64_t mixed = splitMix(seed);
    for (const QChar letter : name) {
        mixed ^= letter.unicode();
        mixed = splitMix(mixed);
    }
    for (std::uint64_t& word : state_)
        word = splitMix(mixed);
}

std::uint64_t Random::next()
{
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
}

double Random::uniform()
{
    return static_cast<double>(next() >> 11) * 0x1p-53;
}

double Random::uniform(double low, double high)
{
    return low + (high - low) * uniform();
}

std::uint64_t Random::below(std::uint64_t count)
{
    const std::uint64_t biased = -count % count;
    std::uint64_t draw = next();
    while (draw < biased)
        draw = next();
    return draw % count;
}

bool Random::chance(double probability)
{
    return uniform() < probability;
}

double Random::normal(double mean, double deviation)
{
    // Marsaglia's polar method.
    while (true) {
        const double u = uniform(-1, 1);
        const double v = uniform(-1, 1);
        const double square = u * u + v * v;
        if (square > 0 && square < 1)
            return mean + deviation * u * std::sqrt(-2 * std::log(square) / square);
    }
}

} // namespace simwright
