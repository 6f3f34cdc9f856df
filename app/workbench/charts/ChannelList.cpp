#include "app/workbench/charts/ChannelList.h"

#include "app/workbench/charts/ChannelModel.h"
#include "app/workbench/charts/TimeAxis.h"
#include "app/workbench/model/MimeTypes.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace simwright {
namespace {

/// A value that is too long loses its unit. Cut in the middle, as names are, it would lose its exponent.
class ValueDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = Qt::ElideRight;
    }
};

} // namespace

ChannelList::ChannelList(const TimeAxis& axis, QWidget* parent)
    : QWidget(parent), model_(new ChannelModel(axis, this))
{
    auto* filtered = new QSortFilterProxyModel(this);
    filtered->setSourceModel(model_);
    filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);
    filtered->setRecursiveFilteringEnabled(true);

    auto* filter = new QLineEdit;
    filter->setObjectName("channelFilter");
    filter->setPlaceholderText(tr("Filter channels"));
    filter->setClearButtonEnabled(true);

    auto* view = new QTreeView;
    view->setObjectName("channelList");
    view->setModel(filtered);
    view->setHeaderHidden(true);
    view->setIndentation(12);
    view->setExpandsOnDoubleClick(false);
    view->setUniformRowHeights(true);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setItemDelegateForColumn(1, new ValueDelegate(view));
    view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view->setDragDropMode(QAbstractItemView::DragOnly);
    view->setMinimumSize(140, 40);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    view->header()->resizeSection(1, fontMetrics().horizontalAdvance("1000 sensors") + 10);
    viewport_ = view->viewport();
    connect(&axis, &TimeAxis::changed, viewport_, qOverload<>(&QWidget::update));
    connect(view, &QTreeView::activated, this, [this, view, filtered] {
        const std::unique_ptr<QMimeData> data(filtered->mimeData(view->selectionModel()->selectedRows()));
        if (const QStringList names = data ? draggedChannels(*data) : QStringList(); !names.isEmpty())
            emit chosen(names);
    });
    connect(filter, &QLineEdit::textChanged, view, [filtered, view](const QString& text) {
        view->collapseAll();
        filtered->setFilterRegularExpression(
            QRegularExpression(QRegularExpression::escape(text.trimmed()).replace("\\*", ".*"),
                               QRegularExpression::CaseInsensitiveOption));
        if (!text.trimmed().isEmpty())
            view->expandAll();
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(filter);
    layout->addWidget(view);
}

void ChannelList::setChannels(const Channels& channels)
{
    model_->setChannels(channels);
    viewport_->update();
}

QStringList draggedChannels(const QMimeData& mime)
{
    return QString::fromUtf8(mime.data(mime::channels)).split('\n', Qt::SkipEmptyParts);
}

} // namespace simwright
