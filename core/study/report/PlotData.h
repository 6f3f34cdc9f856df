#pragma once

#include "core/study/report/StudyResults.h"

// The numbers behind the plots. Heat maps and boxes leave out the runs on fresh seeds.
namespace simwright::study {

/// What runs can be grouped by: a parameter's name, or one of these.
namespace factors {
inline const QString variant = QStringLiteral("variant");
inline const QString seed = QStringLiteral("seed");
} // namespace factors

/// The parameters, then the variant and the seed.
QStringList factorsOf(const StudyResults& results);
/// The first that the goals name, or else the first that is shown. Empty if no run has results.
QString mainMetric(const StudyResults& results);

struct HeatMap {
    struct Cell {
        Spread spread;
        /// Its first run. Empty if it has none.
        std::optional<std::size_t> run;
    };

    QString across;
    QString up;
    QString metric;
    /// Many different numbers are gathered into ranges of equal width.
    QStringList columns;
    QStringList rows;
    /// Row by row.
    std::vector<Cell> cells;
    /// Runs whose values did not find room.
    std::size_t leftOut = 0;
};

HeatMap heatMapOf(const StudyResults& results, const QString& across, const QString& up,
                  const QString& metric);
/// The two factors that a heat map starts with.
std::pair<QString, QString> usualHeatFactors(const StudyResults& results);

struct BoxPlot {
    struct Sample {
        double value = 0;
        std::size_t run = 0;
    };

    struct Box {
        QString label;
        /// From the lowest up. The figures below hold only if there are any.
        std::vector<Sample> samples;
        double lowerQuartile = 0;
        double median = 0;
        double upperQuartile = 0;
        /// The farthest samples within one and a half times the box's length of it.
        double lowWhisker = 0;
        double highWhisker = 0;
    };

    QString factor;
    QString metric;
    std::vector<Box> boxes;
    std::size_t leftOut = 0;
};

BoxPlot boxPlotOf(const StudyResults& results, const QString& factor, const QString& metric);
QString usualBoxFactor(const StudyResults& results);

/// A metric or a numeric parameter, and which way is better.
struct Criterion {
    QString name;
    bool isParameter = false;
    bool isMaximised = false;
    OverSeeds overSeeds = OverSeeds::Mean;
    /// What the study's constraints ask of it.
    std::vector<double> limits;
};

/// The numeric parameters and then the metrics, each as the study's goals see it.
std::vector<Criterion> criteriaOf(const StudyResults& results);

struct ParetoPlot {
    struct Point {
        double x = 0;
        double y = 0;
        std::size_t variant = 0;
        Stage stage = Stage::Search;
        /// None of its runs failed, and it keeps the constraints on the metrics that are not plotted.
        bool isEligible = true;
    };

    Criterion x;
    Criterion y;
    std::vector<Point> points;
    /// The eligible points of the search that no other beats, from the best x on, as indices.
    std::vector<std::size_t> front;
};

ParetoPlot paretoPlotOf(const StudyResults& results, const Criterion& x, const Criterion& y);
/// Two objectives, or else a parameter against the main metric, as indices into `criteriaOf`.
/// Empty if the study has neither.
std::optional<std::pair<std::size_t, std::size_t>> usualCriteria(const StudyResults& results);

} // namespace simwright::study
