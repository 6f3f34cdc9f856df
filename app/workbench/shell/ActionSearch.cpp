#include "app/workbench/shell/ActionSearch.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTreeWidget>

namespace simwright {
namespace {

class SearchDialog final : public QDialog {
public:
    explicit SearchDialog(QMenuBar& menus) : QDialog(menus.window())
    {
        setWindowTitle(QObject::tr("Find Action"));
        resize(480, 360);
        query_->setPlaceholderText(QObject::tr("Type to search the menus"));
        list_->setColumnCount(2);
        list_->setHeaderHidden(true);
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->setStretchLastSection(false);
        list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        auto* column = new QVBoxLayout(this);
        column->addWidget(query_);
        column->addWidget(list_);
        collect(menus.actions(), {});
        filter();
        connect(query_, &QLineEdit::textChanged, this, &SearchDialog::filter);
        connect(query_, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
    }

    QAction* chosen() const { return actions_.value(list_->indexOfTopLevelItem(list_->currentItem())); }

private:
    void collect(const QList<QAction*>& actions, const QString& prefix)
    {
        for (QAction* action : actions) {
            if (action->isSeparator() || !action->isEnabled() || !action->isVisible())
                continue;
            const QString title = prefix + action->text().remove('&');
            if (const QMenu* menu = action->menu()) {
                collect(menu->actions(), title + " › ");
            } else {
                actions_.append(action);
                list_->addTopLevelItem(
                    new QTreeWidgetItem({title, action->shortcut().toString(QKeySequence::NativeText)}));
            }
        }
    }

    void filter()
    {
        const QStringList words = query_->text().split(' ', Qt::SkipEmptyParts);
        list_->setCurrentItem(nullptr);
        for (int i = 0; i < list_->topLevelItemCount(); ++i) {
            QTreeWidgetItem* row = list_->topLevelItem(i);
            row->setHidden(!std::ranges::all_of(words, [&](const QString& word) {
                return row->text(0).contains(word, Qt::CaseInsensitive);
            }));
            if (!row->isHidden() && !list_->currentItem())
                list_->setCurrentItem(row);
        }
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        QTreeWidgetItem* current = list_->currentItem();
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
            QDialog::keyPressEvent(event);
        else if (QTreeWidgetItem* next =
                     event->key() == Qt::Key_Up ? list_->itemAbove(current) : list_->itemBelow(current))
            list_->setCurrentItem(next);
    }

    QLineEdit* query_ = new QLineEdit;
    QTreeWidget* list_ = new QTreeWidget;
    QList<QAction*> actions_;
};

} // namespace

void searchActions(QMenuBar& menus)
{
    SearchDialog dialog(menus);
    if (dialog.exec() == QDialog::Accepted && dialog.chosen())
        dialog.chosen()->trigger();
}

} // namespace simwright
