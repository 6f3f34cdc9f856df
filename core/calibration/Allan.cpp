#include "core/calibration/Allan.h"

#include <simwright/Channel.h>

namespace simwright::calibration {

double Allan::Terms::variance(std::size_t samples) const
{
    const auto m = static_cast<double>(samples);
    return white * white / m + walk * walk * (2 * m * m + 1) / (6 * m);
}

Allan::Allan(std::span<const double> readings)
{
    for (const double reading : readings) {
        if (!isValue(reading))
            continue;
        if (size() == 0)
            origin_ = reading;
        sums_.push_back(sums_.back() + (reading - origin_));
    }
}

double Allan::deviation(std::size_t samples) const
{
    if (2 * samples > size())
        return notSent;
    const std::size_t count = sums_.size() - 2 * samples;
    double squares = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double step = sums_[i + 2 * samples] - 2 * sums_[i + samples] + sums_[i];
        squares += step * step;
    }
    return std::sqrt(squares / (2 * static_cast<double>(count))) / static_cast<double>(samples);
}

std::vector<std::size_t> Allan::clusterSizes() const
{
    std::vector<std::size_t> sizes;
    for (std::size_t decade = 1; decade <= size(); decade *= 10) {
        for (const std::size_t samples : {decade, 2 * decade, 5 * decade}) {
            if (5 * samples <= size())
                sizes.push_back(samples);
        }
    }
    return sizes;
}

Allan::Terms Allan::terms() const
{
    const std::vector<std::size_t> sizes = clusterSizes();
    std::vector<double> measured;
    for (const std::size_t samples : sizes)
        measured.push_back(std::pow(deviation(samples), 2));
    Terms terms{deviation(1)};
    // Least squares on the variances, relative to the last round's curve.
    for (int round = 0; round < 10 && terms.variance(1) > 0; ++round) {
        double aa = 0;
        double ab = 0;
        double bb = 0;
        double ay = 0;
        double by = 0;
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            // Long clusters are few. Short ones are many, but no real sensor is quite white.
            const double doubt = 1.3 * static_cast<double>(sizes[i]) / static_cast<double>(size()) + 0.01;
            const double weight = 1 / (doubt * std::pow(terms.variance(sizes[i]), 2));
            const double a = Terms{1, 0}.variance(sizes[i]);
            const double b = Terms{0, 1}.variance(sizes[i]);
            aa += weight * a * a;
            ab += weight * a * b;
            bb += weight * b * b;
            ay += weight * a * measured[i];
            by += weight * b * measured[i];
        }
        const double determinant = aa * bb - ab * ab;
        const double white = (ay * bb - by * ab) / determinant;
        const double walk = (by * aa - ay * ab) / determinant;
        if (!(walk > 0))
            terms = {std::sqrt(ay / aa), 0};
        else
            terms = white > 0 ? Terms{std::sqrt(white), std::sqrt(walk)} : Terms{0, std::sqrt(by / bb)};
    }
    // A walk that never rises above the white noise is the scatter of the last few points.
    if (!sizes.empty() && terms.variance(sizes.back()) < 2 * Terms{terms.white}.variance(sizes.back()))
        terms.walk = 0;
    return terms;
}

} // namespace simwright::calibration
