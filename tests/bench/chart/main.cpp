// Frame times of a chart that is panned and zoomed over ten million noisy rows. It needs a display.
#include "app/workbench/charts/Chart.h"
#include "app/workbench/charts/SpaceTimeMap.h"
#include "app/workbench/style/Theme.h"
#include "core/analysis/Track.h"

#include <simwright/Random.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>
#include <qcustomplot.h>

#include <cstdio>
#include <numeric>

using namespace simwright;

namespace {

constexpr int rows = 10'000'000;
constexpr double seconds = rows / 1000.0;
constexpr double targetMs = 33;
constexpr QSize size(1300, 400);

SignalPtr noisySignal()
{
    Random random(1, "chart");
    analysis::SignalBuilder builder({"range", "m"});
    for (int row = 0; row < rows; ++row) {
        const double value = 5 + std::sin(row * 2e-6) + random.normal(0, 0.5);
        builder.append(std::chrono::milliseconds(row), random.chance(1e-4) ? noReturn : value);
    }
    return builder.signal();
}

/// Pans across the whole series, zooms in to a hundred samples, and pans there.
std::vector<Extent> tour(int stepsPerLeg)
{
    std::vector<Extent> views;
    for (int step = 0; step < stepsPerLeg; ++step) {
        const double share = static_cast<double>(step) / stepsPerLeg;
        views.push_back(shifted({0, 0.9 * seconds}, 0.1 * seconds * share));
        views.push_back(zoomed({0, seconds}, seconds / 3, std::pow(1e-5, share)));
        views.push_back(shifted({0, 2}, seconds / 2 + share));
    }
    return views;
}

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    QApplication::processEvents();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Returns the worst frame.
double measure(const char* name, QWidget& widget, int stepsPerLeg,
               const std::function<void(const Extent&)>& showView)
{
    std::vector<double> frames;
    for (const Extent& view : tour(stepsPerLeg)) {
        frames.push_back(millisecondsOf([&] {
            showView(view);
            widget.repaint();
        }));
    }
    const double worst = std::ranges::max(frames);
    std::printf("  %-32s mean %7.1f ms, worst %7.1f ms over %zu frames\n", name,
                std::reduce(frames.begin(), frames.end()) / static_cast<double>(frames.size()), worst,
                frames.size());
    return worst;
}

void expose(QWidget& widget)
{
    widget.resize(size);
    widget.show();
    if (!QTest::qWaitForWindowExposed(&widget))
        qFatal("the window did not appear");
}

double measureChart(const SignalPtr& signal)
{
    TimeAxis axis;
    axis.setWhole({0, seconds});
    Chart chart(axis);
    expose(chart);
    const Curve curve = CurveMaker().make({.name = "range", .color = seriesColor(0)}, {"range", signal}, 0);
    const double first = millisecondsOf([&] {
        chart.setChartData({.curves = {curve}});
        chart.repaint();
    });
    std::printf("  first frame, which builds a pyramid of %.1f MB: %.0f ms\n",
                static_cast<double>(curve.pyramid->bytes()) / 1e6, first);
    return measure("Simwright", chart, 60, [&](const Extent& view) { axis.setVisible(view); });
}

/// A row of 48 sensors with 20,000 samples each, spread over the same time.
double measureMap()
{
    constexpr int bands = 48;
    constexpr int samples = 20'000;
    Random random(1, "map");
    CurveMaker maker;
    PlotMap frame{.lowIsBright = true};
    ChartData data{.frame = {.left = {{}, Extent{0, bands}}}};
    for (int band = 0; band < bands; ++band) {
        analysis::SignalBuilder builder({"range", "m"});
        for (int sample = 0; sample < samples; ++sample)
            builder.append(fromSeconds(seconds * sample / samples), random.uniform(1, 3));
        frame.bands.push_back({{}, {band + 0.0, band + 1.0}});
        data.curves.push_back(maker.make({}, {{}, builder.signal()}, 0));
    }
    data.map = std::make_shared<SpaceTimeMap>(frame, data.curves);
    TimeAxis axis;
    Chart chart(axis);
    chart.setChartData(data);
    expose(chart);
    return measure("A map of 48 x 20,000 samples", chart, 30,
                   [&](const Extent& view) { axis.setVisible(view); });
}

void measureBaseline(const Signal& signal)
{
    QVector<QCPGraphData> points;
    points.reserve(rows);
    for (std::size_t i = 0; i < signal.size(); ++i)
        points.append({toSeconds(signal.time(i)), isValue(signal.value(i)) ? signal.value(i) : notSent});
    QCustomPlot plot;
    expose(plot);
    plot.setPlottingHint(QCP::phFastPolylines);
    plot.addGraph()->data()->set(points, true);
    plot.graph()->setAntialiased(false);
    plot.rescaleAxes();
    measure("QCustomPlot with the whole series", plot, 15, [&](const Extent& view) {
        plot.xAxis->setRange(view.low, view.high);
        plot.replot(QCustomPlot::rpQueuedRefresh);
    });
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "xcb");
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    std::printf("Panning and zooming %d rows at %d x %d pixels, painting included\n", rows, size.width(),
                size.height());
    const SignalPtr signal = noisySignal();
    const double ofCurve = measureChart(signal);
    const double worst = std::max(ofCurve, measureMap());
    measureBaseline(*signal);
    std::printf("  target: every frame under %.0f ms: %s\n", targetMs, worst < targetMs ? "met" : "MISSED");
}
