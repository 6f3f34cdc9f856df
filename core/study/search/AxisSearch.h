#pragma once

#include "core/study/Search.h"

#include <span>

namespace simwright::study {

/// What sweeps and optimisers share: they vary the study's axes, keep the variants that no other beats, and
/// end by running those on fresh seeds.
class AxisSearch : public Search {
public:
    QStringList columns() const final;
    std::vector<Variant> probes() const final;
    qint64 expectedRuns() const final;
    std::optional<Batch> propose() final;
    void learn(const VariantResult& result) final;
    Conclusion conclusion() const final;

protected:
    AxisSearch(const Study& study, qint64 usualFreshSeeds);

    /// `propose`, up to the check on fresh seeds.
    virtual std::optional<Batch> explore() = 0;
    /// The score of each explored variant, in order.
    virtual void observe(const Score&) {}
    virtual qint64 expectedVariants() const = 0;

    const Study& study() const { return study_; }
    /// One share for each axis.
    Variant variantAt(std::span<const double> shares) const;
    void note(const QString& sentence) { notes_.append(sentence); }

private:
    struct Leader {
        Score score;
        Finalist finalist;
    };

    void consider(const Score& score, const VariantResult& result);
    void thinLeaders(std::size_t most);

    const Study& study_;
    qint64 freshSeeds_;
    std::vector<Leader> leaders_;
    qint64 explored_ = 0;
    bool isExplored_ = false;
    std::size_t checked_ = 0;
    QStringList notes_;
};

/// `count` points in the unit cube, by axis and then by point. Each axis has one in each of `count` strips.
std::vector<std::vector<float>> latinHypercube(std::size_t count, const std::vector<Axis>& axes, qint64 seed);

/// The seed of a method's own draws.
Property methodSeedProperty();

} // namespace simwright::study
