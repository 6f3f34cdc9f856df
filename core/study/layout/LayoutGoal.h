#pragma once

#include "core/study/Study.h"
#include "core/study/layout/Ledger.h"

namespace simwright::study::layout {

/// What a layout must keep: the study's constraints, and metrics that stay near the full layout's.
class LayoutGoal {
public:
    static Schema properties();
    LayoutGoal(const Study& study, const Settings& method);

    /// Call it before any verdict. Returns why no layout can be judged, or nothing.
    QString takeFullLayout(const VariantResult& full);

    Verdict verdictOf(const VariantResult& result) const;
    bool isConfirmedBy(const VariantResult& fresh) const;

    /// The first of its metrics, by which layouts are ranked.
    const QString& qualityMetric() const { return goals_.constraints.front().bound.metric; }
    bool needsCoverage() const;
    QJsonArray toJson() const;

private:
    Goals goals_;
    /// The constraints from this one on get their limits from the full layout.
    std::size_t firstRelative_;
    double tolerance_;
    bool needsConfidence_;
};

} // namespace simwright::study::layout
