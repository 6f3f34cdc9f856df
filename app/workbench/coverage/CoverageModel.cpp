#include "app/workbench/coverage/CoverageModel.h"

#include "app/workbench/coverage/CoverageColors.h"
#include "app/workbench/model/Workspace.h"

namespace simwright {
namespace {

struct Outcome {
    FloorTint::Picture picture;
    CoverageFigures figures;
};

std::vector<QImage> imagesOf(const coverage::Map& map)
{
    std::array<QRgb, 4> pixels{};
    for (const coverage::Cover cover : shownCovers) {
        const auto [red, green, blue, alpha] = colorOf(cover);
        pixels[static_cast<std::size_t>(cover)] = qPremultiply(qRgba(red, green, blue, alpha));
    }
    QImage finest(map.grid.columns, map.grid.rows, QImage::Format_ARGB32_Premultiplied);
    std::ranges::transform(map.cells, reinterpret_cast<QRgb*>(finest.bits()),
                           [&](coverage::Cover cover) { return pixels[static_cast<std::size_t>(cover)]; });
    std::vector<QImage> images{finest};
    constexpr int smallest = 64;
    while (std::min(images.back().width(), images.back().height()) > smallest)
        images.push_back(
            images.back().scaled(images.back().size() / 2, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
    return images;
}

Outcome outcomeOf(const coverage::Layout& layout, CoverageFigures figures)
{
    const coverage::Map map = coverage::mapOf(layout, figures.target);
    if (map.cells.empty())
        return {{}, figures};
    const coverage::Grid& grid = map.grid;
    FloorTint::Picture picture{{grid.x, grid.y, grid.columns * grid.cellSize, grid.rows * grid.cellSize},
                               imagesOf(map)};
    // Clear of the floor and its paint, from as far away as the whole floor is seen.
    const Pose pose{{grid.x, grid.y, map.floorZ + grid.cellSize}, {}};
    for (std::size_t i = 0; i < shownCovers.size(); ++i) {
        picture.shapes.push_back({Geometry(meshOf(map, shownCovers[i])), pose, colorOf(shownCovers[i])});
        figures.areas[i] = map.area(shownCovers[i]);
    }
    figures.cellSize = grid.cellSize;
    return {std::move(picture), std::move(figures)};
}

} // namespace

CoverageModel::CoverageModel(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace)
{
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &CoverageModel::update);
    connect(&workspace.stage, &Stage::changed, this, &CoverageModel::request);
    connect(&workspace.document, &Document::replaced, this, &CoverageModel::clear);
    connect(&workspace.stage, &Stage::levelChanged, this, &CoverageModel::clear);
    connect(&job_, &Job::failed, this, [this](const Problem& problem) {
        setShown(false);
        workspace_.report({problem.file, problem.place, tr("coverage: %1").arg(problem.cause)});
    });
}

void CoverageModel::setShown(bool shown)
{
    isShown_ = shown;
    // Upper levels would hide the tint of any but the highest.
    if (Stage& stage = workspace_.stage; shown && !stage.level() && stage.levels().size() > 1)
        stage.setLevel(LevelId{0});
    clear();
    request();
}

void CoverageModel::setTarget(const coverage::Target& target)
{
    target_ = target;
    request();
}

void CoverageModel::clear()
{
    job_.cancel();
    subject_ = {};
    if (std::exchange(figures_, {}))
        workspace_.tint.set({});
    emit changed();
}

void CoverageModel::request()
{
    // A playing run changes at every frame, and needs the processor more.
    constexpr int restMs = 100;
    if (isShown_ && !isBehind())
        timer_.start(workspace_.run.isPlaying() ? restMs : 0);
}

void CoverageModel::update()
{
    const Stage& stage = workspace_.stage;
    const Subject subject{stage.record(), stage.time(), stage.level(), target_};
    if (!isShown_ || subject == subject_)
        return;
    if (!subject.record) {
        clear();
        return;
    }
    subject_ = subject;
    const auto layout = std::make_shared<const coverage::Layout>(
        coverage::layoutAt(*subject.record, subject.time, subject.level));
    CoverageFigures figures{target_};
    if (const auto index = static_cast<std::size_t>(layout->level.value_or(LevelId::Every));
        index < stage.levels().size())
        figures.level = stage.levels()[index].name;
    job_.start([layout, figures](const Progress&) { return outcomeOf(*layout, figures); },
               [this](const Outcome& outcome) {
                   figures_ = outcome.figures;
                   workspace_.tint.set(outcome.picture);
                   emit changed();
                   request();
               });
}

} // namespace simwright
