#include "app/workbench/shell/LevelBar.h"

#include <QMenu>

namespace simwright {

LevelBar::LevelBar(Workspace& workspace, QWidget* parent) : QTabBar(parent), workspace_(workspace)
{
    setObjectName("levelBar");
    setAccessibleName(tr("Level"));
    setDocumentMode(true);
    setExpanding(false);
    setFocusPolicy(Qt::TabFocus);
    connect(this, &QTabBar::currentChanged, this, &LevelBar::pick);
    connect(this, &QTabBar::tabBarClicked, this, &LevelBar::levelPicked);
    connect(&workspace.stage, &Stage::changed, this, &LevelBar::refresh);
    hide();
}

void LevelBar::fillMenu(QMenu& menu)
{
    const auto addStep = [&](const QString& text, Qt::Key key, int step) {
        steps_ << menu.addAction(text, Qt::CTRL | key, this, [this, step] {
            setCurrentIndex((currentIndex() + step + count()) % count());
        });
        steps_.back()->setVisible(false);
    };
    addStep(tr("Level Up"), Qt::Key_PageUp, 1);
    addStep(tr("Level Down"), Qt::Key_PageDown, -1);
}

void LevelBar::choose(const QString& name)
{
    const auto plain = [](const QString& text) { return text.toLower().remove(' '); };
    for (int tab = 0; tab < names_.size(); ++tab) {
        if (plain(names_[tab]) == plain(name)) {
            pick(tab);
            return;
        }
    }
    throw InputError({}, {},
                     names_.isEmpty()
                         ? tr("this world has no levels")
                         : tr("there is no level '%1'; choose from %2").arg(name, names_.join(", ")));
}

void LevelBar::pick(int tab)
{
    workspace_.stage.setLevel(tab > 0 ? std::optional(static_cast<LevelId>(tab - 1)) : std::nullopt);
    emit levelPicked();
}

void LevelBar::refresh()
{
    const Stage& stage = workspace_.stage;
    QStringList names;
    for (const Level& level : stage.levels())
        names.append(level.name);
    if (!names.isEmpty())
        names.prepend(tr("All"));
    const QSignalBlocker blocker(this);
    if (std::exchange(names_, names) != names) {
        while (count() > 0)
            removeTab(0);
        for (QString name : names)
            addTab(name.replace('&', "&&"));
        setVisible(!names.isEmpty());
        for (QAction* step : steps_)
            step->setVisible(!names.isEmpty());
    }
    const std::optional<LevelId> level = stage.level();
    setCurrentIndex(level ? static_cast<int>(*level) + 1 : 0);
}

} // namespace simwright
