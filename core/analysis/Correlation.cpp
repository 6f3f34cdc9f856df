#include "core/analysis/Correlation.h"

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <bit>

namespace simwright::analysis {
namespace {

/// Sums over the cells that overlap at one lag.
struct Moments {
    double count = 0;
    double a = 0;
    double b = 0;
    double aa = 0;
    double bb = 0;
    double ab = 0;

    Correlation correlation() const
    {
        // The inputs have unit variance, so a variance below this is rounding.
        constexpr double flat = 1e-7;
        const double cells = std::round(count);
        if (cells < 2)
            return {};
        const double spreadA = aa - a * a / cells;
        const double spreadB = bb - b * b / cells;
        if (std::min(spreadA, spreadB) <= flat * cells)
            return {0, cells};
        return {std::clamp((ab - a * b / cells) / std::sqrt(spreadA * spreadB), -1.0, 1.0), cells};
    }
};

/// With a mean of 0 and a variance of 1, or all 0 if it is flat.
std::vector<double> standardised(std::span<const double> cells)
{
    const auto values = Eigen::Map<const Eigen::ArrayXd>(cells.data(), std::ssize(cells));
    const auto count = static_cast<double>(std::max<Eigen::Index>(1, values.isFinite().count()));
    const double mean = values.isFinite().select(values, 0).sum() / count;
    const double deviation = std::sqrt(values.isFinite().select(values - mean, 0).square().sum() / count);
    const double scale = deviation > 0 ? 1 / deviation : 0;
    std::vector<double> result(cells.size());
    std::ranges::transform(cells, result.begin(), [&](double value) { return (value - mean) * scale; });
    return result;
}

Moments momentsAt(const std::vector<double>& a, const std::vector<double>& b, std::ptrdiff_t lag)
{
    Moments sums;
    const std::ptrdiff_t end = std::min(std::ssize(a), std::ssize(b) - lag);
    for (std::ptrdiff_t i = std::max<std::ptrdiff_t>(0, -lag); i < end; ++i) {
        const double x = a[i];
        const double y = b[i + lag];
        if (!std::isnan(x + y))
            sums = {sums.count + 1,  sums.a + x,      sums.b + y,
                    sums.aa + x * x, sums.bb + y * y, sums.ab + x * y};
    }
    return sums;
}

/// Each sum is the cross-correlation of a power of `a` with a power of `b`, in which a missing cell is 0.
std::vector<Moments> momentsByFft(const std::vector<double>& a, const std::vector<double>& b, LagRange lags)
{
    using Spectrum = std::vector<std::complex<double>>;
    const std::size_t size = std::bit_ceil(a.size() + b.size());
    Eigen::FFT<double> fft;
    fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
    std::vector<double> buffer;

    const auto spectraOfPowers = [&](const std::vector<double>& cells) {
        std::array<Spectrum, 3> spectra;
        buffer.assign(size, 0);
        for (std::size_t power = 0; power < spectra.size(); ++power) {
            for (std::size_t i = 0; i < cells.size(); ++i)
                buffer[i] = std::isnan(cells[i]) ? 0 : (power == 0 ? 1 : buffer[i] * cells[i]);
            fft.fwd(spectra[power], buffer);
        }
        return spectra;
    };
    const auto powersOfA = spectraOfPowers(a);
    const auto powersOfB = spectraOfPowers(b);

    std::vector<Moments> moments(lags.size());
    Spectrum product(powersOfA[0].size());
    const auto fill = [&](double Moments::*sum, int powerOfA, int powerOfB) {
        for (std::size_t i = 0; i < product.size(); ++i)
            product[i] = std::conj(powersOfA[powerOfA][i]) * powersOfB[powerOfB][i];
        fft.inv(buffer, product);
        const std::ptrdiff_t last = std::min(lags.last, std::ssize(b) - 1);
        for (std::ptrdiff_t lag = std::max(lags.first, 1 - std::ssize(a)); lag <= last; ++lag)
            moments[lag - lags.first].*sum = buffer[lag < 0 ? lag + std::ssize(buffer) : lag];
    };
    fill(&Moments::count, 0, 0);
    fill(&Moments::a, 1, 0);
    fill(&Moments::b, 0, 1);
    fill(&Moments::aa, 2, 0);
    fill(&Moments::bb, 0, 2);
    fill(&Moments::ab, 1, 1);
    return moments;
}

} // namespace

std::vector<Correlation> crossCorrelate(std::span<const double> a, std::span<const double> b, LagRange lags)
{
    constexpr std::size_t fewestLagsForFft = 128;
    const std::vector<double> x = standardised(a);
    const std::vector<double> y = standardised(b);
    std::vector<Correlation> result;
    result.reserve(lags.size());
    if (lags.size() < fewestLagsForFft) {
        for (std::ptrdiff_t lag = lags.first; lag <= lags.last; ++lag)
            result.push_back(momentsAt(x, y, lag).correlation());
    } else {
        for (const Moments& moments : momentsByFft(x, y, lags))
            result.push_back(moments.correlation());
    }
    return result;
}

} // namespace simwright::analysis
