#include "tests/gui/window/Driver.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

constexpr double cellSize = 2;

Vec3 cornerAt(double row, double column)
{
    return Vec3{column, -row, 0} * cellSize;
}

Vec3 at(int row, int column)
{
    return cornerAt(row + 0.5, column + 0.5);
}

/// The window on an empty floor of 6 by 10 cells.
class EmptyHall : public Driver {
public:
    EmptyHall()
    {
        window.openFiles({folder.write("hall.sim.json", R"({"duration_s": 120,
            "world": {"type": "warehouse", "floor": {"size_cells": [6, 10], "cell_size_m": 2}},
            "strategies": [{"id": "assigner", "type": "nearest_assigner"},
                           {"id": "planner", "type": "astar_planner"}]})")});
        settle();
    }

    void draw(const QString& tool, const Vec3& from, const Vec3& to)
    {
        activate("tool world." + tool);
        drag(from, to);
        key(Qt::Key_Escape);
    }
};

} // namespace

class WarehousePaintingTest : public QObject {
    Q_OBJECT

private slots:
    void brushesPaintAnEmptyFloor()
    {
        EmptyHall hall;
        hall.draw("wall", at(2, 1), at(2, 4));
        hall.draw("lane", at(2, 9), at(2, 7));
        QCOMPARE(hall.value("world.floor.rows")[2].toString(), ".####..<<<");
        hall.draw("robot", at(5, 0), at(5, 1));
        QCOMPARE(hall.vector("world.objects.robot2.cell"), (Vec3{5, 1, 0}));
        QCOMPARE(hall.undoSteps(), 3);
    }

    void aClickMakesAShelfOfOneCell()
    {
        EmptyHall hall;
        hall.activate("tool world.shelf");
        hall.click(at(1, 2));
        hall.click(at(4, 7));
        QCOMPARE(hall.vector("world.objects.shelf2.cell"), (Vec3{4, 7, 0}));
        QCOMPARE(hall.vector("world.objects.shelf2.size_cells"), (Vec3{1, 1, 0}));
    }

    void handlesMoveAndResizeByWholeCells()
    {
        EmptyHall hall;
        const auto block = [&] {
            return std::pair(hall.vector("world.objects.shelf1.cell"),
                             hall.vector("world.objects.shelf1.size_cells"));
        };
        hall.draw("shelf", at(1, 2), at(1, 4));
        hall.drag(at(1, 3), cornerAt(3.7, 4.2));
        QCOMPARE(block(), std::pair(Vec3{3, 3, 0}, Vec3{1, 3, 0}));
        hall.drag(cornerAt(3, 3), cornerAt(1.8, 4.3));
        QCOMPARE(block(), std::pair(Vec3{2, 4, 0}, Vec3{2, 2, 0}));
        hall.drag(cornerAt(4, 6), cornerAt(1.2, 4.1));
        QCOMPARE(block(), std::pair(Vec3{1, 4, 0}, Vec3{1, 1, 0}));
        hall.key(Qt::Key_Left);
        hall.key(Qt::Key_Down);
        QCOMPARE(block().first, (Vec3{2, 3, 0}));
    }
};

SIMWRIGHT_SUITE(WarehousePaintingTest)
#include "WarehousePaintingTest.moc"
