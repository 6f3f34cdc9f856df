#include "app/workbench/studies/PlotPages.h"

#include "app/workbench/studies/FigureView.h"
#include "app/workbench/studies/Widgets.h"
#include "core/study/report/Figures.h"

#include <QBoxLayout>

namespace simwright {
namespace {

using study::FigureStyle;

class PlotPage : public ResultsPage {
protected:
    /// Whether a mark stands for all the runs of a variant.
    explicit PlotPage(bool marksVariants) : marksVariants_(marksVariants)
    {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(4, 4, 4, 4);
        column->addLayout(lists_);
        column->addWidget(view_, 1);
        connect(view_, &FigureView::picked, this, &ResultsPage::picked);
        connect(view_, &FigureView::activated, this, &ResultsPage::activated);
    }

    QComboBox* addList(const QString& name, const QString& label, int stretch = 2)
    {
        QComboBox* list = named(listBox(), name);
        if (!label.isEmpty()) {
            lists_->addSpacing(6);
            lists_->addWidget(new QLabel(label));
        }
        lists_->addWidget(list, stretch);
        connect(list, &QComboBox::activated, this, [this, list] {
            chosen_[list] = list->currentText();
            showResults();
            showPicked();
        });
        return list;
    }

    /// What the user has chosen stays, for as long as it is offered. Returns the index of the current entry.
    int offer(QComboBox* list, const QStringList& entries, const QString& usual)
    {
        if (std::exchange(offered_[list], entries) != entries) {
            list->clear();
            list->addItems(entries);
        }
        list->setCurrentText(entries.contains(chosen_[list]) ? chosen_[list] : usual);
        return list->currentIndex();
    }

    void forgetChoice(QComboBox* list) { chosen_.remove(list); }

    /// There are results, with metrics.
    virtual FigureView::Layout plot() = 0;

private:
    void showResults() final
    {
        const bool hasMetrics = results_ && !results_->metrics.isEmpty();
        view_->setFigure(hasMetrics ? plot() : FigureView::Layout(), tr("No run has given results."));
    }

    void showPicked() final
    {
        view_->mark([results = results_, picked = picked_, byVariant = marksVariants_](std::size_t run) {
            return picked && (run == *picked ||
                              (byVariant && results->runs[run].variant == results->runs[*picked].variant));
        });
    }

    bool marksVariants_;
    QBoxLayout* lists_ = new QHBoxLayout;
    FigureView* view_ = new FigureView;
    QHash<QComboBox*, QStringList> offered_;
    QHash<QComboBox*, QString> chosen_;
};

class HeatMapPage final : public PlotPage {
public:
    HeatMapPage() : PlotPage(false) {}

private:
    FigureView::Layout plot() override
    {
        const auto [across, up] = study::usualHeatFactors(*results_);
        offer(metric_, results_->metrics, study::mainMetric(*results_));
        offer(across_, study::factorsOf(*results_), across);
        offer(up_, study::factorsOf(*results_), up);
        return [map = study::heatMapOf(*results_, across_->currentText(), up_->currentText(),
                                       metric_->currentText())](const FigureStyle& style) {
            return study::figureOf(map, style);
        };
    }

    QComboBox* metric_ = addList("metric", tr("Metric"));
    QComboBox* across_ = addList("across", tr("Across"));
    QComboBox* up_ = addList("up", tr("Up"));
};

class BoxPlotPage final : public PlotPage {
public:
    BoxPlotPage() : PlotPage(false) {}

private:
    FigureView::Layout plot() override
    {
        offer(metric_, results_->metrics, study::mainMetric(*results_));
        offer(factor_, study::factorsOf(*results_), study::usualBoxFactor(*results_));
        return [boxes = study::boxPlotOf(*results_, factor_->currentText(), metric_->currentText())](
                   const FigureStyle& style) { return study::figureOf(boxes, style); };
    }

    QComboBox* metric_ = addList("metric", tr("Metric"));
    QComboBox* factor_ = addList("factor", tr("A box for each"));
};

class ParetoPage final : public PlotPage {
public:
    ParetoPage() : PlotPage(true) {}

private:
    struct Side {
        QComboBox* criterion;
        QComboBox* direction;
        QString last;
    };

    study::Criterion criterionOf(Side& side, const std::vector<study::Criterion>& criteria, std::size_t usual)
    {
        QStringList names;
        for (const study::Criterion& each : criteria)
            names.append(each.isParameter && results_->metrics.contains(each.name)
                             ? tr("%1 (set)").arg(each.name)
                             : each.name);
        study::Criterion criterion =
            criteria[offer(side.criterion, names, names[static_cast<qsizetype>(usual)])];
        if (std::exchange(side.last, side.criterion->currentText()) != side.criterion->currentText())
            forgetChoice(side.direction);
        const QStringList ways{tr("Minimise"), tr("Maximise")};
        criterion.isMaximised = offer(side.direction, ways, ways[criterion.isMaximised ? 1 : 0]) == 1;
        return criterion;
    }

    FigureView::Layout plot() override
    {
        const std::vector<study::Criterion> criteria = study::criteriaOf(*results_);
        const auto [x, y] = study::usualCriteria(*results_).value_or(
            std::pair<std::size_t, std::size_t>(0, std::min<std::size_t>(1, criteria.size() - 1)));
        return [results = results_, points = study::paretoPlotOf(*results_, criterionOf(x_, criteria, x),
                                                                 criterionOf(y_, criteria, y))](
                   const FigureStyle& style) { return study::figureOf(points, *results, style); };
    }

    Side x_{addList("x", tr("Across")), addList("xWay", {}, 1)};
    Side y_{addList("y", tr("Up")), addList("yWay", {}, 1)};
};

} // namespace

ResultsPage* newHeatMapPage()
{
    return new HeatMapPage;
}

ResultsPage* newBoxPlotPage()
{
    return new BoxPlotPage;
}

ResultsPage* newParetoPage()
{
    return new ParetoPage;
}

} // namespace simwright
