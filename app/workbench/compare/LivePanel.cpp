#include "app/workbench/compare/LivePanel.h"

#include "app/workbench/charts/Chart.h"
#include "app/workbench/charts/Tools.h"
#include "app/workbench/compare/LogEdits.h"
#include "app/workbench/compare/LogPreview.h"
#include "app/workbench/style/FileDialogs.h"
#include "app/workbench/style/Theme.h"
#include "core/logs/LiveFeed.h"
#include "core/record/Snapshot.h"
#include "core/scenario/AtomicFile.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QElapsedTimer>
#include <QFile>
#include <QLineEdit>
#include <QPushButton>
#include <QTemporaryDir>

namespace simwright {
namespace {

using Kind = LiveSource::Kind;

/// With `unit` for the values that give none, if the file's reader takes one.
LogSource withUnit(const QString& file, const QString& unit, const Registry& registry)
{
    const PluginInfo* reader = readerFor({file}, registry);
    const bool takesUnit = !unit.isEmpty() && reader && findProperty(reader->schema, "unit");
    return {file, {}, takesUnit ? QJsonObject{{"unit", unit}} : QJsonObject()};
}

/// Keeps the user's choice while it is on offer, and leaves an unchanged list alone.
void offer(QComboBox& box, const QStringList& names)
{
    QStringList shown;
    for (int i = 0; i < box.count(); ++i)
        shown.append(box.itemText(i));
    if (shown == names)
        return;
    const QString chosen = box.currentText();
    box.clear();
    box.addItems(names);
    box.setCurrentIndex(std::max(0, box.findText(chosen)));
}

class LivePanel final : public QWidget {
public:
    explicit LivePanel(Workspace& workspace) : workspace_(workspace)
    {
        setObjectName("livePanel");
        chart_->setObjectName("liveChart");
        axis_.follow(workspace.run);
        timer_.setInterval(std::chrono::milliseconds(100));
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(3, 2, 3, 3);
        layout->setSpacing(2);
        layout->addWidget(createBar());
        layout->addWidget(status_);
        layout->addWidget(chart_, 1);

        connect(kind_, &QComboBox::currentIndexChanged, this, [this] {
            ownTime_->setChecked(source().kind == Kind::File);
            showState();
        });
        connect(start_, &QPushButton::clicked, this, [this] { feed_ ? stop() : start(); });
        connect(address_, &QLineEdit::returnPressed, start_, &QPushButton::click);
        connect(save_, &QPushButton::clicked, this, [this] { save(); });
        connect(unit_, &QComboBox::currentTextChanged, this, [this] {
            isBehind_ = !received_.isEmpty();
            timer_.start();
        });
        for (QComboBox* channels : {real_, sim_}) {
            connect(channels, &QComboBox::activated, this, [this] {
                isPaired_ = true;
                refresh_.request();
            });
        }
        connect(&workspace.run, &RunController::advanced, &refresh_, &LazyRefresh::request);
        connect(&workspace.run, &RunController::recordChanged, &refresh_, &LazyRefresh::request);
        connect(&workspace.document, &Document::replaced, this, [this] { stop(); });
        connect(&timer_, &QTimer::timeout, this, [this] { poll(); });
        connect(&reading_, &Job::failed, this, [this](const Problem& problem) {
            remark_ = tr("Nothing to plot yet: %1").arg(problem.cause);
            showState();
        });
        showState();
    }

private:
    QWidget* createBar()
    {
        kind_->addItems({tr("Serial port"), tr("UDP port"), tr("Growing file")});
        for (const int rate : baudRates())
            baud_->addItem(tr("%1 baud").arg(rate), rate);
        baud_->setCurrentIndex(baud_->findData(LiveSource().baud));
        unit_->setEditable(true);
        unit_->addItems({"", "mm", "cm", "m", "in"});
        unit_->lineEdit()->setPlaceholderText(tr("Unit"));
        real_->setPlaceholderText(tr("Real"));
        sim_->setPlaceholderText(tr("Simulated"));
        for (QComboBox* channels : {real_, sim_}) {
            channels->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            channels->setMinimumContentsLength(channels == sim_ ? 13 : 8);
        }

        auto* bar = new QWidget;
        bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* row = new QHBoxLayout(bar);
        row->setContentsMargins({});
        row->setSpacing(4);
        const auto add = [&](QWidget* widget, const char* name, const QString& tip) {
            widget->setObjectName(name);
            widget->setToolTip(tip);
            row->addWidget(widget, widget == address_ ? 1 : 0);
        };
        add(kind_, "liveKind", tr("Where the lines come from"));
        add(address_, "liveAddress",
            tr("A device, a file, or a UDP port. A bare port hears only this computer"));
        add(baud_, "liveBaud", tr("With 8 data bits, no parity and 1 stop bit"));
        add(ownTime_, "liveOwnTime",
            tr("The lines tell their time. Otherwise each gets that of its arrival"));
        add(start_, "liveStart", tr("Starting again replaces what was received"));
        add(real_, "liveReal", tr("The received channel"));
        add(unit_, "liveUnit", tr("The unit of received values that give none"));
        add(sim_, "liveSim", tr("The simulated channel"));
        add(save_, "liveSave", tr("Save what was received, and attach it to the scenario"));
        return bar;
    }

