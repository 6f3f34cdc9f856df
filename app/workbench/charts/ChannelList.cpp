#include "app/workbench/charts/ChannelList.h"

#include "app/workbench/charts/TimeAxis.h"
#include "app/workbench/model/MimeTypes.h"
#include "app/workbench/style/Theme.h"
#include "core/record/Snapshot.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMimeData>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace simwright {

/// Readings are looked up as rows are painted, so a moving cursor costs only the rows in view.
class ChannelList::Model final : public QAbstractTableModel {
public:
    Model(const TimeAxis& axis, QObject* parent) : QAbstractTableModel(parent), axis_(axis) {}

    void setChannels(const std::vector<Channel>& channels)
    {
        const bool keepsRows = std::ranges::equal(channels, channels_, {}, &Channel::name, &Channel::name);
        if (!keepsRows)
            beginResetModel();
        channels_ = channels;
        if (!keepsRows)
            endResetModel();
        else if (!channels_.empty())
            emit dataChanged(index(0, 1), index(rowCount({}) - 1, 1));
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(channels_.size());
    }
    int columnCount(const QModelIndex&) const override { return 2; }
    Qt::ItemFlags flags(const QModelIndex& index) const override
    {
        return QAbstractTableModel::flags(index) | Qt::ItemIsDragEnabled;
    }
    QStringList mimeTypes() const override { return {mime::channels}; }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Channel& channel = channels_[index.row()];
        if (role == Qt::DisplayRole)
            return index.column() == 0 ? channel.name() : briefReading(channel);
        if (role == Qt::ToolTipRole)
            return plainTip(channel.name() + '\n' + reading(channel));
        if (role == Qt::TextAlignmentRole && index.column() == 1)
            return int(Qt::AlignRight | Qt::AlignVCenter);
        if (role == Qt::ForegroundRole && channel.name().endsWith(truthSuffix))
            return QApplication::palette().color(QPalette::PlaceholderText);
        return {};
    }

    QMimeData* mimeData(const QModelIndexList& indices) const override
    {
        QStringList names;
        for (const QModelIndex& index : indices) {
            if (index.column() == 0)
                names.append(channels_[index.row()].name());
        }
        auto* dragged = new QMimeData;
        dragged->setData(mime::channels, names.join('\n').toUtf8());
        return dragged;
    }

private:
    QString reading(const Channel& channel) const
    {
        const PlacedSignal& placed = channel.placed;
        const auto index =
            placed.indexAt(channel.origin == Channel::Origin::Preview ? HUGE_VAL : axis_.cursor());
        return index ? describeReading(channel.info(), placed.signal->values(*index)) : QStringLiteral("–");
    }

    /// What fits the column. The tooltip has the rest.
    QString briefReading(const Channel& channel) const
    {
        const QString whole = reading(channel);
        const QString first = whole.section(',', 0, 0);
        return first == whole || isProfile(channel.info()) ? first : first + ", …";
    }

    const TimeAxis& axis_;
    std::vector<Channel> channels_;
};

ChannelList::ChannelList(const TimeAxis& axis, QWidget* parent)
    : QWidget(parent), model_(new Model(axis, this))
{
    auto* filtered = new QSortFilterProxyModel(this);
    filtered->setSourceModel(model_);
    filtered->setFilterCaseSensitivity(Qt::CaseInsensitive);

    auto* filter = new QLineEdit;
    filter->setObjectName("channelFilter");
    filter->setPlaceholderText(tr("Filter channels"));
    filter->setClearButtonEnabled(true);
    connect(filter, &QLineEdit::textChanged, filtered, [filtered](const QString& text) {
        filtered->setFilterRegularExpression(QRegularExpression::escape(text.trimmed()).replace("\\*", ".*"));
    });

    auto* view = new QTreeView;
    view->setObjectName("channelList");
    view->setModel(filtered);
    view->setHeaderHidden(true);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    view->setDragDropMode(QAbstractItemView::DragOnly);
    view->setMinimumSize(140, 40);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    view->header()->resizeSection(1, fontMetrics().horizontalAdvance("-0.0000 mm/s"));
    connect(&axis, &TimeAxis::changed, view->viewport(), qOverload<>(&QWidget::update));
    connect(view, &QTreeView::activated, this, [this, view] {
        QStringList names;
        for (const QModelIndex& row : view->selectionModel()->selectedRows())
            names.append(row.data().toString());
        if (!names.isEmpty())
            emit chosen(names);
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(filter);
    layout->addWidget(view);
}

void ChannelList::setChannels(const Channels& channels)
{
    model_->setChannels(channels.all());
    update();
}

QStringList draggedChannels(const QMimeData& mime)
{
    return QString::fromUtf8(mime.data(mime::channels)).split('\n', Qt::SkipEmptyParts);
}

} // namespace simwright
