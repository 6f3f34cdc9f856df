#include "app/workbench/shell/EventNotices.h"

#include "app/workbench/model/Workspace.h"
#include "app/workbench/style/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace simwright {
namespace {

constexpr std::chrono::seconds lifetime{8};
constexpr std::size_t mostNotices = 3;
constexpr int margin = 8;
constexpr int indent = 12;
/// Worlds report the ordinary course of a run as this kind, which would drown the news.
constexpr QLatin1StringView routineKind("progress");

} // namespace

QString EventNotices::Notice::text() const
{
    QString kind = QString(latest.kind).replace('_', ' ');
    kind = kind.left(1).toUpper() + kind.mid(1) + (count > 1 ? QStringLiteral(" ×%1").arg(count) : QString());
    return tr("%1 at %2 s: %3").arg(kind, QString::number(toSeconds(latest.time), 'f', 1), latest.text);
}

EventNotices::EventNotices(Workspace& workspace, QWidget& views) : QWidget(&views), workspace_(workspace)
{
    setObjectName("eventNotices");
    setCursor(Qt::PointingHandCursor);
    timer_.setInterval(500);
    connect(&timer_, &QTimer::timeout, this, &EventNotices::arrange);
    connect(&workspace.run, &RunController::cursorMoved, this, &EventNotices::follow);
    // The last events of a run may come after its last step.
    connect(&workspace.run, &RunController::stateChanged, this, &EventNotices::follow);
    connect(&workspace.run, &RunController::recordChanged, this, [this] {
        next_ = 0;
        cursor_ = {};
        notices_.clear();
        arrange();
    });
    hide();
}

void EventNotices::follow()
{
    const RunController& run = workspace_.run;
    if (!run.record())
        return;
    const bool goesBack = run.cursor() < std::exchange(cursor_, run.cursor());
    if (goesBack) {
        next_ = 0;
        notices_.clear();
    }
    const std::size_t first = next_;
    run.record()->read([&](const Catalog& catalog) {
        for (; next_ < catalog.events.size() && catalog.events[next_].time <= cursor_; ++next_) {
            if (run.isPlaying() && !goesBack && catalog.events[next_].kind != routineKind)
                add(catalog.events[next_]);
        }
    });
    if (goesBack || next_ != first)
        arrange();
}

void EventNotices::add(const Event& event)
{
    auto notice =
        std::ranges::find(notices_, event.kind, [](const Notice& each) { return each.latest.kind; });
    if (notice == notices_.end()) {
        // The commonest kind makes room, since it is the least news.
        if (notices_.size() == mostNotices)
            notices_.erase(std::ranges::max_element(notices_, {}, &Notice::count));
        notice = notices_.emplace(notices_.end());
    }
    *notice = {event, notice->count + 1, QDeadlineTimer(lifetime)};
}

int EventNotices::lineHeight() const
{
    return fontMetrics().height() + 8;
}

void EventNotices::arrange()
{
    std::erase_if(notices_, [](const Notice& notice) { return notice.expiry.hasExpired(); });
    QStringList texts;
    int widest = 0;
    for (const Notice& notice : notices_)
        widest = std::max(widest, fontMetrics().horizontalAdvance(texts.emplace_back(notice.text())));
    setAccessibleName(texts.join('\n'));
    setToolTip(plainTip(accessibleName()));
    setGeometry(margin, margin, std::min(widest + 2 * indent, parentWidget()->width() * 3 / 5),
                lineHeight() * static_cast<int>(notices_.size()));
    setVisible(!notices_.empty());
    raise();
    update();
    notices_.empty() ? timer_.stop() : timer_.start();
}

void EventNotices::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    QRect line(0, 0, width(), lineHeight() - 2);
    QColor tint = themeColors().warning;
    tint.setAlpha(45);
    for (const Notice& notice : notices_) {
        painter.fillRect(line, palette().base());
        painter.fillRect(line, tint);
        painter.fillRect(line.left(), line.top(), 4, line.height(), themeColors().warning);
        const QRect room = line.adjusted(indent, 0, -indent / 2, 0);
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(notice.text(), Qt::ElideRight, room.width()));
        line.translate(0, lineHeight());
    }
}

void EventNotices::mousePressEvent(QMouseEvent* event)
{
    const auto index = static_cast<std::size_t>(event->position().y() / lineHeight());
    if (index >= notices_.size())
        return;
    const Event chosen = notices_[index].latest;
    workspace_.run.setCursor(chosen.time);
    if (!chosen.item.isEmpty()) {
        workspace_.selection.set({chosen.item});
        emit workspace_.revealRequested();
    }
}

} // namespace simwright