    LiveSource source() const
    {
        return {static_cast<Kind>(kind_->currentIndex()), address_->text().trimmed(),
                baud_->currentData().toInt(), ownTime_->isChecked()};
    }

    void start()
    {
        try {
            feed_ = std::make_unique<LiveFeed>(source());
        } catch (const InputError& error) {
            failure_ = error.problem().text();
            return showState();
        }
        reading_.cancel();
        failure_.clear();
        remark_.clear();
        received_.clear();
        lineCount_ = 0;
        log_.reset();
        isPaired_ = isBehind_ = false;
        isStamped_ = !ownTime_->isChecked();
        sinceStart_.start();
        sinceRead_.start();
        restMs_ = 0;
        RunController& run = workspace_.run;
        if (!run.isPlaying() && (!run.record() || run.isStale())) {
            run.reset();
            run.setSpeed(1);
            run.play();
        }
        startedAt_ = run.isPlaying() ? run.cursor() : Time{};
        axis_.fit();
        timer_.start();
        refresh_.request();
        showState();
    }

    void stop()
    {
        collect();
        feed_.reset();
        showState();
    }

    void collect()
    {
        const QByteArray lines = feed_ ? feed_->take() : QByteArray();
        received_ += lines;
        lineCount_ += lines.count('\n');
        isBehind_ = isBehind_ || !lines.isEmpty();
    }

    void poll()
    {
        if (const auto failure = feed_ ? feed_->failure() : std::nullopt) {
            failure_ = failure->text();
            stop();
        }
        collect();
        if (isBehind_ && !reading_.isRunning() && sinceRead_.elapsed() >= restMs_)
            read();
        if (!feed_ && !isBehind_)
            timer_.stop();
        showState();
    }

    /// The ordinary readers go through all of it again, so that the plot is what the saved file will give.
    void read()
    {
        isBehind_ = false;
        sinceRead_.start();
        const auto work = [text = received_, unit = unit_->currentText().trimmed(),
                           &registry = workspace_.resources.registry()](const Progress& progress) {
            const QTemporaryDir folder;
            const QString file = folder.filePath("live.log");
            if (QFile copy(file); !copy.open(QIODevice::WriteOnly) || copy.write(text) != text.size())
                throw InputError(file, {}, tr("cannot write a temporary file"));
            return std::make_shared<const LoadedLog>(
                loadLog(withUnit(file, unit, registry), registry, progress));
        };
        reading_.start(work, [this](const std::shared_ptr<const LoadedLog>& log) {
            // A long capture is read less often, which leaves the processor to the simulation.
            restMs_ = 3 * sinceRead_.restart();
            log_ = log;
            remark_ = log->warnings.empty() ? QString() : withoutFile(log->warnings.front());
            refresh_.request();
            showState();
        });
    }

    void showState()
    {
        const Kind kind = source().kind;
        address_->setPlaceholderText(kind == Kind::Serial ? QStringLiteral("/dev/ttyUSB0")
                                     : kind == Kind::Udp  ? QStringLiteral("5000")
                                                          : tr("Path of the file"));
        baud_->setVisible(kind == Kind::Serial);
        for (QWidget* setting : std::initializer_list<QWidget*>{kind_, address_, baud_, ownTime_})
            setting->setEnabled(!feed_);
        start_->setText(feed_ ? tr("Stop") : tr("Start"));
        save_->setEnabled(!received_.isEmpty());
        // A rebuilt plugin then waits for the user, as a reload would drop the lines.
        setProperty("holdsUnsavedData", feed_ || !received_.isEmpty());
        const QString count = tr("Lines received: %1. %2").arg(QString::number(lineCount_), remark_);
        if (!failure_.isEmpty())
            status_->say(failure_, Notice::Tone::Error);
        else if (feed_ || lineCount_ > 0)
            status_->say((feed_ ? tr("Listening to %1. ").arg(feed_->name()) : tr("Stopped. ")) + count,
                         remark_.isEmpty() ? Notice::Tone::Hint : Notice::Tone::Warning);
        else
            status_->say(tr("Name a source and press Start to plot it beside the simulation."),
                         Notice::Tone::Hint);
    }

