#pragma once

#include "warehouse/work/Operations.h"

namespace simwright::warehouse {

namespace parcelColor {
constexpr Color plain{150, 98, 44};
constexpr Color handedOver{204, 121, 167};
constexpr Color late{213, 94, 0};
} // namespace parcelColor

/// Draws the items that wait, the missed deadlines and the robots that are stuck.
class Marks {
public:
    Marks(const Operations& operations, WorldContext& context);

    /// Asks for a redraw when that is worth it.
    void follow(const News& news);
    void finish();
    Shapes draw() const;

private:
    struct Miss {
        Deadline deadline;
        /// Where the work is due.
        CellId cell = CellId::None;
        QString name;
        QString item;
    };

    bool isOpen(const Deadline& deadline) const;
    void addMiss(const Deadline& deadline);
    void drawItems(Shapes& shapes) const;
    void drawMisses(Shapes& shapes) const;
    void drawStuckRobots(Shapes& shapes) const;
    void mark(Shapes& shapes, CellId cell, const QString& text, const QString& item,
              const QString& layer) const;

    const Operations& operations_;
    const Grid& grid_;
    WorldContext& context_;
    bool drawsItems_;
    /// The latest ones.
    std::vector<Miss> misses_;
    OrderId nextOrder_{};
    Time now_{};
    std::optional<Time> drawnAt_;
    bool isStale_ = false;
    bool isUrgent_ = false;
};

} // namespace simwright::warehouse
