#pragma once

#include "core/study/Study.h"

#include <functional>
#include <memory>

namespace simwright::study {

/// Variants that can run side by side. They are made on demand, so that a batch may hold millions.
struct Batch {
    std::size_t size = 0;
    /// Called more than once for an index, and only until the next `propose`.
    std::function<Variant(std::size_t)> variantAt;
    std::vector<qint64> seeds;
    Stage stage = Stage::Search;

    static Batch of(std::vector<Variant> variants, std::vector<qint64> seeds, Stage stage = Stage::Search)
    {
        const std::size_t size = variants.size();
        return {size, [all = std::move(variants)](std::size_t index) { return all[index]; }, std::move(seeds),
                stage};
    }
};

struct Finalist {
    VariantResult found;
    /// The same variant on fresh seeds, if it was checked.
    std::optional<VariantResult> fresh;
    /// It keeps the constraints and fails no run, on the fresh seeds too.
    bool isFeasible = false;
};

struct Conclusion {
    /// The winner, or the trade-off between objectives.
    std::vector<Finalist> front;
    /// An index into `front`.
    std::optional<std::size_t> best;
    /// Sentences for the user, such as why the search ended early.
    QStringList notes;
    /// Whatever else the method found, for summary.json.
    QJsonObject details;
};

/// Chooses the variants of a study. A study resumes by running its search again on the stored results, so
/// what it proposes must depend only on the study and on what it has learnt.
class Search {
public:
    virtual ~Search() = default;

    /// The keys of its variants' parameters, in the order of their columns.
    virtual QStringList columns() const = 0;
    /// Variants to validate before any run. Between them they name every file and plugin that it will use.
    virtual std::vector<Variant> probes() const = 0;
    /// Of the whole search, as far as it can tell now.
    virtual qint64 expectedRuns() const = 0;

    /// Empty when the search is over.
    virtual std::optional<Batch> propose() = 0;
    /// Called for each variant of the batch, in order, once all its runs have ended.
    virtual void learn(const VariantResult& result) = 0;
    /// From what it has learnt so far: a study may be cancelled at any time.
    virtual Conclusion conclusion() const = 0;
};

/// One "type" of a study's "method".
struct SearchMethod {
    QString type;
    QString label;
    QString help;
    /// The other keys of "method".
    Schema properties;
    /// It explores, and chooses variants by their results: some are expected to miss their checks.
    bool isAdaptive = false;
    /// Throws InputError. The study and the resources outlive the search.
    std::function<std::unique_ptr<Search>(const Study& study, const Settings& method, Resources& resources)>
        make;
};

} // namespace simwright::study