    void offerChannels(const std::shared_ptr<const RunRecord>& record)
    {
        QStringList simulated = record ? record->store().names() : QStringList();
        simulated.removeIf([](const QString& name) { return name.endsWith(truthSuffix); });
        offer(*sim_, simulated);
        offer(*real_, log_ ? log_->store->names() : QStringList());
        if (isPaired_ || !log_ || !record)
            return;
        if (const auto pairs = suggestPairs(*log_->store, record->store()); !pairs.empty()) {
            real_->setCurrentText(pairs.front().real);
            sim_->setCurrentText(pairs.front().sim);
            isPaired_ = true;
        }
    }

    /// Arrival times count from the start. Any other clock is moved so that its first sample lies there.
    Time offsetOf(const SignalStore& log) const
    {
        const Time first = log.span()->start;
        const bool isArrival = isStamped_ && first <= std::chrono::milliseconds(sinceStart_.elapsed());
        return startedAt_ - (isArrival ? Time{} : first);
    }

    void plot()
    {
        const auto& record = workspace_.run.record();
        offerChannels(record);
        const SignalPtr sim = record ? record->store().signal(sim_->currentText()) : nullptr;
        const SignalPtr real = log_ ? log_->store->signal(real_->currentText()) : nullptr;
        ChartData data;
        Extent span;
        span.include(0);
        QString unit;
        const auto add = [&](PlacedSignal placed, PlotLine look) {
            const ChannelInfo& info = placed.signal->info();
            if (data.curves.empty())
                unit = info.unit;
            const auto converted = conversion(info.unit, unit);
            placed.conversion = converted.value_or(Conversion{});
            if (!converted && info.unit != unit)
                placed.name += QStringLiteral(" (%1)").arg(info.unit.isEmpty() ? tr("no unit") : info.unit);
            placed.addSpanTo(span);
            for (int element = 0; element < (isProfile(info) ? 1 : info.width); ++element) {
                look.name = isProfile(info) ? placed.name + "[0]" : elementName(placed.name, info, element);
                data.curves.push_back(curves_.make(look, placed, element));
                look.color = look.color.darker(130);
            }
        };
        if (sim)
            add({tr("simulated"), sim}, {.color = toQColor(simulatedColor)});
        if (real)
            add({tr("real"), real, offsetOf(*log_->store)}, {.color = toQColor(realColor), .broad = true});
        if (sim || real)
            data.frame.left = {axisTitle(quantityOf((sim ? sim : real)->info()), unit)};
        chart_->setChartData(std::move(data));
        axis_.setWhole(lengthOf(span) > 0 ? span : Extent{0, 10});
    }

    void save()
    {
        const QString file = askFileToSave(this, tr("Save the live log"), "live.log", "log");
        if (file.isEmpty())
            return;
        collect();
        workspace_.attempt([&] {
            writeAtomically(file, received_);
            emit workspace_.announced(tr("Saved %1").arg(file));
            const LogSource saved =
                withUnit(file, unit_->currentText().trimmed(), workspace_.resources.registry());
            const auto log = workspace_.resources.log(saved);
            applyImport(workspace_, {}, saved, *log->store);
            const QJsonValue entry = workspace_.document.json()[paths::logs].toArray().last();
            if (const double seconds = toSeconds(offsetOf(*log->store));
                seconds != entry["offset_s"].toDouble())
                workspace_.document.edit(tr("Change clock offset"),
                                         offsetPatch(entry["id"].toString(), seconds));
        });
    }

    Workspace& workspace_;
    TimeAxis axis_;
    CurveMaker curves_;
    QComboBox* kind_ = new QComboBox;
    QLineEdit* address_ = new QLineEdit;
    QComboBox* baud_ = new QComboBox;
    QCheckBox* ownTime_ = new QCheckBox(tr("Own time"));
    QPushButton* start_ = new QPushButton;
    QComboBox* real_ = new QComboBox;
    QComboBox* unit_ = new QComboBox;
    QComboBox* sim_ = new QComboBox;
    QPushButton* save_ = new QPushButton(tr("Save…"));
    Notice* status_ = new Notice("liveStatus");
    Chart* chart_ = new Chart(axis_);

    std::unique_ptr<LiveFeed> feed_;
    QByteArray received_;
    qint64 lineCount_ = 0;
    std::shared_ptr<const LoadedLog> log_;
    /// The run's time when listening began.
    Time startedAt_{};
    QString failure_;
    QString remark_;
    bool isBehind_ = false;
    bool isPaired_ = false;
    bool isStamped_ = false;
    QElapsedTimer sinceRead_;
    QElapsedTimer sinceStart_;
    qint64 restMs_ = 0;
    QTimer timer_;
    Job reading_;
    LazyRefresh refresh_{*this, [this] { plot(); }};
};

} // namespace

QWidget* createLivePanel(Workspace& workspace)
{
    return new LivePanel(workspace);
}

} // namespace simwright
