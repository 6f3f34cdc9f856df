#include "app/workbench/studies/RunWindows.h"

#include "app/workbench/shell/Banners.h"
#include "app/workbench/shell/MainWindow.h"
#include "app/workbench/studies/StudySession.h"

#include <QDir>
#include <QProcess>

namespace simwright {
namespace {

const QString topic = QStringLiteral("study");

} // namespace

RunWindows::~RunWindows()
{
    for (const QPointer<MainWindow>& window : std::as_const(windows_))
        delete window;
}

MainWindow* RunWindows::last() const
{
    return windows_.isEmpty() ? nullptr : windows_.last().data();
}

bool RunWindows::closeAll()
{
    return std::ranges::all_of(windows_, [](MainWindow* window) { return !window || window->close(); });
}

void RunWindows::open(const study::StudyResults& results, std::size_t run, const study::Scenarios& scenarios)
{
    const study::RunRequest request = results.requestOf(run);
    Scenario scenario = scenarios.build(request.variant, registry_);
    scenario.json["seed"] = request.seed;
    scenario.source = QStringLiteral("run-%1").arg(request.run) + scenarioSuffix;
    const study::StudyResults::Run& stored = results.runs[run];
    if (stored.status == study::Status::Crashed || stored.status == study::Status::TimedOut) {
        openInOwnProcess(scenario, QDir(defaultSpillFolder()).filePath(scenario.source));
        return;
    }

    MainWindow* window = last();
    if (!window || !window->isVisible() || window->workspace().document.isModified()) {
        window = windows_.emplaceBack(new MainWindow(registry_));
        window->setAttribute(Qt::WA_DeleteOnClose);
    }
    window->show();
    window->raise();
    window->activateWindow();
    Workspace& workspace = window->workspace();
    QObject::disconnect(awaitingEnd_);
    workspace.document.reset(scenario, {});
    // The study's runs waited for no outside program either.
    workspace.run.keepOutsideOut();

    auto* banners = window->findChild<Banners*>();
    const QString about = QObject::tr("Run %1 of %2, with %3 and seed %4.")
                              .arg(QString::number(request.run), results.title(),
                                   results.label(stored.variant), QString::number(request.seed));
    banners->post(topic, about);
    QObject::connect(
        &workspace.document, &Document::changed, banners, [banners] { banners->dismiss(topic); },
        Qt::SingleShotConnection);
    const auto compareDigests = [&workspace, banners, about, digest = stored.digest,
                                 isDone = false]() mutable {
        const std::optional<RunSummary>& summary = workspace.run.summary();
        if (!summary || digest.isEmpty() || workspace.document.isModified() || std::exchange(isDone, true))
            return;
        if (summary->digest == digest)
            banners->post(topic, about + QObject::tr(" Its digest is the same as in the study."));
        else
            banners->post(
                topic,
                about + QObject::tr(
                            " Its digest differs from the study's: a plugin or an input file has changed."),
                {}, Banners::Tone::Error);
    };
    awaitingEnd_ = QObject::connect(&workspace.run, &RunController::stateChanged, banners, compareDigests);
    workspace.run.runTo();
}

// What ended a worker would end this program too, and the user's work with it.
void RunWindows::openInOwnProcess(const Scenario& scenario, const QString& file) const
{
    QDir().mkpath(QFileInfo(file).path());
    saveScenario(scenario, file, registry_);
    if (!QProcess::startDetached(programPath("simwright"), {file}))
        throw InputError(programPath("simwright"), {}, QObject::tr("cannot be started"));
}

} // namespace simwright
