#pragma once

#include <QProxyStyle>
#include <QStyleOption>

namespace simwright {

/// For a table and its header. It keeps numbers, which are set to the right, clear of the text that follows
/// them. It also keeps the sorting arrow small, for which Qt takes as much width as the titles are high.
class RoomyStyle final : public QProxyStyle {
public:
    RoomyStyle() : QProxyStyle("Fusion") {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_FocusFrameHMargin ? margin : QProxyStyle::pixelMetric(metric, option, widget);
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override
    {
        const auto* section = qstyleoption_cast<const QStyleOptionHeader*>(option);
        if (type != CT_HeaderSection || !section)
            return QProxyStyle::sizeFromContents(type, option, size, widget);
        return section->fontMetrics.size(0, section->text) + QSize(2 * margin + arrowSize, margin + 2);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override
    {
        const auto* section = qstyleoption_cast<const QStyleOptionHeader*>(option);
        if (element != CE_Header || !section) {
            QProxyStyle::drawControl(element, option, painter, widget);
            return;
        }
        QProxyStyle::drawControl(CE_HeaderSection, option, painter, widget);
        const QRect inner = section->rect.adjusted(margin, 2, -margin - 1, -4);
        drawItemText(painter, inner, section->textAlignment, section->palette, true, section->text,
                     QPalette::ButtonText);
        if (section->sortIndicator == QStyleOptionHeader::None)
            return;
        QStyleOptionHeader arrow = *section;
        arrow.rect = {section->textAlignment & Qt::AlignRight ? inner.left() - 3
                                                              : inner.right() - arrowSize + 3,
                      inner.bottom() - arrowSize, arrowSize, arrowSize};
        drawPrimitive(PE_IndicatorHeaderArrow, &arrow, painter, widget);
    }

private:
    static constexpr int margin = 6;
    static constexpr int arrowSize = 11;
};

} // namespace simwright
